import { describe, expect, test } from "vitest";
import { startsWork } from "../../../../core/engine/command.ts";
import { oldworld } from "../../../../core/rulebooks/oldworld/index.ts";
import { DAY } from "../../../../core/text/time.ts";
import type { Script } from "../../support/script.ts";
import { AMBER, BOTCHED, GP, outcomes, seen, Workshop } from "./workshop.ts";

const TRUE = { Identify: 20 };
const FALSE = { Identify: 1, Wisdom: 1 };
const PASSES = { Analysis: 20, Craft: 20, Learn: 20 };
const PEARL = { name: "Pearl", units: 1, priceCp: 10 * GP };

/** Ann, at +20, studies three doses of a DC 25 item. */
function studying(identification: Script | null = TRUE, fields = {}) {
  const lab = new Workshop({ ann: { bonus: 20 } });
  const recipe = lab.recipe({ rarity: "rare", dc: 25, special: [AMBER], ...fields });
  const decoy = lab.recipe({ name: "Cordial", rarity: "rare", dc: 25, special: [PEARL] });
  const lot = lab.sample(recipe, { doses: 3 });
  if (identification) lab.work("identify", { lot, roll: true }, identification);
  const study = lab.create(lab.command("deformulate", { lot }));
  const take = (verb: string, script: Script = {}, more = {}) =>
    lab.work(verb, { study, ...(verb === "analyse" && { lot }), ...more }, { ...PASSES, ...script });
  return { lab, recipe, decoy, lot, study, take, notes: () => lab.open.rules.studies[study]! };
}

describe("deformulation", () => {
  test("is for masters, and goes in order", () => {
    const { lab, lot, study } = studying();
    expect(["attempt", "review", "learn"].map((verb) => lab.whyNot(verb, { study }))).toEqual(
      Array(3).fill("wrong-step"),
    );
    lab.edit({ master: false });
    expect([lab.whyNot("deformulate", { lot }), lab.whyNot("analyse", { study, lot })]).toEqual(
      Array(2).fill("not-a-master"),
    );
  });

  test("analyses an attempt that came out as a different item against that item's DC", () => {
    const { lab, decoy, take } = studying();
    lab.rewrite(decoy, { dc: 12 });
    take("analyse");
    take("attempt", { ...BOTCHED, Mishap: 97 });
    expect(take("review").rolls).toEqual(Array(2).fill("Analysis (DC 12) 1d20+20"));
  });

  test("warns before another lot takes the sample's place", () => {
    const { lab, decoy, lot, study } = studying();
    expect(lab.odds("analyse", { study, lot }).warnings).toEqual([]);
    expect(lab.odds("analyse", { study, lot: lab.sample(decoy) }).warnings[0]).toContain("takes the sample's place");
  });

  test("ends with the recipe known, every roll having been secret", () => {
    const { lab, recipe, take } = studying();
    const from = lab.now;
    const happened = lab.during(() => ["analyse", "attempt", "review", "learn"].map((verb) => take(verb)));
    const analyses = Array(2).fill("Analysis (DC 25) 1d20+20");
    expect(happened.rolls).toEqual([...analyses, "Craft (DC 30) 1d20+20", ...analyses, "Learn (DC 25) 1d20+20"]);
    expect([happened.atTable.rolls, lab.now - from, lab.spentGp, lab.stock]).toEqual([
      [],
      6 * DAY,
      90,
      ["2 Green vial"],
    ]);
    expect([lab.knows(recipe), lab.open.rules.studies, lab.secret.rules.studies]).toEqual([true, {}, {}]);
  });

  test.each([
    [9, 1],
    [19, 1],
    [20, 2],
    [29, 2],
    [30, 3],
  ])("at DC %i takes %i analysis checks, and one dose", (dc, checks) => {
    const { lab, take } = studying(TRUE, { dc });
    const from = lab.now;
    expect([take("analyse").rolls.length, lab.now - from, lab.stock]).toEqual([checks, checks * DAY, ["2 Green vial"]]);
  });

  test.each([
    ["suitable", 20],
    ["unsuitable", 15],
    ["none", 10],
  ])("with a test subject that is %s analyses at +%i", (subject, bonus) => {
    expect(studying(TRUE, { testSubject: true }).take("analyse", {}, { subject }).rolls[0]).toBe(
      `Analysis (DC 25) 1d20+${bonus}`,
    );
  });

  test.each([
    ["skipped", null, 10],
    ["inconclusive", { Identify: 1, Wisdom: 20 }, 10],
    ["false", FALSE, 20],
  ])("after identification (%s) is at -10 throughout, until Learn gives the truth", (_, script, shown) => {
    const { lab, recipe, decoy, lot, study, take } = studying(script);
    expect(lab.odds("analyse", { study, lot }).target?.factors.reduce((sum, { bonus }) => sum + bonus, 0)).toBe(shown);
    const rolls = ["analyse", "attempt", "review", "learn"].flatMap((verb) => take(verb).rolls);
    expect(rolls.map((roll) => roll.split(" ").at(-1))).toEqual(Array(6).fill("1d20+10"));
    expect([lab.knows(recipe), lab.knows(decoy), lab.open.lots[lot]!.nature!.believed]).toEqual([true, false, recipe]);
  });

  test.each([
    [5, 35],
    [4, 30],
  ])("at DC 25, with a failure in each analysis and %i for Wisdom, is DC 35 twice", (Wisdom, shown) => {
    const { lab, study, take } = studying();
    take("analyse", { Analysis: [5, 4], Wisdom });
    expect(lab.odds("attempt", { study }).target?.total).toBe(shown);
    expect(take("attempt").rolls).toEqual(["Craft (DC 35) 1d20+20"]);
    take("review", { Analysis: [4, 5], Wisdom });
    expect(take("learn").rolls).toEqual(["Learn (DC 35) 1d20+20"]);
  });

  test("gives a false finding just as it would give the decoy's true one", () => {
    const { take, notes } = studying();
    expect(outcomes(take("analyse", { Analysis: 1, Wisdom: 4 }))).toEqual(["success"]);
    expect(notes().analysis!.flatMap(({ goods }) => goods)).toEqual([PEARL]);
    const [mistaken, sound] = [studying(FALSE), studying(null)];
    sound.lab.send({ type: "oldworld.alter", lot: sound.lot, recipe: sound.decoy });
    sound.lab.work("identify", { lot: sound.lot, roll: true }, TRUE);
    const told = [mistaken.take("analyse", { Analysis: 1, Wisdom: 1 }), sound.take("analyse")].map((happened) =>
      JSON.stringify(seen(happened)).replace(/"(activity|study|id)":"[^"]*"/g, ""),
    );
    expect(told[0]).toBe(told[1]);
  });

  test("reveals ingredients in proportion to the checks passed", () => {
    const { take, notes } = studying(TRUE, { special: [AMBER, PEARL] });
    take("analyse", { Analysis: [20, 1], Wisdom: 20 });
    expect(notes().analysis!.map(({ goods }) => goods)).toEqual([[AMBER], []]);
  });

  test("ruins everything at a failed attempt, and doubles the chance of a mishap", () => {
    const { lab, study, take } = studying();
    take("analyse");
    const { rolls } = take("attempt", { Craft: 5, "Mishap chance": 51, Ruin: 100 });
    expect([rolls[1], lab.stock]).toEqual(["Mishap chance (50 or under) 1d100", ["2 Green vial"]]);
    expect(lab.whyNot("review", { study })).toBe("wrong-step");
  });

  test("finds out a cursed attempt in step four, and may go on regardless", () => {
    const { take } = studying();
    take("analyse");
    take("attempt", { Craft: 1, "Mishap chance": 1, Mishap: 81 });
    expect(take("review").one("activity.finished").summary).toContain("cursed");
    expect(outcomes(take("learn"))).toEqual(["success"]);
  });

  test.each([
    [{}, "It is sound. Heals."],
    [{ ...BOTCHED, Mishap: 89 }, "It is dangerous. It poisons its user."],
    [{ ...BOTCHED, Mishap: 97 }, "It is a different substance, though a similar one. Warms."],
  ])("tells in step four what the batch does, after %j", (script, words) => {
    const { lab, decoy, take } = studying(TRUE, { effect: "Heals." });
    lab.rewrite(decoy, { effect: "Warms." });
    take("analyse");
    take("attempt", script);
    expect(take("review").one("activity.finished").summary).toBe(words);
  });

  test("teaches nothing if the product is used early", () => {
    const { lab, recipe, study, take, notes } = studying();
    take("analyse");
    take("attempt");
    lab.send({ type: "lot.use", lot: notes().product }, lab.alice);
    expect([lab.whyNot("review", { study }), lab.whyNot("learn", { study })]).toEqual(["wrong-step", "wrong-step"]);
    expect([lab.whyNot("craft", { recipe }), take("attempt").rolls]).toEqual([
      "recipe-unknown",
      ["Craft (DC 30) 1d20+20"],
    ]);
  });
});

describe("a study on terms below the true ones", () => {
  const DEAR = { level: 5, dc: 30, priceCp: 6000 * GP };

  test.each([
    ["skipped", null],
    ["false", FALSE],
  ])("after a %s identification asks the referee, whose answer sets the cost and the time", (_, script) => {
    const { lab, take } = studying(script, { ...DEAR, special: [] });
    expect(lab.decisions.map(({ suggestion }) => suggestion)).toMatchObject([DEAR]);
    lab.send(lab.decisions[0]!.suggestion);
    const from = lab.now;
    for (const verb of ["analyse", "attempt"]) take(verb);
    expect([lab.spentGp, lab.now - from]).toEqual([2000, (3 + 6) * DAY]);
  });

  test.each([
    ["true", TRUE, 0],
    ["false", FALSE, 1],
  ])("is asked afresh after a later identification that is %s", (_, script, asked) => {
    const { lab, lot } = studying(null, DEAR);
    const [stale] = lab.decisions;
    lab.work("identify", { lot, roll: true }, script);
    expect(lab.decisions).toHaveLength(asked);
    expect(lab.decisions).not.toContainEqual(stale);
  });

  test("is no worry after a true identification", () => {
    expect(studying(TRUE, DEAR).lab.questions).toEqual([]);
  });

  test("asks too when a dearer sample takes the place of the first", () => {
    const { lab, take } = studying();
    take("analyse", {}, { lot: lab.sample(lab.recipe({ name: "Panacea", ...DEAR })) });
    expect(lab.questions).toEqual([expect.stringContaining("really Panacea")]);
  });

  test.each([
    [5, true],
    [6, false],
  ])("of level %i can be learnt at 5 ranks: %s", (level, learnt) => {
    const { lab, recipe, take } = studying(null, { level });
    for (const verb of ["analyse", "attempt", "review", "learn"]) take(verb);
    expect(lab.knows(recipe)).toBe(learnt);
  });

  test("doesn't make a dear item of a cheap copy", () => {
    const { lab, take, notes } = studying(null, { priceCp: 30_000 * GP });
    for (const verb of ["analyse", "attempt"]) take(verb);
    lab.work("identify", { lot: notes().product });
    expect(lab.lots.at(-1)!.priceCp).toBe(100 * GP);
  });
});

test("a change of truth reaches the dose that is being analysed", () => {
  const { lab, decoy, lot, study } = studying();
  lab.do("analyse", { study, lot });
  lab.send({ type: "oldworld.alter", lot, recipe: decoy });
  lab.advance(2 * DAY);
  expect(lab.secret.rules.studies[study]!.truth.recipe.id).toBe(decoy);
});

test("no other lot is proposed for analysis once the sample is gone", () => {
  const { lab, decoy, lot, study } = studying();
  lab.sample(decoy);
  lab.send({ type: "lot.discard", lot });
  const offers = lab.offers(lab.alice).filter(({ command }) => command.type === "oldworld.analyse");
  expect(offers.map(({ command }) => [command.study, command.lot])).toEqual([[study, undefined]]);
});

test("every form that starts work asks which lot or research it is for", () => {
  const unasked = oldworld.commands
    .filter(startsWork)
    .flatMap((kind) =>
      Object.entries(kind.fields(oldworld)).flatMap(([key, { prompt }]) =>
        prompt || key === "character" ? [] : `${kind.type} ${key}`,
      ),
    );
  expect(unasked).toEqual([]);
});

describe("repeating", () => {
  test.each([
    [["attempt", "review", "learn"], 35, 30],
    [["analyse", "attempt", "review", "learn"], 30, 25],
  ])("%j after a failed Learn is at DC %i and %i", (verbs, craft, learn) => {
    const { lab, study, take } = studying();
    for (const verb of ["analyse", "attempt", "review", "learn"]) take(verb, { Analysis: [1, 20], Learn: 1 });
    expect(lab.whyNot("learn", { study })).toBe("wrong-step");
    const rolls = verbs.flatMap((verb) => take(verb).rolls).filter((roll) => !roll.startsWith("Analysis"));
    expect(rolls).toEqual([`Craft (DC ${craft}) 1d20+20`, `Learn (DC ${learn}) 1d20+20`]);
  });

  test("the identification lifts the penalty", () => {
    const { lab, lot, take } = studying(FALSE);
    lab.work("identify", { lot });
    expect(take("analyse").rolls[0]).toBe("Analysis (DC 25) 1d20+20");
  });

  test.each([null, FALSE])("on the only dose of a sample that is better identified keeps that belief", (script) => {
    const { lab, recipe, take, notes } = studying(script);
    const lot = lab.sample(recipe);
    lab.work("identify", { lot });
    expect([take("analyse", {}, { lot }).rolls[0], notes().believed]).toEqual(["Analysis (DC 25) 1d20+20", recipe]);
  });

  test("an analysis unasked stops when the doses run out", () => {
    const { lab, take } = studying();
    const happened = take("analyse", { Analysis: 1, Wisdom: 20 }, { within: 30 * DAY });
    expect([outcomes(happened).length, happened.all("oldworld.stopped").length, lab.stock]).toEqual([3, 1, []]);
  });
});
