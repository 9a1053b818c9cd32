import { execFileSync } from "node:child_process";
import { createWriteStream, existsSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { campaign } from "./support/campaign.ts";
import { scratch } from "./support/hosts.ts";
import { median, report } from "./support/report.ts";

const RIVAL = "boardgame.io@0.50.2";
const RIVAL_FOLDER = resolve("node_modules/.cache/rival");
const MOVES = 20_000;
const RUNS = 5;
const LENGTHS = [50_000, 100_000, 200_000];

if (!existsSync(`${RIVAL_FOLDER}/node_modules/boardgame.io`))
  execFileSync("npm", ["install", "--prefix", RIVAL_FOLDER, "--ignore-scripts", "--no-audit", "--no-fund", RIVAL]);
// Its checks for development would slow it.
process.env.NODE_ENV = "production";
const { CreateGameReducer, InitializeGame } = createRequire(`${RIVAL_FOLDER}/`)("boardgame.io/internal");

function rivalMovesASecond(): number {
  const roll = ({ G, random }: any) => void (G.total += random.D6());
  const game = { setup: () => ({ total: 0 }), moves: { roll }, disableUndo: true, seed: 1 };
  const reduce = CreateGameReducer({ game });
  let state = InitializeGame({ game, numPlayers: 1 });
  const from = performance.now();
  for (let move = 0; move < MOVES; move++)
    state = reduce(state, { type: "MAKE_MOVE", payload: { type: "roll", args: [], playerID: "0" } });
  if (state.G.total < MOVES) throw new Error("boardgame.io didn't make its moves");
  return (1000 * MOVES) / (performance.now() - from);
}

/** In a new process, so that the time has no warm-up behind it and the peak is the replay's alone. */
function replayOf(commits: number): { rate: number; megabytes: number } {
  const args = ["node_modules/.cache/bench/replayer.mjs", `${scratch}/${commits}.jsonl`];
  const { folded, seconds, megabytes } = JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" }));
  if (folded !== commits) throw new Error(`Only ${folded} of ${commits} commits were folded`);
  return { rate: commits / seconds, megabytes };
}

for (const commits of LENGTHS) await pipeline(campaign(commits), createWriteStream(`${scratch}/${commits}.jsonl`));
const runs = Array.from({ length: RUNS }, () => ({ rival: rivalMovesASecond(), replays: LENGTHS.map(replayOf) }));
const rival = median(runs.map((run) => run.rival));
const [half, whole, double] = LENGTHS.map((_, index) => median(runs.map(({ replays }) => replays[index]!.rate)));
const megabytes = Math.max(...runs.flatMap(({ replays }) => replays.map((replay) => replay.megabytes)));

console.log(`Parsing and replaying 100,000 commits (medians of ${RUNS})`);
const ratio = whole! / rival;
report(`${whole!.toFixed(0)} a second against ${RIVAL}'s ${rival.toFixed(0)}, ${ratio.toFixed(1)}×`, "8×", ratio >= 8);
report(`${half!.toFixed(0)} a second for 50,000, ${double!.toFixed(0)} for 200,000`, "linear", double! >= 0.9 * half!);
report(`the process peaked at ${megabytes.toFixed(0)} MB`, "150 MB", megabytes <= 150);
