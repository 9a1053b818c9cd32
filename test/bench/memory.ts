import { execFile } from "node:child_process";
import { once } from "node:events";
import { createReadStream, createWriteStream } from "node:fs";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { promisify } from "node:util";
import WebSocket from "ws";
import { opera } from "../../core/rulebooks/opera/index.ts";
import { jsonlWriter } from "../../core/stored/export-format.ts";
import { COMMIT_BYTES } from "../../core/stored/splitting.ts";
import { TestLab } from "../core/support/lab.ts";
import type { Server } from "../support/serving.ts";
import { campaign } from "./support/campaign.ts";
import { host, labOn, scratch } from "./support/hosts.ts";
import { report } from "./support/report.ts";

const MOST_MB = 100;

/** 200 MB of the largest commits: ten days of all the players' budget. */
function* heavyLog(commits = 2250): Generator<string> {
  const at = new Date(Date.UTC(2026, 0, 1)).toISOString();
  const founding = { ...new TestLab(opera).log[0]!, at };
  const writer = jsonlWriter({ rulebook: opera.id, name: "The Cellar", audience: "referee", exportedAt: at, commits });
  const lines = ["x".repeat(COMMIT_BYTES - 200)];
  const events = [{ type: "secret.revealed", audience: "table" as const, lines, overridden: "to fill the log" }];
  yield writer.start();
  for (let row = 0; row < commits; row++)
    yield writer.page([row === 0 ? founding : { ...founding, id: `long-${row}`, events }], () => false);
  yield writer.end();
}

/** Resident memory, of the command and its workerd together. */
async function megabytesOf({ pid }: Server): Promise<number> {
  const { stdout } = await promisify(execFile)("ps", ["-A", "-o", "pgid=,rss="]);
  const processes = stdout.split("\n").map((line) => line.trim().split(/\s+/).map(Number));
  return processes.reduce((sum, [group, rss]) => (group === pid ? sum + rss! / 1024 : sum), 0);
}

/** On a server that has just started, and has made one small lab so that its code is loaded. */
async function measure<T>(folder: string, what: string, work: (server: Server) => Promise<T>): Promise<T> {
  const server = await host(folder);
  await labOn(server, [...campaign(100)].join(""));
  const before = await megabytesOf(server);
  let [peak, done] = [before, false];
  const working = work(server).finally(() => (done = true));
  while (!done) peak = Math.max(peak, await megabytesOf(server));
  const result = await working;
  report(`${what}: ${(peak - before).toFixed(0)} MB more`, `${MOST_MB} MB`, peak - before < MOST_MB);
  await server.stop();
  return result;
}

async function readBySocket(address: string, key: string): Promise<void> {
  let [after, more]: [string | undefined, boolean] = [undefined, true];
  while (more) {
    const socket = new WebSocket(address.replace("http", "ws"));
    socket.on("open", () => socket.send(JSON.stringify({ key, after })));
    socket.on("message", (data) => {
      const frame = JSON.parse(String(data));
      [after, more] = [frame.commits.at(-1)?.id, frame.more];
      if (!more) socket.close(1000);
    });
    await once(socket, "close");
  }
}

for (const [name, lines] of Object.entries({
  "200 MB of the largest commits": heavyLog(),
  "100,000 usual commits": campaign(100_000),
})) {
  console.log(`The server's memory, with a log of ${name}`);
  const [folder, file] = [name.slice(0, 3), `${scratch}/export.jsonl`];
  await pipeline(Readable.from(lines), createWriteStream(file));
  const { id, keys } = await measure(folder, "importing", async ({ url }): Promise<any> => {
    const answer = await fetch(`${url}/api/v1/imports`, {
      method: "POST",
      body: createReadStream(file),
      duplex: "half",
    } as any);
    if (!answer.ok) throw new Error(await answer.text());
    return answer.json();
  });
  await measure(folder, "serving it to a new page", ({ url }) =>
    readBySocket(`${url}/api/v1/labs/${id}/live`, keys.spectator),
  );
  await measure(folder, "exporting", async ({ url }) => {
    const answer = await fetch(`${url}/api/v1/labs/${id}/export`, {
      headers: { Authorization: `Bearer ${keys.referee}` },
    });
    await answer.body!.pipeTo(new WritableStream());
  });
}
process.exit();
