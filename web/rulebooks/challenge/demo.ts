import { addCharacter } from "../../../core/features/characters/characters.ts";
import { advanceClock, runClock } from "../../../core/features/clock/clock.ts";
import { announce } from "../../../core/features/inbox/inbox.ts";
import { addRecipe } from "../../../core/features/recipes/recipes.ts";
import { editRepair } from "../../../core/features/repairs/repairs.ts";
import { act } from "../../../core/rulebooks/challenge/actions.ts";
import { itemsWithin, make } from "../../../core/rulebooks/challenge/basket.ts";
import { begin } from "../../../core/rulebooks/challenge/begin.ts";
import { choicesIn, choose, placate } from "../../../core/rulebooks/challenge/choices.ts";
import { addModifier } from "../../../core/rulebooks/challenge/modifiers.ts";
import { openProject } from "../../../core/rulebooks/challenge/research.ts";
import type { Challenge, ChallengeOpen } from "../../../core/rulebooks/challenge/types.ts";
import { must } from "../../../core/state/register.ts";
import type { Command } from "../../../core/state/state.ts";
import { GP } from "../../../core/text/money.ts";
import { DAY } from "../../../core/text/time.ts";
import { DEMO_RATE, type Demo, type DemoLab, SUMMER_MORNING, stock } from "../../client/demo.ts";

const simple: Challenge["recipe"] = { priceCp: 30 * GP, intensity: 2, note: "" };
const grand: Challenge["recipe"] = { priceCp: 400 * GP, intensity: 6, note: "" };

const MOST_MADE = 3;

/** A careful player's next move, until there is only the waiting left. */
function nextMove(open: ChallengeOpen, activity: string): Command | undefined {
  const challenge = must(open.activities, activity);
  const { stage, qualities } = challenge.work;
  const [choice] = choicesIn(challenge.work).keys();
  if (choice) return choose.build({ activity, choice });
  if (stage.awaits === "neighbours") return placate.build({ activity });
  if (stage.awaits === "action") {
    const enough = qualities.time === 0 || qualities.intensity >= simple.intensity;
    return act.build({ activity, action: enough ? "rubedo" : "nigredo" });
  }
  if (stage.awaits !== "basket") return undefined;
  const units = Math.min(qualities.quantity, MOST_MADE);
  const items = itemsWithin(open, challenge).map(({ id }) => ({ item: id, units }));
  return make.build({ activity, items: items.slice(0, 1) });
}

async function play(lab: DemoLab<Challenge>): Promise<void> {
  const { referee, visitor, read } = lab;
  const purseCp = 1000 * GP;
  const sheet = { alchemy: 7, saves: { dex: 2, con: 3, int: 7 } };
  const character = await visitor(addCharacter.build({ name: "Maerwen", purseCp, sheet }));
  const brannoch = await referee(addCharacter.build({ name: "Brannoch", purseCp, sheet: { alchemy: 4 } }));
  await referee(advanceClock.build({ seconds: SUMMER_MORNING }));
  await stock(lab, brannoch, { "Mandrake root": 2, Feverfew: 6, Embercap: 3, "Sea quartz": 5, "Troll salve": 1 });
  await referee(addRecipe.build({ name: "Smoke bomb", ...simple, knownBy: [character] }));
  const recipe = await referee(addRecipe.build({ name: "Alchemist's hellfire", ...grand }));
  await referee(openProject.build({ character, name: "The secret of hellfire", dc: 15, needed: 3, recipe }));
  await referee(addModifier.build({ name: "A good fume hood", source: "laboratory", volatility: -1 }));
  // So that even the worst dice leave something to make.
  const ash = { character, name: "Salamander ash", intensity: 1, quantity: 3 };
  const material = await referee(addModifier.build({ ...ash, source: "material" }));
  const activity = await visitor(begin.build({ character, materials: [material] }));
  for (let move = nextMove(await read(), activity); move; move = nextMove(await read(), activity)) await visitor(move);
  await referee(advanceClock.build({ seconds: 10 * DAY }));
  // An explosion would leave the laboratory shut until its bill was paid.
  for (const repair of Object.keys((await read()).repairs)) await referee(editRepair.build({ repair, billCp: 0 }));
  await referee(begin.build({ character: brannoch }));
  await referee(announce.build({ text: "The neighbours have asked about the smell again." }));
  await referee(runClock.build({ rate: DEMO_RATE }));
}

export const demo: Demo<Challenge> = { name: "The Peacock's Tail", play };
