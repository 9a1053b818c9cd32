import { describe, expect, test } from "vitest";
import { MINUTE } from "../../../../core/text/time.ts";
import { seen, Workshop } from "./workshop.ts";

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
    expect(answers).toEqual([decoy, null, recipe, decoy]);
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
    lab.work("identify", { lot, method: "senses" });
    expect(belief()).toBe(recipe);
  });

  test("needs a laboratory only for its equipment", () => {
    const lab = new Workshop({ lab: { equipped: false } });
    const lot = lab.sample(lab.recipe());
    expect(lab.whyNot("identify", { lot })).toBe("no-laboratory");
    expect(lab.odds("identify", { lot, method: "senses" }).target?.total).toBe(35);
  });
});
