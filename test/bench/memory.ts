import { execFile } from "node:child_process";
import { once } from "node:events";
import { createReadStream, createWriteStream } from "node:fs";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import WebSocket from "ws";
import { opera } from "../../core/rulebooks/opera/index.ts";
import { jsonlWriter } from "../../core/stored/export-format.ts";
import { COMMIT_BYTES } from "../../core/stored/splitting.ts";
import { TestLab } from "../core/support/lab.ts";
import { campaign } from "./support/campaign.ts";
import { inspected } from "./support/heap.ts";
import { host, labOn, post, scratch } from "./support/hosts.ts";
import { report } from "./support/report.ts";

const MOST_MB = 100;
const ROLLS = 3000;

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

interface Watched {
  url: string;
  /** The target is for what a Durable Object's limit is on. */
  isWorkerAlone?: boolean;
  megabytes(): Promise<number>;
  stop(): Promise<unknown>;
}

/** `athanor serve`, measured by the resident memory of the command and its workerd together. */
async function served(folder: string): Promise<Watched> {
  const { url, pid, stop } = await host(folder);
  async function megabytes(): Promise<number> {
    const { stdout } = await promisify(execFile)("ps", ["-A", "-o", "pgid=,rss="]);
    const processes = stdout.split("\n").map((line) => line.trim().split(/\s+/).map(Number));
    return processes.reduce((sum, [group, rss]) => (group === pid ? sum + rss! / 1024 : sum), 0);
  }
  return { url, megabytes, stop };
}

/** On a server that has just started, and has made one small lab so that its code is loaded. */
async function measure<T>(server: Watched, what: string, work: (url: string) => Promise<T>): Promise<T> {
  await post(`${server.url}/api/v1/imports`, [...campaign(100)].join(""));
  const before = await server.megabytes();
  let [peak, done] = [before, false];
  const working = work(server.url).finally(() => (done = true));
  for (; !done; await sleep(10)) peak = Math.max(peak, await server.megabytes());
  const result = await working;
  const figure = `${what}: ${(peak - before).toFixed(0)} MB more`;
  if (server.isWorkerAlone) report(figure, `${MOST_MB} MB`, peak - before < MOST_MB);
  else console.log(`  ${figure}`);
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

const LOGS = {
  "200 MB of the largest commits": heavyLog(),
  "100,000 usual commits": campaign(100_000),
};
const WATCHERS = {
  "The Worker's own heap": async (folder: string) => ({
    ...(await inspected(`${scratch}/${folder}`)),
    isWorkerAlone: true,
  }),
  "All that the server's processes hold": served,
};

let folders = 0;
for (const [log, lines] of Object.entries(LOGS)) {
  const file = `${scratch}/export.jsonl`;
  await pipeline(Readable.from(lines), createWriteStream(file));
  for (const [what, watch] of Object.entries(WATCHERS)) {
    console.log(`${what}, with a log of ${log}`);
    const folder = `log-${folders++}`;
    const { id, keys } = await measure(await watch(folder), "importing", async (url): Promise<any> => {
      const answer = await fetch(`${url}/api/v1/imports`, {
        method: "POST",
        body: createReadStream(file),
        duplex: "half",
      } as any);
      if (!answer.ok) throw new Error(await answer.text());
      return answer.json();
    });
    await measure(await watch(folder), "serving it to a new page", (url) =>
      readBySocket(`${url}/api/v1/labs/${id}/live`, keys.spectator),
    );
    await measure(await watch(folder), "exporting", async (url) => {
      const answer = await fetch(`${url}/api/v1/labs/${id}/export`, {
        headers: { Authorization: `Bearer ${keys.referee}` },
      });
      await answer.body!.pipeTo(new WritableStream());
    });
  }
}
console.log("For comparison, all that the server's processes hold, with a new lab");
await measure(await served("rolls"), `${ROLLS} rolls`, async (url) => {
  const lab = await labOn({ url }, [...campaign(100)].join(""));
  for (let count = 0; count < ROLLS; count++) await lab.send({ type: "dice.roll", notation: "1d6" });
});
process.exit();
