import { SP } from "../../../core/text/money.ts";
import { DAY, HOUR, MINUTE, WEEK } from "../../../core/text/time.ts";
import type { DemoLab } from "../../client/rulebook-pages.ts";

/** The dice are real, so it puts the laboratory back in order after any explosion. */
export async function play({ send }: DemoLab): Promise<void> {
  const restore = (): Promise<string> => send({ type: "lab.edit", valueCp: 40_000 * SP });
  const purseCp = 2000 * SP;
  const magister = await send({
    type: "character.add",
    name: "The Magister",
    purseCp,
    sheet: { skill: 4, casterLevel: 6, int: 2 },
  });
  const apothecary = await send({
    type: "character.add",
    name: "The Apothecary",
    purseCp,
    sheet: { skill: 2, wis: 1 },
  });
  const apprentice = await send({ type: "opera.hire", character: magister, name: "The bellows boy" });
  const glow = { result: 13, glowDistance: 4, glowIntensity: 3, glowCharacter: 5, glowDuration: 6 };
  const found = { type: "opera.handOut", rating: 3, numberRoll: 3, unitRoll: 5 };
  const lamp = await send({ ...found, character: magister, name: "The ever-burning lamp", dice: glow });
  await send({ type: "opera.handOut", character: apothecary, name: "A water-stained notebook" });
  await send({ type: "opera.decipher", character: magister, opus: lamp });
  await send({ type: "opera.experiment", character: apothecary, substance: "sulfur", units: 10 });
  await send({ type: "clock.advance", seconds: 14 * WEEK });
  await restore();
  await send({ type: "opera.buy", character: magister, substance: "copper", units: 20 });
  await send({ type: "opera.experiment", character: apothecary, substance: "quicksilver", units: 10 });
  await send({ type: "clock.advance", seconds: 2 * DAY });
  await send({
    type: "opera.execute",
    character: magister,
    opus: lamp,
    substance: "glass",
    units: 10,
    apprentices: [apprentice],
  });
  await send({ type: "clock.advance", seconds: 2 * DAY + 6 * HOUR });
  await send({ type: "clock.run", rate: DAY / MINUTE });
}
