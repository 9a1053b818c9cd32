import { describe, expect, test } from "vitest";
import { WEEK } from "../../../../core/text/time.ts";
import { AMBER, outcomes, Workshop } from "./workshop.ts";

function project(fields = {}, ann = {}) {
  const lab = new Workshop({ ann });
  const recipe = lab.recipe({ rarity: "rare", dc: 18, ...fields });
  const study = lab.create(lab.command("reconstruct", { recipe }), lab.alice);
  return { lab, recipe, study };
}

describe("reconstruction", () => {
  test.each([
    [3, 18, 15, 900],
    [5, 26, 21, 2500],
    [0, 10, 15, 25],
  ])("of a level %i, DC %i item is DC %i and %i gp a week", (level, dc, target, gp) => {
    const { lab, study } = project({ level, dc });
    expect(lab.odds("research", { study }).target?.total).toBe(target);
    expect(lab.work("research", { study }, { "Research check": target - 11 }).rolls).toHaveLength(1);
    expect([lab.now, lab.spentGp]).toEqual([WEEK, gp]);
    expect(lab.work("research", { study }, { "Research check": target - 10 }).rolls[1]).toBe("Learning curve 1d10");
  });

  test("counts only the weeks that reach their check", () => {
    const { lab, study } = project({}, { bonus: -2 });
    lab.send({ type: "activity.interrupt", activity: lab.create(lab.command("research", { study })) });
    lab.work("research", { study }, { "Research check": 1 });
    expect([lab.whyNot("research", { study }), lab.spentGp]).toEqual(["intractable", 1800]);
  });

  test("is for masters, and for what they don't know", () => {
    const { lab, recipe } = project();
    expect(lab.whyNot("reconstruct", { recipe })).toBe("study-exists");
    expect(lab.whyNot("reconstruct", { recipe: lab.recipe({ name: "Taper" }) })).toBe("recipe-known");
    expect(lab.whyNot("reconstruct", { recipe, character: lab.ben })).toBe("not-a-master");
  });

  test("is refused above their ranks, before anything is paid", () => {
    const { lab, study } = project();
    const recipe = lab.recipe({ name: "Panacea", rarity: "rare", level: 6 });
    expect(lab.whyNot("reconstruct", { recipe })).toBe("level-too-high");
    lab.edit({ ranks: 2 });
    expect(lab.whyNot("research", { study })).toBe("level-too-high");
  });

  test("goes ahead without a lead, and asks the referee", () => {
    const { lab } = project();
    expect(lab.questions).toEqual([expect.stringContaining("Ann has begun to reconstruct Tonic")]);
    expect(lab.sentences(lab.send(lab.decisions[0]!.suggestion)).join()).toContain("first-hand account");
  });

  test.each(["giveSource", "familiarise", "reconstruct"])("asks nothing after the referee's own %s", (verb) => {
    const lab = new Workshop();
    const recipe = lab.recipe({ rarity: "rare" });
    lab.do(verb, { recipe });
    if (verb !== "reconstruct") lab.send(lab.command("reconstruct", { recipe }), lab.alice);
    expect(lab.questions).toEqual([]);
  });

  test("has no more checks for being given up and begun again", () => {
    const { lab, recipe, study } = project({ level: 1 }, { bonus: 0 });
    lab.work("research", { study, within: 2 * WEEK }, { "Research check": 1 });
    lab.do("abandon", { study });
    const again = { study: lab.create(lab.command("reconstruct", { recipe })), within: 9 * WEEK };
    expect(outcomes(lab.work("research", again, { "Research check": 1 }))).toHaveLength(1);
    expect(lab.whyNot("research", again)).toBe("intractable");
  });

  test("drops the weeks that a plan no longer needs, and promises no count of successes before the first", () => {
    const { lab, study } = project();
    const weeks = { type: "plan.add", character: lab.ann, work: { type: "oldworld.research", study }, times: 5 };
    expect(lab.forecast(weeks).means).not.toHaveProperty("successes");
    lab.send(weeks);
    lab.script({ "Research check": 20, "Learning curve": 3 });
    const month = lab.advance(5 * WEEK);
    expect(outcomes(month)).toEqual(["failure", "success"]);
    expect(lab.sentences(month).join()).toMatch(
      /Ann makes headway at researching.*no longer needs to research Tonic for a week/,
    );
    expect([month.all("plan.waiting").length, month.all("plan.ended").length]).toEqual([0, 1]);
  });

  test("finds a component for each face that comes again, and then joins deformulation at step three", () => {
    const { lab, recipe, study } = project({ special: [AMBER], conditions: ["Moonlight"] });
    const weeks = (faces: number[]) =>
      lab.work("research", { study, within: 9 * WEEK }, { "Research check": 20, "Learning curve": faces });
    expect(outcomes(weeks([3, 7, 3]))).toEqual(["failure", "failure", "success"]);
    expect(JSON.stringify(lab.open)).toContain("Amber");
    expect(JSON.stringify(lab.open)).not.toContain("Moonlight");
    expect(lab.whyNot("attempt", { study })).toBe("wrong-step");
    expect(weeks([7]).one("activity.finished").summary).toContain("Moonlight");
    expect(lab.whyNot("research", { study })).toBe("wrong-step");
    const rolls = ["attempt", "review", "learn"].flatMap(
      (verb) => lab.work(verb, { study }, { Craft: 13, Analysis: 8, Learn: 8 }).rolls,
    );
    expect(rolls).toEqual(["Craft (DC 23) 1d20+10", "Analysis (DC 18) 1d20+10", "Learn (DC 18) 1d20+10"]);
    expect(lab.knows(recipe)).toBe(true);
  });

  test.each([
    [{ bonus: 4, equipmentBonus: 2 }, 5],
    [{ bonus: -5 }, 1],
  ])("with %j allows %i checks, and more from the referee or a new rank", (ann, allowed) => {
    const { lab, study } = project({ level: 1 }, ann);
    const checks = () => outcomes(lab.work("research", { study, within: 20 * WEEK }, { "Research check": 1 })).length;
    expect([checks(), lab.whyNot("research", { study })]).toEqual([allowed, "intractable"]);
    lab.edit({ ranks: 6 });
    expect(checks()).toBe(allowed);
    lab.do("adjust", { study, extraAttempts: 2 });
    expect(checks()).toBe(2);
  });
});

test.each([
  [{}, "1d20"],
  [{ die: 100 }, "1d100"],
])("an invention that the referee sets with %j rolls %s", (fields, dice) => {
  const lab = new Workshop();
  const invention = lab.command("invent", { recipe: lab.recipe({ rarity: "unique", hidden: true }), ...fields });
  expect(lab.refusal(invention, lab.alice).code).toMatch(/referee/);
  const study = lab.create(invention);
  expect(lab.work("research", { study }, { "Research check": 20 }).rolls[1]).toBe(`Learning curve ${dice}`);
});
