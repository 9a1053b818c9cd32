import { describe, expect, test } from "vitest";
import { WEEK } from "../../../../core/text/time.ts";
import { outcomeOf, SP, Workshop } from "./workshop.ts";

/** Skill 3 in the poorest usable lab. */
const BARE = 4;
const POOR = { valueCp: 1000 * SP };

describe("each factor rounds down and has its own cap", () => {
  test.each([
    [{ skill: 6 }, 3],
    [{ skill: 1 }, -2],
    [{ skill: 0 }, -3 - 10],
    [{ casterLevel: 2 }, 0],
    [{ casterLevel: 8 }, 2],
    [{ casterLevel: 18 }, 6],
    [{ casterLevel: 21 }, 6],
    [{ int: 3, wis: -1 }, 2],
    [{ int: -3 }, -3],
  ])("the sheet %j moves the target by %d", (ann, change) => {
    expect(new Workshop({ ann, lab: POOR }).target("experiment")).toBe(BARE + change);
  });

  test.each([
    [1999, 999, 1],
    [9000, 0, 9],
    [10_000, 0, 9],
    [1000, 2999, 1 + 2],
    [1000, 7000, 1 + 7],
    [50_000, 8000, 9 + 7],
  ])("a lab of %d sp and a library of %d give +%d", (value, library, bonus) => {
    expect(new Workshop({ lab: { valueCp: value * SP, libraryCp: library * SP } }).target("experiment")).toBe(
      3 + bonus,
    );
  });

  test("10, 100 and 1,000 units give +1, +2 and +3", () => {
    const lab = new Workshop({ lab: POOR });
    const bonuses = [9, 10, 99, 100, 999, 1000, 10_000].map((units) => lab.target("experiment", { units }) - BARE);
    expect(bonuses).toEqual([0, 1, 1, 2, 2, 3, 3]);
  });

  test("extra weeks give +1 each, up to +3", () => {
    const lab = new Workshop({ lab: POOR });
    expect([1, 3, 4].map((extraWeeks) => lab.target("experiment", { extraWeeks }) - BARE)).toEqual([1, 3, 3]);
  });

  test("one, two and three apprentices give +3, +4 and +5 in all, and a fourth can't join", () => {
    const lab = new Workshop({ lab: POOR });
    const all = lab.hire("Pip", "Quill", "Rook", "Sal");
    const bonuses = [1, 2, 3].map((count) => lab.target("experiment", { apprentices: all.slice(0, count) }) - BARE);
    expect(bonuses).toEqual([3, 4, 5]);
    expect(lab.refusal(lab.command("experiment", { apprentices: all })).field).toBe("apprentices");
    expect(lab.refusal(lab.command("experiment", { apprentices: [all[0], all[0]] })).field).toBe("apprentices");
  });

  test.each([
    [{ skill: 1, casterLevel: 3, int: 2, wis: 1 }, 5],
    [{ skill: 6, int: 3 }, 6],
    [{ skill: 1, int: -3 }, 0],
    [{ skill: 0 }, 0],
  ])("a collaborator with %j adds %d", (ben, bonus) => {
    const lab = new Workshop({ ben, lab: POOR });
    expect(lab.target("experiment", { collaborator: lab.ben })).toBe(BARE + bonus);
  });

  test("an opus's rating counts once", () => {
    const lab = new Workshop({ lab: POOR });
    expect(lab.target("execute", { opus: lab.learn({ result: 1 }, { rating: 5 }) })).toBe(BARE + 5);
  });
});

test("a 20 succeeds against a target of 20", () => {
  const lab = new Workshop({ ann: { skill: 6, int: 5 } });
  expect(lab.forecast(lab.command("experiment")).chances.success).toBe(1);
  expect(outcomeOf(lab.work("experiment", {}, { "Alchemy check": 20 }))).toBe("success");
});

test("a 1 fails against a target of 0, as the forecast warns", () => {
  const lab = new Workshop({ ann: { skill: 0, int: 1 } });
  expect(lab.forecast(lab.command("experiment"))).toMatchObject({
    target: { total: 0 },
    chances: { success: 0 },
    warnings: [expect.stringContaining("can't succeed")],
  });
  expect(outcomeOf(lab.work("experiment", {}, { "Alchemy check": 1 }))).toBe("failure");
});

test("work keeps the bonuses, the save and the settings that it began with", () => {
  const lab = new Workshop();
  lab.script({ "Alchemy check": 12, "Disaster check": 13, Duration: [2, 6] });
  const activity = lab.do("experiment");
  lab.send({ type: "character.edit", character: lab.ann, sheet: { skill: 0, saveDevice: 20 } });
  lab.send({ type: "lab.edit", valueCp: 2000 * SP });
  lab.send({ type: "settings.edit", gentleDisasters: true, longestUnit: "round" });
  expect(outcomeOf(lab.finish(activity))).toBe("success");
  expect([lab.open.lab.valueCp, lab.now]).toEqual([1900 * SP, 2 * WEEK]);
});
