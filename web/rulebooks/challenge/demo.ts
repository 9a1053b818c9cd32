import { addCharacter } from "../../../core/features/characters/characters.ts";
import { addRecipe } from "../../../core/features/recipes/recipes.ts";
import { begin } from "../../../core/rulebooks/challenge/begin.ts";
import { addModifier } from "../../../core/rulebooks/challenge/modifiers.ts";
import { openProject } from "../../../core/rulebooks/challenge/research.ts";
import type { Challenge } from "../../../core/rulebooks/challenge/types.ts";
import { GP } from "../../../core/text/money.ts";
import type { DemoLab } from "../../client/rulebook-pages.ts";

const simple: Challenge["recipe"] = { priceCp: 30 * GP, intensity: 2, note: "" };
const grand: Challenge["recipe"] = { priceCp: 400 * GP, intensity: 6, note: "" };

export async function play({ send }: DemoLab): Promise<void> {
  const character = await send(
    addCharacter.build({
      name: "The Artificer",
      purseCp: 300 * GP,
      sheet: { alchemy: 7, saves: { dex: 2, con: 3, int: 7 } },
    }),
  );
  await send(addRecipe.build({ name: "Smoke bomb", ...simple, knownBy: [character] }));
  const recipe = await send(addRecipe.build({ name: "Alchemist's hellfire", ...grand }));
  await send(openProject.build({ character, name: "The secret of hellfire", dc: 15, needed: 3, recipe }));
  await send(addModifier.build({ name: "A good fume hood", source: "laboratory", volatility: -1 }));
  const material = await send(
    addModifier.build({ character, name: "Salamander ash", source: "material", intensity: 1 }),
  );
  await send(begin.build({ character, time: 16, materials: [material] }));
}
