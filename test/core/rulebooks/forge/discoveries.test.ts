import { expect, test } from "vitest";
import { Brewery } from "./brewery.ts";

const DISCOVER = { Discovery: 1, "Which effect": 2 };
const latest = ({ lots, book }: Brewery) => book.describeNature(lots.at(-1)!, lots.at(-1)!.nature!);

test.each([
  [1, 3, 1],
  [1, 4, 0],
  [100, 3, 1],
  [100, 4, 0],
])("a brew of %i and a second d100 of %i make %i discoveries", (Brewing, Discovery, count) => {
  const lab = new Brewery();
  expect(lab.brew(lab.recipe(), { Brewing, Discovery }).all("forge.discovered")).toHaveLength(count);
});

test("a discovery improves one effect of later brews by 10%, and stacks", () => {
  const lab = new Brewery();
  const recipe = lab.recipe();
  const made = [DISCOVER, DISCOVER, {}].map((script) => {
    lab.brew(recipe, script);
    return latest(lab);
  });
  expect(made).toEqual([
    ["Heals 10.", "Keeps 30 days."],
    ["Heals 10.", "Keeps 30 days (improved by 10%)."],
    ["Heals 10.", "Keeps 30 days (improved by 20%)."],
  ]);
});

test("it belongs to one alchemist and one recipe", () => {
  const lab = new Brewery();
  const recipe = lab.recipe({ knownBy: [lab.ann, lab.ben] });
  lab.brew(recipe, DISCOVER);
  lab.brew(recipe, {}, { character: lab.ben });
  expect(latest(lab)).toEqual(["Heals 10.", "Keeps 30 days."]);
  lab.brew(lab.recipe({ name: "Balm" }));
  expect(latest(lab)).toEqual(["Heals 10.", "Keeps 30 days."]);
});

test("teaching passes it on, and the referee's later pick holds for the pupil too", () => {
  const lab = new Brewery();
  const recipe = lab.recipe();
  lab.brew(recipe, DISCOVER);
  lab.do("teach", { recipe, to: lab.ben });
  lab.brew(recipe, {}, { character: lab.ben });
  expect(latest(lab)).toEqual(["Heals 10.", "Keeps 30 days (improved by 10%)."]);
  lab.send({ ...lab.decisions[0]!.suggestion, effect: "Heals 10" });
  lab.brew(recipe, {}, { character: lab.ben });
  expect(latest(lab)).toEqual(["Heals 10 (improved by 10%).", "Keeps 30 days."]);
});

test("two who know the recipe can share their discoveries, and teaching to and fro adds nothing", () => {
  const lab = new Brewery();
  const recipe = lab.recipe({ knownBy: [lab.ann, lab.ben] });
  for (const character of [lab.ann, lab.ben]) lab.brew(recipe, DISCOVER, { character });
  expect(lab.offers(lab.alice).map(({ command }) => command.type)).toContain("forge.teach");
  lab.do("teach", { recipe, to: lab.ben });
  lab.do("teach", { character: lab.ben, recipe, to: lab.ann });
  expect(lab.whyNot("teach", { recipe, to: lab.ben })).toBe("recipe-known");
  lab.brew(recipe);
  expect(latest(lab)).toEqual(["Heals 10.", "Keeps 30 days (improved by 20%)."]);
});

test("the referee alone may move it to another of the recipe's effects", () => {
  const lab = new Brewery();
  const recipe = lab.recipe();
  lab.brew(recipe, DISCOVER);
  const pick = { ...lab.decisions[0]!.suggestion, effect: "Heals 10" };
  expect(lab.refusal(pick, lab.alice).code).toBe("referee-only");
  expect(lab.refusal({ ...pick, effect: "Flies" }).code).toBe("unknown-effect");
  lab.send(pick);
  lab.brew(recipe);
  expect([latest(lab), lab.decisions]).toEqual([["Heals 10 (improved by 10%).", "Keeps 30 days."], []]);
});

test("a recipe that lists no effects improves in strength, with nothing to decide", () => {
  const lab = new Brewery();
  const recipe = lab.recipe({ effects: [] });
  lab.brew(recipe, DISCOVER);
  expect([latest(lab), lab.decisions]).toEqual([[], []]);
  lab.brew(recipe);
  expect(latest(lab)).toEqual(["Its strength (improved by 10%)."]);
});

test("a brew whose page is struck out meanwhile is still made, and claims no discovery", () => {
  const lab = new Brewery();
  const recipe = lab.recipe();
  const activity = lab.start(recipe);
  lab.send({ type: "recipe.strike", recipe });
  lab.script(DISCOVER);
  expect(lab.finish(activity).one("activity.finished").summary).not.toContain("discovery");
  expect([lab.stock, lab.open.rules.discoveries]).toEqual([["1 Salve"], {}]);
});

test("it stays with an effect whose words are changed", () => {
  const lab = new Brewery();
  const recipe = lab.recipe();
  lab.brew(recipe, DISCOVER);
  const { name, details } = lab.open.recipes[recipe]!;
  lab.send({ type: "recipe.edit", recipe, name, ...details, effects: ["Heals 10", "Keeps 40 days"] });
  lab.brew(recipe);
  expect(latest(lab)).toEqual(["Heals 10.", "Keeps 40 days (improved by 10%)."]);
});
