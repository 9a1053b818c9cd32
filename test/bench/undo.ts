import { campaign } from "./support/campaign.ts";
import { host, labOn } from "./support/hosts.ts";
import { median, milliseconds, report } from "./support/report.ts";

const TURNS = 100;
const ROLL = { type: "dice.roll", notation: "3d6" };

const logs = [1000, 100_000].map((commits) => [...campaign(commits)].join(""));
const server = await host("lab");
const labs = [];
for (const log of logs) labs.push(await labOn(server, log));
const samples: [number[], number[]] = [[], []];

// Three commits a turn, so that undos meet every distance from a snapshot.
for (let turn = 0; turn < TURNS; turn++) {
  for (const [place, lab] of labs.entries()) {
    const [{ id }] = (await lab.send(ROLL)).commits;
    await lab.send(ROLL);
    samples[place]!.push(await milliseconds(() => lab.send({ type: "rewind", to: id })));
  }
}

const [short, long] = samples.map(median) as [number, number];
console.log(`Undoing the last commit at 100,000 commits, against 1,000 (medians of ${TURNS})`);
report(`${long.toFixed(1)} ms against ${short.toFixed(1)}, ${(long / short).toFixed(2)}×`, "2×", long / short <= 2);
console.log(
  `  the slowest of each: ${samples
    .map((taken) => Math.max(...taken).toFixed(0))
    .reverse()
    .join(" ms and ")} ms`,
);
process.exit();
