import { randomBytes } from "node:crypto";
import { accessSync, constants, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { Failure, messageOf } from "./failure.ts";

const NOTE = "server.json";
/** Far longer than it takes to start. Past it, a live process with that id is some other program. */
const STARTING_MS = 60_000;
const PROBE_MS = 3000;

const Note = v.object({ url: v.string(), operatorKey: v.string(), pid: v.number(), since: v.number() });
type Note = v.InferOutput<typeof Note>;

/** Whoever can read the data folder is the operator, so a server leaves its address and key there. */
export function lastServerOn(data: string): Note | undefined {
  const path = join(data, NOTE);
  const note = v.safeParse(v.pipe(v.string(), v.parseJson(), Note), existsSync(path) && readFileSync(path, "utf8"));
  return note.success ? note.output : undefined;
}

function isAlive(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Asked of the server itself, for a workerd whose command was killed goes on serving, and leaves no other trace. */
function stillServes({ url, operatorKey }: Note): Promise<boolean> {
  const headers = { Authorization: `Bearer ${operatorKey}`, Connection: "close" };
  return fetch(`${url}/api/v1/operator`, { headers, signal: AbortSignal.timeout(PROBE_MS) }).then(
    ({ status }) => status === 204,
    // One that takes the connection and never answers may only be suspended.
    (fault) => fault.name === "TimeoutError",
  );
}

/** Two runtimes open one folder without complaint, and then half of their writes fail. */
export async function assertNotInUse(data: string): Promise<void> {
  const last = lastServerOn(data);
  if (!last) return;
  const alive = isAlive(last.pid);
  if (!(alive && Date.now() - last.since < STARTING_MS) && !(await stillServes(last))) {
    rmSync(join(data, NOTE), { force: true });
    return;
  }
  const user = alive
    ? `Athanor at ${last.url} (process ${last.pid}). Stop that`
    : `a workerd that an earlier Athanor left running at ${last.url}. End the workerd process that listens there`;
  throw new Failure(`The data folder ${data} is in use by ${user}, or choose another folder with --data.`);
}

/** Gives the operator's key. */
export function claimDataFolder(data: string, url: string): string {
  const note: Note = { url, operatorKey: randomBytes(20).toString("hex"), pid: process.pid, since: Date.now() };
  try {
    // It will hold the dice seeds and the referees' secrets.
    mkdirSync(data, { recursive: true, mode: 0o700 });
    accessSync(data, constants.R_OK | constants.W_OK);
    if (!lastServerOn(data)) rmSync(join(data, NOTE), { force: true });
    writeFileSync(join(data, NOTE), JSON.stringify(note), { mode: 0o600, flag: "wx" });
  } catch (error) {
    if (lastServerOn(data)) throw new Failure(`The data folder ${data} is in use by an Athanor that has just started.`);
    throw new Failure(`Can't keep data in ${data} (${messageOf(error)}). Choose another folder with --data.`);
  }
  process.on("exit", () => rmSync(join(data, NOTE), { force: true }));
  return note.operatorKey;
}
