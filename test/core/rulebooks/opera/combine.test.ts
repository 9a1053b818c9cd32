import { expect, test } from "vitest";
import { DAY } from "../../../../core/text/time.ts";
import { outcomeOf, Workshop } from "./workshop.ts";

const HALVE = { result: 11, direction: 1, amount: 8 };
const TENFOLD = { result: 11, direction: 6, amount: 8 };

/** Thirteen days are longer than one week, though days are the shorter unit. */
function twoOpera() {
  const lab = new Workshop();
  const halve = lab.learn(HALVE, { rating: 5, numberRoll: 8, unitRoll: 5 });
  const tenfold = lab.learn(TENFOLD, { rating: 2, numberRoll: 2, unitRoll: 6 });
  return { lab, halve, tenfold, pair: { opus: halve, second: tenfold } };
}

test("it takes the longer duration, whichever comes first, and has no work phase", () => {
  const { lab, halve, tenfold, pair } = twoOpera();
  const activities = [lab.do("combine", pair), lab.do("combine", { opus: tenfold, second: halve })];
  expect(activities.map((id) => lab.open.activities[id])).toMatchObject(
    Array(2).fill({ supervised: false, dueAt: lab.now + 13 * DAY }),
  );
});

test.each([
  [14, "success", 3],
  [15, "failure", 2],
])("against 12 and the lower rating of 2, a %d is a %s", (roll, outcome, opera) => {
  const { lab, pair } = twoOpera();
  expect(outcomeOf(lab.work("combine", pair, { "Alchemy check": roll }))).toBe(outcome);
  expect([lab.opera.length, lab.lots]).toEqual([opera, []]);
});

test("the new opus has the lower rating, the longer duration and both results", () => {
  const { lab, pair } = twoOpera();
  lab.work("combine", pair);
  expect(lab.opera[2]!.procedure).toMatchObject({
    rating: 2,
    duration: { number: 13, unit: "day" },
    results: [HALVE, TENFOLD],
  });
});

test("it applies both results in order", () => {
  const { lab, halve, tenfold } = twoOpera();
  const fromSeven = (opus: string, second: string): number => {
    const combined = lab.work("combine", { opus, second }).one("opera.recorded").opus;
    return lab.work("execute", { opus: combined, units: 7 }).one("lot.added").units;
  };
  expect([fromSeven(halve, tenfold), fromSeven(tenfold, halve)]).toEqual([30, 35]);
});

test("it needs two different known opera, neither a combination", () => {
  const { lab, halve, pair } = twoOpera();
  const combined = lab.work("combine", pair).one("opera.recorded").opus;
  expect(lab.whyNot("combine", { opus: halve, second: halve })).toBe("same-opus");
  expect(lab.whyNot("combine", { opus: halve, second: lab.do("handOut") })).toBe("opus-unfamiliar");
  expect(lab.whyNot("combine", { opus: halve, second: combined })).toBe("already-combined");
  expect(lab.whyNot("combine", { opus: combined, second: halve })).toBe("already-combined");
});

test("either half of a combination can be modified alone", () => {
  const { lab, pair } = twoOpera();
  const opus = lab.work("combine", pair).one("opera.recorded").opus;
  const after = (parameter: string): object[] =>
    lab.work("modify", { opus, parameter }, { Amount: 1 }).one("opera.recorded").procedure.results;
  expect(after("amount")).toEqual([{ ...HALVE, amount: 1 }, TENFOLD]);
  expect(after("second.amount")).toEqual([HALVE, { ...TENFOLD, amount: 1 }]);
});

test("with no work phase, stopping it at once risks a Disaster", () => {
  const { lab, pair } = twoOpera();
  expect(lab.send({ type: "activity.interrupt", activity: lab.do("combine", pair) }).rolls[0]).toBe(
    "Disaster check (13 or over) 1d20",
  );
});
