import { describe, expect, test } from "vitest";
import { Brewery, outcomeOf } from "./brewery.ts";

function chanceAt(level: string, ann: object) {
  const lab = new Brewery({ ann });
  return lab.chance(lab.recipe({ level }));
}

describe("the worked examples", () => {
  test.each([
    ["apprentice", 70],
    ["novice", 50],
    ["journeyman", 20],
    ["master", "no-chance"],
  ])("7 slots and talent 14 at %s level: %s", (level, expected) => {
    expect(chanceAt(level, { slots: 7, intellect: 7, insight: 7 })).toBe(expected);
  });

  test("10 slots and talent 17 at transmuter level: 10%, and a discovery is possible", () => {
    const lab = new Brewery({ ann: { slots: 10, intellect: 9, insight: 8 } });
    const recipe = lab.recipe({ level: "transmuter" });
    const { chances, target } = lab.forecast(lab.command("brew", { recipe }));
    expect(chances).toEqual({ success: 0.1, discovery: 0.03 });
    expect(target!.factors.map(({ bonus }) => bonus)).toEqual([100, -90]);
    expect(lab.brew(recipe, { Discovery: 3 }).types).toContain("forge.discovered");
  });

  test("intellect 8.5 and insight 7.5 are talent 16, and a tenth less is 15", () => {
    expect([7.5, 7.4].map((insight) => chanceAt("novice", { intellect: 8.5, insight }))).toEqual([70, 60]);
  });
});

test.each([
  ["apprentice", 13],
  ["novice", 16],
  ["journeyman", 19],
  ["master", 22],
  ["transmuter", 26],
])("%s level needs talent %i, and more gives nothing", (level, talent) => {
  const chances = [-2, -1, 0, 5].map((over) => chanceAt(level, { intellect: talent + over - 5, insight: 5 }));
  expect(chances).toEqual([50, 60, 70, 70]);
});

test("a sheet has 5 to 10 slots, worth 10% each", () => {
  expect([5, 10].map((slots) => chanceAt("apprentice", { slots }))).toEqual([50, 100]);
  for (const slots of [4, 11, 7.5]) expect(() => new Brewery({ ann: { slots } })).toThrow(/refused/);
});

test("a penalty that only just takes the whole chance refuses the brew, and nothing is spent", () => {
  const lab = new Brewery({ ann: { slots: 5 } });
  const recipe = lab.recipe({ level: "journeyman" });
  const before = structuredClone(lab.state);
  expect(lab.whyNot("brew", { recipe })).toBe("no-chance");
  expect(lab.state).toEqual(before);
});

test.each([
  [7, 70, "success"],
  [7, 71, "failure"],
  [10, 100, "success"],
])("with %i slots a roll of %i is a %s", (slots, Brewing, outcome) => {
  const lab = new Brewery({ ann: { slots } });
  expect(outcomeOf(lab.brew(lab.recipe(), { Brewing }))).toBe(outcome);
});

test("a brew keeps the chance that it began with", () => {
  const lab = new Brewery();
  const activity = lab.start(lab.recipe());
  lab.send({ type: "character.edit", character: lab.ann, sheet: { slots: 5, intellect: 1, insight: 1 } });
  lab.script({ Brewing: 70 });
  expect(outcomeOf(lab.finish(activity))).toBe("success");
});
