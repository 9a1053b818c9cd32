import { expect, test } from "vitest";
import { attemptAt } from "../../../../core/rulebooks/challenge/actions.ts";
import { cardsIn, GP, gauges, Study, totalling } from "./study.ts";

test.each([
  [13, { volatility: 2 }],
  [14, { intensity: 1 }],
  [18, { intensity: 1 }],
  [19, { intensity: 2 }],
  [24, { intensity: 3 }],
])("a Nigredo of %i gives %o", (total, expected) => {
  const lab = new Study().begin();
  lab.act("nigredo", { Nigredo: totalling(total) });
  expect(lab.qualities).toMatchObject(gauges(expected));
});

test("a Nigredo of 19, doubled, gives 4 Intensity for 2 Volatility and 2 Cost", () => {
  const lab = new Study().begin();
  lab.act("nigredo", { Nigredo: totalling(19) });
  lab.choose("double");
  expect(lab.qualities).toMatchObject(gauges({ intensity: 4, volatility: 2, cost: 2 }));
});

test.each([
  ["plainly", 0, [40, 25, 25, 10]],
  ["at disadvantage", 1, [64, 23.75, 11.25, 1]],
])("the chances of 0 to 3 points at +5 against DC 14, %s", (_how, intensity, percents) => {
  const lab = new Study().at({ intensity });
  const { points } = attemptAt(lab.open, lab.open.activities[lab.activity]!, { action: "nigredo" });
  expect(Object.fromEntries(points)).toEqual({ ...percents.map((percent) => expect.closeTo(percent / 100, 10)) });
});

test.each([
  [{ acid: 1, "alchemists-fire": 1 }, 30],
  [{}, 4],
])("at Cost 4, making %o costs %i gp", (basket, gold) => {
  const lab = new Study().at({ intensity: 2, quantity: 2, cost: 4 });
  expect(lab.make(basket).one("purse.changed").changeCp).toBe(-gold * GP);
});

test("a 20 at Volatility 3 gives a research point, and another roll at Volatility 4", () => {
  const lab = new Study().at({ volatility: 3 });
  const project = lab.project();
  const happened = lab.make({}, { Volatility: [20, 15, 1] });
  expect(cardsIn(happened)[0]).toBe("Unexpected Insight!");
  expect(happened.rolls.slice(0, 2)).toEqual(["Volatility 1d20+3", "Volatility 1d20+4"]);
  expect(lab.open.rules.projects[project]!.points).toBe(1);
});
