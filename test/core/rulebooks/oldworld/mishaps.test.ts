import { describe, expect, test } from "vitest";
import { DAY, MINUTE } from "../../../../core/text/time.ts";
import type { Script } from "../../support/script.ts";
import { AMBER, BOTCHED, outcomes, seen, Workshop } from "./workshop.ts";

/** The item's DC is 20, so a save needs 15. */
function mishap(Mishap: number, script: Script = {}, lab = new Workshop(), fields = {}) {
  const recipe = lab.recipe({ special: [AMBER] });
  lab.recipe({ name: "Cordial" });
  const happened = lab.work("craft", { recipe, roll: true, ...fields }, { ...BOTCHED, Mishap, ...script });
  return { lab, happened, damage: happened.all("damage.taken").map(({ damage }) => damage) };
}

const edges = <Rest extends unknown[]>(...rows: [number, number, ...Rest][]) =>
  rows.flatMap(([from, to, ...rest]) => [from, to].map((total): [number, ...Rest] => [total, ...rest]));

describe("the chance of a mishap", () => {
  function befalls(margin: number, known: boolean, percentile: number): boolean {
    const lab = new Workshop();
    const recipe = lab.recipe({ dc: 11 + margin, rarity: known ? "common" : "rare" });
    if (!known) lab.do("giveSource", { recipe, source: "writing" });
    const script = { Craft: 1, "Mishap chance": percentile, Mishap: 1 };
    return lab.work("craft", { recipe, roll: true }, script).types.includes("oldworld.mishap");
  }

  test.each([
    [4, true, 0],
    [5, true, 25],
    [6, true, 30],
    [4, false, 0],
    [5, false, 50],
    [6, false, 60],
    [11, false, 100],
  ])("missing by %i, recipe known %s, is %i in 100", (margin, known, percent) => {
    if (percent > 0) expect(befalls(margin, known, percent)).toBe(true);
    if (percent < 100) expect(befalls(margin, known, percent + 1)).toBe(false);
  });
});

describe("the mishap table", () => {
  test.each(
    edges(
      [1, 10, "2d6", 5, "Reflex", 1],
      [11, 20, "4d6", 10, "Reflex", 1],
      [21, 30, "8d6", 20, "Reflex", 1],
      [41, 50, "3d6", 10, "Fortitude", 0],
    ),
  )("%i deals %s out to %i feet, halved by %s", (total, dice, feet, save, breakages) => {
    const { lab, happened, damage } = mishap(total, { Damage: 11, [`${save} save`]: 14 });
    expect(happened.atTable.rolls).toEqual([`Damage ${dice}`, `${save} save (DC 15): Ann 1d20`]);
    expect([damage, happened.one("oldworld.mishap").feet, lab.stock]).toEqual([[11], feet, []]);
    expect(lab.questions).toHaveLength(breakages);
    expect(mishap(total, { Damage: 11, [`${save} save`]: 15 }).damage).toEqual([5]);
  });

  test.each([31, 40])("%i poisons, out to 10 feet", (total) => {
    const { lab, happened } = mishap(total, { "Fortitude save": 14 });
    expect([lab.conditions[0]?.name, happened.one("oldworld.mishap").feet]).toEqual([
      expect.stringMatching(/^Poisoned/),
      10,
    ]);
  });

  test.each([51, 60])("%i confuses for 10d6 minutes", (total) => {
    const { lab, happened } = mishap(total, { "Will save": 14, Minutes: 33 });
    expect(happened.rolls).toContain("Minutes 10d6");
    lab.advance(33 * MINUTE - 1);
    expect(lab.conditions[0]?.name).toMatch(/^Confused/);
    lab.advance(1);
    expect(lab.conditions).toEqual([]);
  });

  test.each(edges([61, 70, "temporary damage"], [71, 75, "permanent drain"]))(
    "%i is 1d2 steps of %s",
    (total, harm) => {
      const { lab, happened } = mishap(total, { "Fortitude save": 14, Steps: 2, "Which ability": 6 });
      expect(happened.rolls.slice(-2)).toEqual(["Steps 1d2", "Which ability 1d6"]);
      expect(lab.conditions[0]?.name).toContain(`Charisma: 2 steps of ${harm}`);
    },
  );

  test.each([
    [31, 0],
    [61, 0],
    [71, 1],
    [76, 1],
  ])("%i leaves %i conditions after a day", (total, left) => {
    const { lab } = mishap(total, { "Fortitude save": 1 });
    lab.advance(DAY - 1);
    expect(lab.conditions).toHaveLength(1);
    lab.advance(1);
    expect(lab.conditions).toHaveLength(left);
  });

  test("a condition that the referee ends is gone, and doesn't end again", () => {
    const { lab } = mishap(31, { "Fortitude save": 1 });
    lab.send({ type: "condition.end", character: lab.ann, name: lab.conditions[0]!.name });
    expect([lab.conditions, lab.advance(DAY).all("condition.ended")]).toEqual([[], []]);
  });

  test.each([76, 80])("%i mutates for good, and asks the referee how", (total) => {
    const { lab } = mishap(total, { "Fortitude save": 14 });
    expect([lab.conditions, lab.questions]).toEqual([
      [{ name: "Mutated", until: null }],
      [expect.stringContaining("mutation")],
    ]);
  });

  test.each([31, 40, 51, 60, 61, 70, 71, 75, 76, 80])("%i is resisted by a save, but the batch is lost", (total) => {
    const { lab, happened } = mishap(total, { "Fortitude save": 15, "Will save": 15 });
    expect([lab.conditions, lab.stock, outcomes(happened)]).toEqual([[], [], ["failure"]]);
  });

  test.each([
    [1, "Reflex save (DC 15): Ann 1d20+6"],
    [31, "Fortitude save (DC 15): Ann 1d20+5"],
    [51, "Will save (DC 15): Ann 1d20+7"],
  ])("safety gear adds 4 to the save against %i", (total, roll) => {
    const lab = new Workshop({ ann: { fortitude: 1, reflex: 2, will: 3, safetyGear: true } });
    expect(mishap(total, {}, lab).happened.rolls).toContain(roll);
  });

  test("a blast catches the assistant, who saves without the crafter's gear", () => {
    const lab = new Workshop({ ann: { safetyGear: true } });
    expect(mishap(1, { Damage: 8, "Reflex save": 11 }, lab, { assistant: lab.ben }).damage).toEqual([4, 8]);
  });

  test.each(
    edges<[string | undefined]>([81, 88, "cursed"], [89, 96, "dangerous"], [97, 98, "different"], [99, 100, undefined]),
  )("%i yields a batch whose flaw is %s, and looks just like a success", (total, flaw) => {
    const [bad, sound] = [mishap(total), mishap(total, { Craft: 20 })];
    expect(bad.lab.secret.rules.truths[bad.lab.lots[0]!.id]!.flaw?.kind).toBe(flaw);
    expect(seen(bad.happened)).toEqual(seen(sound.happened));
    expect(bad.lab.open).toEqual(sound.lab.open);
  });

  test("a cursed dose is told to the referee when used, and to the table when revealed", () => {
    const { lab } = mishap(81, {}, new Workshop(), { quantity: 2 });
    const lot = lab.lots[0]!.id;
    const used = lab.send({ type: "lot.use", lot }, lab.alice);
    expect(lab.sentences(used, "referee").join()).toContain("cursed");
    expect(JSON.stringify(seen(used))).not.toContain("cursed");
    expect(lab.sentences(lab.send({ type: "oldworld.reveal", lot })).join()).toContain("cursed");
  });
});

describe("in place of the table", () => {
  test.each([
    [{ mishap: 21 }, "massive explosion"],
    [{ text: "Frogs pour out" }, "Frogs pour out"],
  ])("the referee may settle on %j", (choice, told) => {
    const lab = new Workshop({ settings: { mishapChart: true } });
    const activity = lab.create(lab.command("craft", { recipe: lab.recipe(), roll: true }));
    lab.send({ type: "oldworld.chooseMishap", activity, ...choice });
    lab.script(BOTCHED);
    expect(lab.advance(DAY).one("oldworld.mishap").title).toContain(told);
    expect(lab.secret.rules.mishaps).toEqual({});
  });

  test("the referee's choice holds for a later try", () => {
    const lab = new Workshop();
    const activity = lab.create(lab.command("craft", { recipe: lab.recipe(), roll: true, within: 9 * DAY }));
    lab.send({ type: "oldworld.chooseMishap", activity, text: "Frogs pour out" });
    for (const Craft of [9, 9]) {
      lab.script({ Craft });
      lab.advance(DAY);
    }
    lab.script({ ...BOTCHED, Mishap: 1 });
    expect(lab.advance(DAY).one("oldworld.mishap").title).toBe("Frogs pour out");
    expect(lab.secret.rules.mishaps).toEqual({});
  });
});

describe("the mishap chart", () => {
  const wired = () => new Workshop({ settings: { mishapChart: true } });

  test.each([1, 11, 21, 51, 80, 96].flatMap((total) => [false, true].map((aludel) => ({ total, aludel }))))(
    "is rolled in the table's place, and ruins the batch at $total, aludel $aludel",
    ({ total, aludel }) => {
      const { lab, happened } = mishap(99, { "Mishap chart": total, Ruin: 1 }, wired(), { aludel });
      expect(happened.rolls).toContain("Mishap chart 1d100");
      expect(happened.rolls).not.toContain("Mishap 1d100");
      expect([outcomes(happened), lab.stock]).toEqual([["failure"], []]);
    },
  );

  test.each([
    [{ aludel: true }, 11, ["1 Amber"]],
    [{ aludel: true }, 21, []],
    [{ aludel: false }, 11, []],
  ])("with %j at %i leaves %j, for an aludel makes a broken vessel an ordinary failure", (fields, total, stock) => {
    expect(mishap(99, { "Mishap chart": total, Ruin: 91 }, wired(), fields).lab.stock).toEqual(stock);
  });

  test("adds nothing to the chance of success, and the forecast says so", () => {
    const lab = wired();
    const { chances, facts } = lab.odds("craft", { recipe: lab.recipe(), roll: true });
    expect(chances).toEqual({ success: expect.closeTo(0.55, 9), mishap: expect.closeTo(0.0875, 9) });
    expect(facts.find(({ label }) => label === "A mishap")?.text).toMatch(/^Ruins the batch/);
  });

  test("that the referee rolls on a running batch ruins it, spoils what it used, and leaves no secret behind", () => {
    const lab = new Workshop();
    lab.send({ type: "lot.add", character: lab.ann, name: AMBER.name, units: 100 });
    const order = { recipe: lab.recipe({ special: [AMBER] }), quantity: 3, roll: true, within: 9 * DAY };
    const activity = lab.create(lab.command("craft", order));
    lab.send({ type: "oldworld.chooseMishap", activity, text: "Frogs pour out" });
    lab.script({ "Mishap chart": 1, Spoilage: 1 });
    expect(outcomes(lab.send({ type: "chart.roll", activity }))).toEqual(["failure"]);
    expect([lab.stock, lab.open.activities, lab.secret.rules.mishaps]).toEqual([[`${100 - 3 - 3} Amber`], {}, {}]);
  });

  test("spoils as many units as the whole batch used", () => {
    const lab = wired();
    lab.send({ type: "lot.add", character: lab.ann, name: AMBER.name, units: 100 });
    const order = { recipe: lab.recipe({ special: [{ ...AMBER, units: 2 }] }), quantity: 3, roll: true };
    lab.work("craft", order, { ...BOTCHED, "Mishap chart": 1, Spoilage: 1 });
    expect(lab.stock).toEqual([`${100 - 6 - 6} Amber`]);
  });
});
