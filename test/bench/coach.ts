import { seededRoller } from "../../core/engine/dice-source.ts";
import { Coach } from "../../core/rulebooks/challenge/coach/coach.ts";
import { CoachedLab } from "../core/rulebooks/challenge/coached-lab.ts";
import { report } from "./support/report.ts";

const CHALLENGES = 20_000;
const MOST_MEGABYTES = 500;
const MOST_POINTS = 1;
const TIMES = [12, 24];

// All the solving comes first, so that the engine's garbage is no part of the peak.
const solved = TIMES.map((time) => {
  const [lab, coach] = [new CoachedLab({ time }), new Coach()];
  const from = performance.now();
  const { chance } = coach.advise(lab.situation)!;
  const seconds = (performance.now() - from) / 1000;
  const megabytes = (process.resourceUsage().maxRSS * 1024) / 1e6;
  console.log(`A potion of healing at +5, Time ${time}: ${(100 * chance).toFixed(2)}%`);
  console.log(`  solved in ${seconds.toFixed(2)} s`);
  report(`the process peaked at ${megabytes.toFixed(0)} MB`, `${MOST_MEGABYTES} MB`, megabytes <= MOST_MEGABYTES);
  return { time, lab, coach, chance };
});

for (const { time, lab, coach, chance } of solved) {
  let met = 0;
  for (let count = 0; count < CHALLENGES; count++) {
    const game = lab.fork();
    const seed = (time * CHALLENGES + count).toString(16);
    game.roller = seededRoller({ open: seed.padStart(64, "0"), secret: seed.padStart(64, "f") });
    if (game.follow(coach)) met++;
  }
  const points = 100 * Math.abs(met / CHALLENGES - chance);
  console.log(`Following it through ${CHALLENGES} challenges, Time ${time}: ${((100 * met) / CHALLENGES).toFixed(2)}%`);
  report(`${points.toFixed(2)} points from the stated chance`, `${MOST_POINTS}`, points <= MOST_POINTS);
}
