import { GP } from "../../../core/text/money.ts";
import { DAY, HOUR, MINUTE } from "../../../core/text/time.ts";
import type { DemoLab } from "../../client/rulebook-pages.ts";

export async function play({ send, recipe }: DemoLab): Promise<void> {
  const master = await send({
    type: "character.add",
    name: "The Doctor",
    purseCp: 5000 * GP,
    sheet: { ranks: 10, bonus: 17, wis: 1, master: true },
  });
  const journeyman = await send({
    type: "character.add",
    name: "The Barber",
    purseCp: 500 * GP,
    sheet: { ranks: 4, bonus: 8 },
  });
  const [sleep, remedy, balm] = ["Miller's sleep", "Second wind", "Barber's balm"].map(recipe);
  const lot = await send({
    type: "oldworld.giveSample",
    character: master,
    recipe: sleep,
    label: "A cloudy vial from the mill",
    doses: 3,
  });
  await send({
    type: "oldworld.giveSample",
    character: journeyman,
    recipe: remedy,
    label: "Something red, in a horn flask",
  });
  await send({ type: "oldworld.identify", character: master, lot });
  await send({ type: "clock.advance", seconds: HOUR });
  const study = await send({ type: "oldworld.deformulate", character: master, lot });
  await send({ type: "oldworld.analyse", character: master, study, lot, subject: "suitable" });
  await send({ type: "oldworld.craft", character: journeyman, recipe: balm, quantity: 4 });
  await send({ type: "clock.run", rate: DAY / MINUTE });
}
