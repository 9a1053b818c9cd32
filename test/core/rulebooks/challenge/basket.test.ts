import { describe, expect, test } from "vitest";
import { trimmed } from "../../../../core/rulebooks/challenge/basket.ts";
import { DAY, HOUR } from "../../../../core/text/time.ts";
import { cardsIn, GP, Study } from "./study.ts";

function atBasket(qualities: object, settings: object = {}): Study {
  const lab = new Study({ settings }).at(qualities);
  lab.act("rubedo");
  return lab;
}

describe("the basket", () => {
  test("takes a point of Quantity for each item, over all its lines, and nothing above the Intensity", () => {
    const lab = atBasket({ intensity: 3, quantity: 2 });
    const acid = { item: "acid", units: 1 };
    expect(lab.whyNot("make", { items: [acid, acid, acid] })).toBe("too-little-quantity");
    expect(lab.whyNot("make", { items: [{ item: "potion-of-healing" }] })).toBe("too-little-intensity");
    lab.do("make", { items: [acid, acid] });
    expect(lab.collect().one("lot.added")).toMatchObject({ name: "Acid", units: 2 });
  });

  test("that was picked earlier is trimmed to what can be made now", () => {
    const lab = atBasket({ intensity: 1, quantity: 3 });
    const recipe = lab.recipe({ intensity: 1, knownBy: [lab.ann] });
    const picked = [recipe, "antitoxin", "acid", "ink"].map((item) => ({ item, units: 2 }));
    const kept = () => trimmed(lab.open, lab.open.activities[lab.activity]!, picked);
    expect(kept()).toEqual([picked[0], { item: "acid", units: 1 }]);
    lab.send({ type: "recipe.revoke", recipe, character: lab.ann });
    expect(kept()).toEqual([picked[2], { item: "ink", units: 1 }]);
  });

  test("warns of Quantity that would be lost", () => {
    const lab = atBasket({ quantity: 2 });
    const warningsFor = (...items: object[]) => lab.forecast(lab.command("make", { items })).warnings;
    expect([warningsFor(), warningsFor({ item: "oil" }), warningsFor({ item: "oil", units: 2 })]).toEqual([
      ["2 points of Quantity will be lost, and nothing made."],
      ["1 point of Quantity will be lost."],
      [],
    ]);
  });

  test.each([
    [0, 0, ["With no Quantity, nothing can be made unless this check is passed."]],
    [0, 1, []],
    [1, -1, [expect.stringContaining("no Quantity")]],
  ])("is foreseen by Rubedo at Quantity %i with a modifier of %i", (quantity, change, warnings) => {
    const lab = new Study();
    lab.modifier("assistant", { quantity: change, cost: 1 });
    expect(lab.at({ quantity }).forecast(lab.command("act", { action: "rubedo" })).warnings).toEqual(warnings);
  });

  test("comes after Rubedo, and once", () => {
    const lab = new Study().begin();
    expect(lab.whyNot("make")).toBe("wrong-moment");
    lab.make();
    expect(lab.whyNot("make")).toBe("wrong-moment");
  });

  test("holds the referee's own item only for one who has the formula", () => {
    const lab = atBasket({ intensity: 5, quantity: 1, cost: 1 });
    const recipe = lab.recipe({ knownBy: [lab.ben], note: "Burns under water." });
    expect(lab.whyNot("make", { items: [{ item: recipe }] })).toBe("no-formula");
    lab.send({ type: "recipe.grant", recipe, character: lab.ann });
    expect(lab.make({ [recipe]: 1 }).one("purse.changed").changeCp).toBe(-20 * GP);
    lab.collect();
    expect(lab.lots).toMatchObject([{ name: "Hellfire", priceCp: 200 * GP, note: "Burns under water." }]);
  });
});

describe("the bill", () => {
  test("is nothing at Cost 0", () => {
    expect(atBasket({ intensity: 4, quantity: 1 }).make({ "potion-of-healing": 1 }).types).not.toContain(
      "purse.changed",
    );
  });

  test("is rounded up once, on its total", () => {
    const lab = atBasket({ quantity: 3, cost: 1 });
    const recipe = lab.recipe({ priceCp: 11, intensity: 0, knownBy: [lab.ann] });
    expect(lab.make({ [recipe]: 3 }).one("purse.changed").changeCp).toBe(-4);
  });

  test("is forecast beside the shop's price, with a warning once buying is cheaper", () => {
    const forecastAt = (cost: number) => {
      const lab = atBasket({ intensity: 1, quantity: 2, cost });
      return lab.forecast(lab.command("make", { items: [{ item: "acid", units: 2 }] }));
    };
    expect(forecastAt(11).facts.map(({ text }) => text)).toEqual(["55 gp", "50 gp"]);
    expect([forecastAt(10).warnings, forecastAt(11).warnings]).toEqual([[], [expect.stringContaining("cheaper")]]);
  });

  test("is refused where there may be no debt, but making nothing never is", () => {
    const lab = atBasket({ intensity: 1, quantity: 1, cost: 4 }, { debt: "refuse" });
    lab.send({ type: "purse.adjust", character: lab.ann, changeCp: -lab.purseCp });
    expect(lab.whyNot("make", { items: [{ item: "acid" }] })).toBe("cannot-afford");
    lab.make();
    expect(lab.purseCp).toBe(-4 * GP);
  });
});

describe("the products arrive, and the alchemist is free", () => {
  test.each([
    [2, DAY + 4 * HOUR],
    [4, 3 * DAY],
  ])("when 6 units of %i hours have passed, at eight hours a day", (hoursPerUnit, seconds) => {
    const lab = new Study({ settings: { hoursPerUnit } }).begin();
    lab.act("citrinitas");
    lab.make({ oil: 1 });
    lab.advance(seconds - 1);
    expect([lab.stock, lab.whyNot("begin")]).toEqual([{}, "character-busy"]);
    expect(lab.advance(1).one("activity.finished").outcome).toBe("success");
    expect(lab.stock).toEqual({ Oil: 1 });
  });

  test("at once, if the clock is already past that, though it never plays for them", () => {
    const lab = new Study().at({ quantity: 1 });
    expect(lab.advance(30 * DAY).types).toEqual(["clock.advanced"]);
    lab.make({ oil: 1 });
    expect([lab.stock, lab.open.activities]).toEqual([{ Oil: 1 }, {}]);
  });
});

describe("giving up", () => {
  const giveUp = (lab: Study) => lab.send({ type: "activity.interrupt", activity: lab.activity }, lab.alice);

  test("forces Rubedo with nothing made: the Cost is paid and Volatility is rolled down", () => {
    const lab = new Study().at({ intensity: 4, quantity: 2, volatility: 2, cost: 3 });
    const happened = giveUp(lab);
    expect(happened.rolls[0]).toBe("Rubedo (DC 21) 1d20+5");
    expect(cardsIn(happened)).toEqual(["Minor Explosion", "Toxic Gases"]);
    expect(lab.finish(lab.activity).one("activity.finished").outcome).toBe("interrupted");
    expect([lab.purseCp, lab.stock]).toEqual([997 * GP, {}]);
  });

  test.each([
    [1, 3],
    [0, 2],
  ])("spends a passed Rubedo on Volatility first, then Cost: at Volatility %i it pays %i gp", (volatility, gold) => {
    const lab = new Study().at({ volatility, cost: 3 });
    lab.script({ Rubedo: 20 });
    const happened = giveUp(lab);
    expect([cardsIn(happened), happened.one("purse.changed").changeCp]).toEqual([[], -gold * GP]);
  });

  test("doesn't dodge the toll of a failed Albedo, or its Fate", () => {
    const lab = new Study().begin();
    lab.act("albedo", { Albedo: 1 });
    lab.script({ Fate: 8, Rubedo: 1 });
    expect(giveUp(lab).one("purse.changed").changeCp).toBe(-6 * GP);
  });

  test("says first what is lost, and the bill with the modifiers and a failed Albedo's toll", () => {
    const lab = new Study();
    lab.begin({ materials: [lab.modifier("material", { intensity: 1, cost: 1 }, "Ash")] });
    lab.at({ intensity: 2, quantity: 2, volatility: 1 }).act("albedo", { Albedo: 1 });
    lab.send({ type: "purse.adjust", character: lab.ann, changeCp: -lab.purseCp });
    const { facts, warnings } = lab.forecast({ type: "activity.interrupt", activity: lab.activity });
    expect(warnings).toEqual([
      "Nothing is made, so Intensity 3, Quantity 2 and Ash are lost. Research points are kept.",
      "This puts Ann in debt.",
    ]);
    expect(facts[0]!.text).toBe("5 gp for Cost 5, before this action's Fate roll and Rubedo");
    lab.script({ Rubedo: 1 });
    expect(giveUp(lab).one("purse.changed").changeCp).toBe(-5 * GP);
  });

  test("at the basket rolls no second Rubedo", () => {
    expect(giveUp(atBasket({})).rolls).toEqual([]);
  });

  test("frees the alchemist no sooner than the Time spent", () => {
    const lab = new Study().begin();
    lab.script({ Time: 3, Rubedo: 1 });
    giveUp(lab);
    expect(lab.refusal({ type: "activity.interrupt", activity: lab.activity }).code).toBe("wrong-moment");
    expect(lab.open.activities[lab.activity]).toMatchObject({ supervised: true, dueAt: DAY });
  });
});
