import { setTimeout as sleep } from "node:timers/promises";
import { startReceiver } from "../support/receiver.ts";
import { campaign } from "./support/campaign.ts";
import { host, labOn, post } from "./support/hosts.ts";
import { report } from "./support/report.ts";

const ROLL = { type: "dice.roll", notation: "3d6" };
const IDLE_SECONDS = 15;

const receiver = await startReceiver();
const server = await host("lab", { worker: "probe", flags: ["--webhook-host", receiver.host] });
const lab = await labOn(server, [...campaign(10_000)].join(""));

async function rowsFor(work: () => Promise<unknown>): Promise<{ read: number; written: number; bytes: number }> {
  await post(`${server.url}/api/rows/`);
  await work();
  return post(`${server.url}/api/rows/`);
}

console.log("D1's rows, by its own counters, in a lab of 10,000 commits");
const roll = await rowsFor(() => lab.send(ROLL));
report(`a roll: ${roll.written} written, ${roll.read} read`, "3 written", roll.written <= 3);

console.log(`  the database: ${(roll.bytes / 10_000).toFixed(0)} bytes a commit`);

let mostRead = 0;
for (let turn = 0; turn < 100; turn++) {
  await lab.evict();
  mostRead = Math.max(mostRead, (await rowsFor(() => lab.send(ROLL))).read);
}
report(`a cold roll: at most ${mostRead} read`, "200", mostRead <= 200);

const { created: character } = await lab.send({ type: "character.add", name: "The Apprentice", sheet: { skill: 3 } });
await lab.send({ type: "lab.edit", valueCp: 10_000_000 });
await lab.send({ type: "opera.experiment", character, substance: "salt", units: 1 });
await lab.send({ type: "clock.run", rate: 1 });
const moved = await rowsFor(() => lab.send({ type: "clock.run", rate: 2 }));
report(`moving the wake time: ${moved.written} written`, "5", moved.written <= 5);

const idle = await rowsFor(() => sleep(IDLE_SECONDS * 1000));
report(
  `${IDLE_SECONDS} s idle, the clock running: ${idle.written} written, ${idle.read} read`,
  "0",
  idle.written + idle.read === 0,
);

const visit = await rowsFor(() =>
  fetch(`${server.url}/api/v1/labs/${lab.id}/me`, { headers: { Authorization: `Bearer ${lab.key}` } }),
);
console.log(`  a cold visit: ${visit.written} written, ${visit.read} read`);
const founding = await rowsFor(() => labOn(server, { name: "The Cellar", rulebook: "opera" }));
console.log(`  a new lab: ${founding.written} written, ${founding.read} read`);

const told = await labOn(server, { name: "The Cellar", rulebook: "opera", settings: { longestUnit: "day" } });
const hook = { kind: "webhook", url: `http://${receiver.host}/hook` };
await post(`${server.url}/api/v1/labs/${told.id}/channels`, hook, { Authorization: `Bearer ${told.key}` });
const { created } = await told.send({ type: "character.add", name: "The Apprentice", sheet: { skill: 3 } });
await told.send({ type: "clock.run", rate: 1_000_000 });
const work = await rowsFor(async () => {
  await told.send({ type: "opera.experiment", character: created, substance: "salt", units: 1 });
  while (!receiver.received.some(({ body }) => /succeeds|fails/.test(String(body)))) await sleep(100);
  await sleep(1000);
});
console.log(`  an experiment, from its start to its news on one channel: ${work.written} written, ${work.read} read`);
process.exit();
