import { GP } from "../../../core/text/money.ts";
import { DAY, HOUR, MINUTE } from "../../../core/text/time.ts";
import type { DemoLab } from "../../client/rulebook-pages.ts";

export async function play({ send, recipe }: DemoLab): Promise<void> {
  const purseCp = 400 * GP;
  const herbalist = await send({
    type: "character.add",
    name: "The Herbalist",
    purseCp,
    sheet: { slots: 7, intellect: 7, insight: 7 },
  });
  const adept = await send({
    type: "character.add",
    name: "The Adept",
    purseCp,
    sheet: { slots: 9, intellect: 9.5, insight: 8.5 },
  });
  const [salve, tea, drops, grease] = [
    "Stitchwort salve",
    "Watchman's tea",
    "Owl's-eye drops",
    "Salamander grease",
  ].map(recipe);
  await send({ type: "forge.grant", character: herbalist, recipes: [salve, tea, drops] });
  await send({ type: "forge.grant", character: adept, recipes: [salve, grease] });
  await send({ type: "forge.gather", character: herbalist, name: "Stitchwort", units: 4 });
  await send({ type: "forge.brew", character: herbalist, recipe: salve });
  await send({ type: "forge.brew", character: adept, recipe: grease });
  await send({ type: "clock.advance", seconds: 2 * DAY + 9 * HOUR });
  await send({ type: "clock.run", rate: DAY / MINUTE });
}
