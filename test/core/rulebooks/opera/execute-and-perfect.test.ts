import { describe, expect, test } from "vitest";
import { DAY, WEEK } from "../../../../core/text/time.ts";
import { outcomeOf, SP, Workshop, wordsOn } from "./workshop.ts";

describe("execute", () => {
  test.each([0, 1])("takes a day of work and %d extra weeks, then the recorded duration, in the open", (extraWeeks) => {
    const lab = new Workshop();
    const opus = lab.learn();
    const workEnds = lab.now + DAY + extraWeeks * WEEK;
    const activity = lab.do("execute", { opus, extraWeeks });
    expect(lab.open.activities[activity]).toMatchObject({
      supervised: true,
      dueAt: workEnds,
      endsAt: workEnds + 7 * DAY,
    });
    lab.finish(activity);
    expect(lab.now).toBe(workEnds + 7 * DAY);
  });

  test("applies the recorded result to any substance and amount, and records nothing new", () => {
    const lab = new Workshop();
    const opus = lab.learn({ result: 17, radiation: 10 });
    const before = lab.opera;
    const ended = lab.work("execute", { opus, substance: "glass", units: 40 });
    expect(ended.rolls).toEqual([
      "Alchemy check (15 or under) 1d20",
      "Disaster check (13 or over) 1d20+2",
      "Laboratory loss 1d20x100",
    ]);
    expect(lab.lots).toMatchObject([{ units: 40, nature: { substance: 14 } }]);
    expect(wordsOn(lab.lots[0]!)).toMatch(/once a round/);
    expect(lab.opera).toEqual(before);
  });

  test.each([
    [14, "success", 1],
    [15, "failure", 0],
  ])("against 12 and a rating of 2, a %d is a %s", (roll, outcome, lots) => {
    const lab = new Workshop();
    expect(outcomeOf(lab.work("execute", { opus: lab.learn() }, { "Alchemy check": roll }))).toBe(outcome);
    expect(lab.lots).toHaveLength(lots);
  });

  test("goes on though the opus is burnt meanwhile", () => {
    const lab = new Workshop();
    const opus = lab.learn();
    const activity = lab.do("execute", { opus });
    lab.do("burn", { opus });
    expect([outcomeOf(lab.finish(activity)), lab.opera]).toEqual(["success", []]);
  });
});

describe("perfect", () => {
  test("takes one week of work, with no Alchemy check and no materials", () => {
    const lab = new Workshop();
    const opus = lab.learn();
    const began = lab.now;
    const ended = lab.work("perfect", { opus });
    expect(ended.all("roll").map(({ notation }) => notation)).toEqual(["1d6", "1d20+2", "1d20x100"]);
    expect([lab.now - began, lab.purseCp, lab.lots]).toEqual([WEEK, 1000 * SP, []]);
  });

  test("by the setting, takes a day of work and then the duration", () => {
    const lab = new Workshop({ settings: { perfecting: "duration" } });
    const opus = lab.learn();
    const began = lab.now;
    const activity = lab.do("perfect", { opus });
    lab.advance(DAY);
    expect(lab.open.activities[activity]!.supervised).toBe(false);
    lab.finish(activity);
    expect(lab.now - began).toBe(8 * DAY);
  });

  test("reaches 6, and is refused there", () => {
    const lab = new Workshop();
    const opus = lab.learn({ result: 1 }, { rating: 5 });
    expect(lab.forecast(lab.command("perfect", { opus })).chances.success).toBeCloseTo(2 / 6, 10);
    lab.work("perfect", { opus }, { Perfecting: 5 });
    expect(lab.whyNot("perfect", { opus })).toBe("opus-perfect");
  });

  test("keeps its opus on the bench until it ends", () => {
    const lab = new Workshop({ settings: { perfecting: "duration" } });
    const opus = lab.learn();
    lab.do("perfect", { opus });
    lab.advance(DAY);
    const refusals = [
      lab.whyNot("perfect", { opus }),
      lab.whyNot("burn", { opus }),
      lab.whyNot("rate", { opus, rating: 6 }),
      lab.whyNot("pass", { opus, to: lab.ben, keep: false }),
    ];
    expect(refusals).toEqual(Array(4).fill("opus-in-use"));
  });
});
