import { describe, expect, test } from "vitest";
import { MINUTE } from "../../../../core/text/time.ts";
import type { Script } from "../../support/script.ts";
import { BOTCHED, GP, seen, Workshop } from "./workshop.ts";

const TRULY = { Identify: 20 };
const FALSELY = { Identify: 1, Wisdom: 1 };
const IN_VAIN = { Identify: 1, Wisdom: 20 };

function vial(fields = {}, ann = {}) {
  const lab = new Workshop({ ann });
  const [recipe, decoy] = [lab.recipe(fields), lab.recipe({ name: "Cordial", hidden: true })];
  const lot = lab.sample(recipe, { doses: 2, decoy });
  return { lab, recipe, decoy, lot, belief: () => lab.open.lots[lot]!.nature!.believed };
}

describe("identifying", () => {
  test.each([
    ["equipment", {}, false, 25, 10 * MINUTE],
    ["equipment", {}, true, 25, 10 * MINUTE],
    ["equipment", { exotic: 5 }, false, 30, 10 * MINUTE],
    ["senses", {}, false, 35, 6],
    ["senses", {}, true, 15, 6],
    ["detectPoison", { kind: "poison" }, false, 20, 6],
    ["detectPoison", {}, false, 35, 6],
  ])("by %s, of %j, familiar %s, is DC %i", (method, fields, familiar, dc, seconds) => {
    for (const short of [0, 1]) {
      const { lab, recipe, lot, belief } = vial(fields, { bonus: dc - 10 - short, master: false });
      if (familiar) lab.do("familiarise", { recipe });
      lab.work("identify", { lot, method }, { Wisdom: 5 });
      expect([belief(), lab.now, lab.stock]).toEqual([short ? null : recipe, seconds, ["2 Green vial"]]);
    }
  });

  test("warns when taking 10 falls short, and not of a roll", () => {
    const { lab, lot } = vial({}, { bonus: 14 });
    expect([false, true].map((roll) => lab.odds("identify", { lot, roll }).warnings.length)).toEqual([1, 0]);
  });

  test("at +12 with Wisdom +0 is 40% true, 48% inconclusive and 12% false", () => {
    const { lab, lot } = vial({}, { bonus: 12 });
    const { chances } = lab.odds("identify", { lot, roll: true });
    expect(chances).toEqual({
      success: expect.closeTo(0.4),
      inconclusive: expect.closeTo(0.48),
      false: expect.closeTo(0.12),
    });
  });

  test("is rolled in secret, and the latest answer stands", () => {
    const { lab, recipe, decoy, lot, belief } = vial();
    const answers = [
      [14, 4],
      [14, 5],
      [15, 1],
      [1, 1],
    ].map(([Identify = 0, Wisdom = 0]) => {
      expect(lab.work("identify", { lot, roll: true }, { Identify, Wisdom }).atTable.rolls).toEqual([]);
      return belief();
    });
    expect(answers).toEqual([decoy, decoy, recipe, decoy]);
  });

  test("tells a lie exactly as it tells a truth", () => {
    const [truly, falsely] = [true, false].map((right) => {
      const lab = new Workshop();
      const [named, other] = [lab.recipe({ hidden: true, rarity: "rare" }), lab.recipe({ name: "Other", dc: 31 })];
      const lot = lab.sample(right ? named : other);
      const happened = lab.work("identify", { lot, roll: true }, { Identify: right ? 20 : 1, Wisdom: 1 });
      expect(lab.open.lots[lot]!.nature!.believed).toBe(named);
      return [seen(happened), lab.open, lab.odds("identify", { lot })];
    });
    expect(falsely).toEqual(truly);
  });

  test("by the senses is easier once a dose has been used", () => {
    const { lab, recipe, lot, belief } = vial();
    lab.send({ type: "lot.use", lot }, lab.alice);
    const order = { lot, method: "senses", roll: true };
    expect(lab.odds("identify", order).target?.total).toBe(15);
    expect(lab.work("identify", order, TRULY).rolls[0]).toBe("Identify (DC 15) 1d20+10");
    expect(belief()).toBe(recipe);
  });

  test("needs a laboratory only for its equipment", () => {
    const lab = new Workshop({ lab: { equipped: false } });
    const lot = lab.sample(lab.recipe());
    expect(lab.whyNot("identify", { lot })).toBe("no-laboratory");
    expect(lab.odds("identify", { lot, method: "senses" }).target?.total).toBe(35);
  });
});

const answerTo = (lab: Workshop, lot: string, script: Script): string =>
  lab.work("identify", { lot, roll: true }, script).one("activity.finished").summary;

describe("an answer", () => {
  test.each([
    ["unknown", null, IN_VAIN],
    ["identified", TRULY, IN_VAIN],
    ["identified", TRULY, TRULY],
  ])("leaves an %s sample as it was, after %j and then %j", (_, first, second) => {
    const { lab, lot } = vial();
    if (first) answerTo(lab, lot, first);
    lab.send({ type: "lot.edit", lot, priceCp: 7 });
    const before = structuredClone(lab.lots);
    answerTo(lab, lot, second);
    expect(lab.lots).toEqual(before);
  });

  test("leaves one's own batch as it was if it agrees, and never reprices it", () => {
    const lab = new Workshop();
    const recipe = lab.recipe();
    lab.recipe({ name: "Panacea", priceCp: 30_000 * GP });
    lab.work("craft", { recipe });
    lab.rewrite(recipe, { priceCp: 1 });
    const [before] = structuredClone(lab.lots);
    for (const script of [TRULY, IN_VAIN]) answerTo(lab, before!.id, script);
    expect(lab.lots).toEqual([before]);
    expect(answerTo(lab, before!.id, FALSELY)).toBe("Identified as Panacea.");
    expect(lab.lots[0]!.priceCp).toBe(300 * GP);
  });

  test.each([
    [81, /^Identified as Tonic. It is a false or cursed version. Its user believes/],
    [89, /^Identified as Tonic. It is dangerous. It poisons/],
    [97, /^Identified as Cordial. Warms.$/],
  ])("that is true tells what the batch of mishap %i really does", (Mishap, words) => {
    const lab = new Workshop();
    const recipe = lab.recipe({ effect: "Heals." });
    lab.recipe({ name: "Cordial", effect: "Warms." });
    lab.work("craft", { recipe, roll: true }, { ...BOTCHED, Mishap });
    expect(answerTo(lab, lab.lots[0]!.id, TRULY)).toMatch(words);
    expect(lab.lots[0]!.nature!.remarks.join(" ")).toMatch(words);
  });

  test("names a common poison", () => {
    const { lab, lot } = vial({ kind: "poison" });
    expect(answerTo(lab, lot, TRULY)).toBe("Identified as Tonic.");
  });

  test("gives a rarer poison's effect and terms, but nothing that names it, and counts as true", () => {
    const { lab, recipe, lot } = vial({ kind: "poison", rarity: "uncommon", effect: "Sleep.", dc: 17 });
    const happened = lab.work("identify", { lot, roll: true }, TRULY);
    expect(happened.one("activity.finished").summary).toBe("Identified as a poison of no common sort. Sleep.");
    expect(JSON.stringify(seen(happened))).not.toMatch(new RegExp(`Tonic|${recipe}`));
    const order = { lot, study: lab.create(lab.command("deformulate", { lot })) };
    expect([lab.odds("analyse", order).target?.total, lab.questions]).toEqual([17, []]);
    expect(lab.work("analyse", order, { Analysis: 20 }).rolls).toEqual(["Analysis (DC 17) 1d20+10"]);
  });

  test("about a tasted sample makes them familiar with other doses of the item", () => {
    const { lab, recipe, lot } = vial();
    const other = lab.sample(recipe);
    lab.send({ type: "lot.use", lot });
    for (const each of [lot, other]) answerTo(lab, each, TRULY);
    expect(lab.odds("identify", { lot: other, method: "senses" }).target?.total).toBe(15);
  });
});

describe("a drawn lie", () => {
  function liesAmong(...others: object[]): string[] {
    const lab = new Workshop();
    const recipe = lab.recipe({ exotic: 10 });
    for (const fields of others) lab.recipe(fields);
    const lies = Array.from({ length: 20 }, () => lab.sample(recipe)).map(
      (lot) => lab.secret.rules.truths[lot]!.lie!.name,
    );
    return [...new Set(lies)].sort();
  }

  test("is of the same kind, and among the least exotic", () => {
    expect(liesAmong({ name: "A" }, { name: "B" }, { name: "C", exotic: 5 }, { name: "D", kind: "poison" })).toEqual([
      "A",
      "B",
    ]);
  });

  test("is of another kind sooner than exotic", () => {
    expect(liesAmong({ name: "C", exotic: 5 }, { name: "D", kind: "poison" })).toEqual(["D"]);
  });
});
