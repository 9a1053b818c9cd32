import { addCharacter } from "../../../core/features/characters/characters.ts";
import { advanceClock, runClock } from "../../../core/features/clock/clock.ts";
import { announce } from "../../../core/features/inbox/inbox.ts";
import { hire } from "../../../core/rulebooks/opera/apprentices.ts";
import { decipher } from "../../../core/rulebooks/opera/decipher.ts";
import { execute } from "../../../core/rulebooks/opera/execute.ts";
import { experiment } from "../../../core/rulebooks/opera/experiment.ts";
import type { Opera } from "../../../core/rulebooks/opera/model/types.ts";
import { buy } from "../../../core/rulebooks/opera/shelves.ts";
import { handOut } from "../../../core/rulebooks/opera/unfamiliar.ts";
import { SP } from "../../../core/text/money.ts";
import { DAY } from "../../../core/text/time.ts";
import { DEMO_RATE, type Demo, type DemoLab, SUMMER_MORNING, stock } from "../../client/demo.ts";

const GLOW = { result: 13, glowDistance: 4, glowIntensity: 3, glowCharacter: 5, glowDuration: 6 };

async function play(lab: DemoLab<Opera>): Promise<void> {
  const { referee, visitor } = lab;
  const purseCp = 2000 * SP;
  const maerwen = await visitor(addCharacter.build({ name: "Maerwen", purseCp, sheet: { skill: 2, saveDevice: 6 } }));
  const brannoch = await referee(addCharacter.build({ name: "Brannoch", purseCp, sheet: { skill: 4, int: 2 } }));
  const issibet = await referee(addCharacter.build({ name: "Issibet", purseCp, sheet: { skill: 2, wis: 1 } }));
  await referee(hire.build({ character: brannoch, name: "The bellows boy" }));
  const found = handOut.draft({ rating: 3, numberRoll: 3, unitRoll: 5 });
  const lamp = await referee({ ...found, character: maerwen, name: "The ever-burning lamp", dice: GLOW });
  await referee(handOut.build({ character: maerwen, name: "A water-stained notebook" }));
  await visitor(decipher.build({ character: maerwen, opus: lamp }));
  await referee(advanceClock.build({ seconds: SUMMER_MORNING }));
  await stock(lab, brannoch, { "Mandrake root": 2, Feverfew: 6, "Wyvern bone": 1, "Troll salve": 1 });
  await stock(lab, maerwen, { Embercap: 3, "Sea quartz": 5 });
  await visitor(buy.build({ character: maerwen, substance: "copper", units: 20 }));
  await visitor(execute.build({ character: maerwen, opus: lamp, substance: "glass", units: 1 }));
  await referee(advanceClock.build({ seconds: 2 * DAY }));
  await referee(experiment.build({ character: brannoch, substance: "sulfur", units: 10 }));
  await referee(advanceClock.build({ seconds: 3 * DAY }));
  await referee(experiment.build({ character: issibet, substance: "quicksilver", units: 10 }));
  await referee(announce.build({ text: "Something scratches in the flue." }));
  await referee(runClock.build({ rate: DEMO_RATE }));
}

export const demo: Demo<Opera> = {
  name: "The Green Lion",
  settings: { gentleDisasters: true, longestUnit: "week" },
  // Worth enough to stay open through two explosions.
  lab: { valueCp: 21_000 * SP, libraryCp: 4000 * SP, squares: 50 },
  play,
};
