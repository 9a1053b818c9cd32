import { execFileSync } from "node:child_process";
import { createWriteStream, existsSync } from "node:fs";
import { resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { campaign } from "./support/campaign.ts";
import { scratch } from "./support/hosts.ts";
import { median, report } from "./support/report.ts";

const RIVAL = "boardgame.io@0.50.2";
const RIVAL_FOLDER = resolve("node_modules/.cache/rival");
const RUNS = 9;
const LENGTHS = [50_000, 100_000, 200_000];

if (!existsSync(`${RIVAL_FOLDER}/node_modules/boardgame.io`))
  execFileSync("npm", ["install", "--prefix", RIVAL_FOLDER, "--ignore-scripts", "--no-audit", "--no-fund", RIVAL]);

/** Each run has a new process, so that neither side has a warm-up behind it, and a peak is that run's alone. */
const printedBy = (...args: string[]) => JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" }));

function replayOf(commits: number): { rate: number; megabytes: number } {
  const { folded, seconds, megabytes } = printedBy(
    "node_modules/.cache/bench/replayer.mjs",
    `${scratch}/${commits}.jsonl`,
  );
  if (folded !== commits) throw new Error(`Only ${folded} of ${commits} commits were folded`);
  return { rate: commits / seconds, megabytes };
}

for (const commits of LENGTHS) await pipeline(campaign(commits), createWriteStream(`${scratch}/${commits}.jsonl`));
const runs = Array.from({ length: RUNS }, () => ({
  ...printedBy("test/bench/support/rival.cjs", RIVAL_FOLDER),
  replays: LENGTHS.map(replayOf),
}));
const rival = median(runs.map((run) => run.moves));
const [half, whole, double] = LENGTHS.map((_, index) => median(runs.map(({ replays }) => replays[index]!.rate)));
const megabytes = Math.max(...runs.flatMap(({ replays }) => replays.map((replay: any) => replay.megabytes)));

console.log(`Parsing, decoding and folding 100,000 commits (medians of ${RUNS})`);
const ratio = whole! / rival;
report(`${whole!.toFixed(0)} a second against ${RIVAL}'s ${rival.toFixed(0)}, ${ratio.toFixed(1)}×`, "5×", ratio >= 5);
const reducer = median(runs.map((run) => run.reducer));
console.log(
  `  against its internal reducer alone, warmed up, ${reducer.toFixed(0)} a second: ${(whole! / reducer).toFixed(1)}×`,
);
report(`${half!.toFixed(0)} a second for 50,000, ${double!.toFixed(0)} for 200,000`, "linear", double! >= 0.9 * half!);
report(`the process peaked at ${megabytes.toFixed(0)} MB`, "150 MB", megabytes <= 150);
