import { describe, expect, test } from "vitest";
import { STARTER_NOTE } from "../../../../core/features/recipes/recipes.ts";
import { forge } from "../../../../core/rulebooks/forge/index.ts";
import { TestLab } from "../../support/lab.ts";
import { Brewery, outcomeOf } from "./brewery.ts";

test("a recipe is brewed only by those who know it, and one who does can teach it once", () => {
  const lab = new Brewery();
  const recipe = lab.recipe();
  const lesson = lab.command("teach", { recipe, to: lab.ben });
  expect(lab.whyNot("brew", { recipe, character: lab.ben })).toBe("recipe-unknown");
  expect(lab.whyNot("teach", { recipe, character: lab.ben, to: lab.ann })).toBe("recipe-unknown");
  expect(lab.refusal(lesson, lab.bob).code).toBe("not-your-character");
  lab.send(lesson, lab.alice);
  expect([lab.open.recipes[recipe]!.knownBy, lab.refusal(lesson).code]).toEqual([[lab.ann, lab.ben], "recipe-known"]);
  expect(outcomeOf(lab.brew(recipe, {}, { character: lab.ben }))).toBe("success");
});

test("the referee alone grants a handful, and what is known already is not learned twice", () => {
  const lab = new Brewery();
  const recipes = [lab.recipe(), lab.recipe({ name: "Balm", knownBy: [] })];
  expect(lab.refusal(lab.command("grant", { recipes }), lab.alice).code).toBe("referee-only");
  expect(lab.do("grant", { recipes }).one("recipe.learned").name).toBe("Balm");
});

test("a hidden recipe can't be brewed until it is granted", () => {
  const lab = new Brewery();
  const recipe = lab.recipe({ hidden: true, knownBy: [] });
  expect(lab.chance(recipe)).toBe("unknown-recipe");
  lab.send({ type: "recipe.grant", recipe, character: lab.ann });
  expect(lab.chance(recipe)).toBe(70);
});

describe("the starter book", () => {
  const pages = Object.values(new TestLab(forge).open.recipes);

  test("is in a new lab unless it is declined", () => {
    expect([pages.length, new TestLab(forge, { starterBook: false }).open.recipes]).toEqual([15, {}]);
  });

  test("has all five levels, is labelled as ours, and is known to nobody", () => {
    const levels = new Set(pages.map(({ details }) => details.level));
    expect([...levels]).toEqual(["apprentice", "novice", "journeyman", "master", "transmuter"]);
    expect(pages.filter(({ details, knownBy }) => details.note !== STARTER_NOTE || knownBy.length > 0)).toEqual([]);
  });

  test.each(pages)("$name can be brewed, and is worth more than it costs", ({ id, name, details }) => {
    const lab = new Brewery({ starterBook: true, lab: { equipment: details.equipment }, ann: { intellect: 19 } });
    lab.do("grant", { recipes: [id] });
    for (const { name, units, priceCp } of details.ingredients) if (priceCp === null) lab.do("gather", { name, units });
    const before = lab.purseCp;
    lab.brew(id);
    expect(lab.stock).toEqual([`1 ${name}`]);
    expect(lab.lots[0]!.priceCp).toBeGreaterThan(before - lab.purseCp);
  });
});
