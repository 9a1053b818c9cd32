import { describe, expect, test } from "vitest";
import { DAY, HOUR, WEEK, YEAR } from "../../../../core/text/time.ts";
import { outcomeOf, Workshop } from "./workshop.ts";

describe("the course of an experiment", () => {
  test.each([0, 2, 5])(
    "with %d extra weeks, the duration is rolled in secret when the work phase ends",
    (extraWeeks) => {
      const lab = new Workshop();
      const activity = lab.do("experiment", { extraWeeks });
      expect(lab.advance((1 + extraWeeks) * WEEK - 1).rolls).toEqual([]);
      const left = lab.advance(1);
      expect(left.rolls).toEqual(["Duration: number 2d4", "Duration: unit 2d4"]);
      expect(left.atTable.rolls).toEqual([]);
      expect(lab.open.activities[activity]).toMatchObject({ supervised: false, dueAt: null, endsAt: null });
    },
  );

  test.each([
    [2, 2, 6],
    [3, 3, 3 * 600],
    [5, 5, 7 * DAY],
    [7, 7, 12 * 30 * DAY],
    [8, 8, 13 * YEAR],
  ])("duration rolls of %d and %d take %d seconds", (number, unit, seconds) => {
    const lab = new Workshop();
    lab.work("experiment", {}, { Duration: [number, unit] });
    expect(lab.now).toBe(WEEK + seconds);
  });

  test.each([
    [8, 9 * DAY],
    [4, 9 * HOUR],
  ])("with days as the longest unit, a unit roll of %d takes %d seconds", (unit, seconds) => {
    const lab = new Workshop({ settings: { longestUnit: "day" } });
    lab.work("experiment", {}, { Duration: [6, unit] });
    expect(lab.now).toBe(WEEK + seconds);
  });

  test("it ends with the check, the Result and its rolls, the rating, one Disaster check, and Loyalty", () => {
    const lab = new Workshop();
    expect(lab.work("experiment", { apprentices: lab.hire("Pip") }, { Result: 17 }).rolls.slice(2)).toEqual([
      "Alchemy check (15 or under) 1d20",
      "Result 1d20",
      "Radiation: how often 1d10",
      "Rating 1d4",
      "Disaster check (13 or over) 1d20",
      "Laboratory loss 1d20x100",
      "Loyalty: Pip 2d6",
    ]);
  });

  test("a failure loses the materials, rolls no Result, and still risks a Disaster", () => {
    const lab = new Workshop();
    const failed = lab.work("experiment", {}, { "Alchemy check": 13 });
    expect(failed.rolls.slice(3)).toEqual(["Disaster check (13 or over) 1d20", "Laboratory loss 1d20x100"]);
    expect([outcomeOf(failed), lab.lots, lab.opera]).toEqual(["failure", [], []]);
  });

  test("a recorded opus keeps its dice, its rating and its exact duration", () => {
    const lab = new Workshop();
    lab.work("experiment", {}, { Duration: [6, 5], Result: 16, Magnetism: [3, 21], Rating: 4 });
    expect(lab.opera).toMatchObject([
      { character: lab.ann, procedure: { rating: 4, duration: { number: 9, unit: "day" } } },
    ]);
    expect(lab.opera[0]!.procedure!.results).toEqual([{ result: 16, magnetRange: 3, magnetIntensity: 21 }]);
  });

  test("an unrecorded success has a product, and no rating", () => {
    const lab = new Workshop();
    expect(lab.work("experiment", {}, { "Alchemy check": 6 }).rolls).not.toContain("Rating 1d4");
    expect([lab.lots.length, lab.opera, lab.secret.rules.durations]).toEqual([1, [], {}]);
  });

  test("it can be played through with real dice", () => {
    const lab = new Workshop({ settings: { dice: "table" } });
    lab.do("experiment");
    lab.advance(YEAR);
    const asked = [[2], [20], [8], [5], [3], [12], [4, 6]].map((faces) => {
      const { notation } = lab.requests[0]!;
      lab.enter(faces, lab.alice);
      return notation;
    });
    expect(asked).toEqual(["1d20", "1d20", "1d20", "1d10", "1d4", "1d20", "2d20"]);
    expect(lab.lots).toMatchObject([{ name: "copper" }]);
    expect([lab.opera.length, lab.open.lab.valueCp, lab.now]).toEqual([1, 90_000, YEAR]);
  });
});

describe("interruption", () => {
  function interrupted(seconds: number) {
    const lab = new Workshop();
    const activity = lab.do("experiment", { apprentices: lab.hire("Pip") });
    lab.advance(seconds);
    return { lab, stopped: lab.send({ type: "activity.interrupt", activity }, lab.alice) };
  }

  test("in the work phase it keeps the materials and risks nothing", () => {
    const { lab, stopped } = interrupted(WEEK - 1);
    expect([outcomeOf(stopped), stopped.rolls]).toEqual(["interrupted", []]);
    expect(lab.lots).toMatchObject([{ character: lab.ann, name: "salt", units: 7 }]);
  });

  test("after it the materials are lost, and there is one Disaster check and nothing else", () => {
    const { lab, stopped } = interrupted(WEEK);
    expect(stopped.rolls).toEqual(["Disaster check (13 or over) 1d20", "Laboratory loss 1d20x100"]);
    expect([outcomeOf(stopped), lab.lots, lab.opera]).toEqual(["interrupted", [], []]);
  });

  test("the work leaves no timer and no secret behind", () => {
    const { lab } = interrupted(WEEK);
    expect(lab.advance(YEAR).types).toEqual(["clock.advanced"]);
    expect([lab.secret.dueAt, lab.secret.rules.durations]).toEqual([{}, {}]);
  });

  test("a treated base comes back as it went in", () => {
    const lab = new Workshop();
    const lot = lab.product({ Result: 17 });
    lab.send({ type: "activity.interrupt", activity: lab.do("experiment", { lot: lot.id, units: 7 }) });
    expect(lab.lots).toEqual([{ ...lot, id: expect.any(String) }]);
  });
});
