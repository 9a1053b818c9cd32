import { GP } from "../../../core/text/money.ts";
import type { DemoLab } from "../../client/rulebook-pages.ts";

export async function play({ send }: DemoLab): Promise<void> {
  const character = await send({
    type: "character.add",
    name: "The Artificer",
    purseCp: 300 * GP,
    sheet: { alchemy: 7, saves: { dex: 2, con: 3, int: 7 } },
  });
  await send({ type: "recipe.add", name: "Smoke bomb", priceCp: 30 * GP, intensity: 2, knownBy: [character] });
  const recipe = await send({ type: "recipe.add", name: "Alchemist's hellfire", priceCp: 400 * GP, intensity: 6 });
  await send({ type: "challenge.openProject", character, name: "The secret of hellfire", dc: 15, needed: 3, recipe });
  await send({ type: "challenge.addModifier", name: "A good fume hood", source: "laboratory", volatility: -1 });
  const material = await send({
    type: "challenge.addModifier",
    character,
    name: "Salamander ash",
    source: "material",
    intensity: 1,
  });
  await send({ type: "challenge.begin", character, time: 16, materials: [material] });
}
