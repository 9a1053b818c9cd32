import { addCharacter } from "../../../core/features/characters/characters.ts";
import { advanceClock, runClock } from "../../../core/features/clock/clock.ts";
import { editLab } from "../../../core/features/lab/lab.ts";
import { hire } from "../../../core/rulebooks/opera/apprentices.ts";
import { decipher } from "../../../core/rulebooks/opera/decipher.ts";
import { execute } from "../../../core/rulebooks/opera/execute.ts";
import { experiment } from "../../../core/rulebooks/opera/experiment.ts";
import { buy } from "../../../core/rulebooks/opera/shelves.ts";
import { handOut } from "../../../core/rulebooks/opera/unfamiliar.ts";
import { SP } from "../../../core/text/money.ts";
import { DAY, HOUR, MINUTE, WEEK } from "../../../core/text/time.ts";
import type { DemoLab } from "../../client/rulebook-pages.ts";

/** The dice are real, so it puts the laboratory back in order after any explosion. */
export async function play({ send }: DemoLab): Promise<void> {
  const restore = (): Promise<string> => send(editLab.build({ valueCp: 40_000 * SP }));
  const purseCp = 2000 * SP;
  const magister = await send(
    addCharacter.build({ name: "The Magister", purseCp, sheet: { skill: 4, casterLevel: 6, int: 2 } }),
  );
  const apothecary = await send(addCharacter.build({ name: "The Apothecary", purseCp, sheet: { skill: 2, wis: 1 } }));
  const apprentice = await send(hire.build({ character: magister, name: "The bellows boy" }));
  const glow = { result: 13, glowDistance: 4, glowIntensity: 3, glowCharacter: 5, glowDuration: 6 };
  const found = handOut.draft({ rating: 3, numberRoll: 3, unitRoll: 5 });
  const lamp = await send({ ...found, character: magister, name: "The ever-burning lamp", dice: glow });
  await send(handOut.build({ character: apothecary, name: "A water-stained notebook" }));
  await send(decipher.build({ character: magister, opus: lamp }));
  await send(experiment.build({ character: apothecary, substance: "sulfur", units: 10 }));
  await send(advanceClock.build({ seconds: 14 * WEEK }));
  await restore();
  await send(buy.build({ character: magister, substance: "copper", units: 20 }));
  await send(experiment.build({ character: apothecary, substance: "quicksilver", units: 10 }));
  await send(advanceClock.build({ seconds: 2 * DAY }));
  await send(
    execute.build({ character: magister, opus: lamp, substance: "glass", units: 10, apprentices: [apprentice] }),
  );
  await send(advanceClock.build({ seconds: 2 * DAY + 6 * HOUR }));
  await send(runClock.build({ rate: DAY / MINUTE }));
}
