import { expect, test } from "vitest";
import { SP, Workshop, wordsOn } from "./workshop.ts";

test("materials come from the character's own stores first, and the rest is bought", () => {
  const lab = new Workshop();
  lab.do("grant", { substance: "iron", units: 2 });
  lab.do("grant", { substance: "iron", units: 1 });
  const others = [
    lab.do("grant", { substance: "tin", units: 9 }),
    lab.do("grant", { substance: "iron", units: 9, character: lab.ben }),
  ];
  const order = { substance: "iron", units: 10 };
  expect(lab.forecast(lab.command("experiment", order)).means.costCp).toBe(70 * SP);
  lab.do("experiment", order);
  expect([lab.purseCp, Object.keys(lab.open.lots)]).toEqual([930 * SP, others]);
});

test("a larger lot gives only what is needed", () => {
  const lab = new Workshop();
  lab.do("buy", { substance: "salt", units: 20 });
  lab.do("experiment", { units: 7 });
  expect([lab.purseCp, lab.lots[0]!.units]).toEqual([990 * SP, 13]);
});

test("a treated lot is used only when it is named", () => {
  const lab = new Workshop();
  const lot = lab.product({ Result: 17 });
  lab.do("experiment", { substance: "salt" });
  expect(lab.lots).toEqual([lot]);
});

test("the forecast warns of debt; where debt is refused, the work is too, and consumes nothing", () => {
  const lab = new Workshop();
  const order = { substance: "gold", units: 12 };
  lab.do("grant", { substance: "gold", units: 1 });
  expect(lab.forecast(lab.command("experiment", order)).warnings).toEqual([expect.stringContaining("debt")]);
  lab.send({ type: "settings.edit", debt: "refuse" });
  expect(lab.whyNot("experiment", order)).toBe("cannot-afford");
  expect([lab.purseCp, lab.lots.length]).toEqual([1000 * SP, 1]);
  lab.do("experiment", { ...order, units: 11 });
  expect(lab.purseCp).toBe(0);
});

test.each([
  ["mercury", "quicksilver"],
  ["graphite", "plumbago"],
])("%s is another name for %s", (substance, name) => {
  expect(new Workshop().product({}, { substance }).name).toBe(name);
});

test("Unobtanium can't be bought, but a lot of it can be a base", () => {
  const lab = new Workshop();
  const order = { substance: "unobtanium", units: 1 };
  expect([lab.whyNot("buy", order), lab.whyNot("experiment", order)]).toEqual(["not-for-sale", "not-for-sale"]);
  const lot = lab.do("grant", order);
  expect(lab.product({ Result: 20, Transmutation: [1, 2] }, { lot, units: 1 }).name).toBe("platinum");
});

test("a base is a substance on the chart, and there is enough of it", () => {
  const lab = new Workshop();
  const rope = lab.create({ type: "lot.add", character: lab.ann, name: "rope" });
  const lot = lab.do("grant", { substance: "tin", units: 3 });
  expect(lab.whyNot("experiment", { lot: rope, units: 1 })).toBe("not-a-substance");
  expect(lab.whyNot("experiment", { lot, units: 4 })).toBe("too-few-units");
  expect(lab.whyNot("experiment", { lot, units: 1, substance: "lead" })).toBe("wrong-substance");
});

test.each([
  ["substance", { substance: "cheese" }],
  ["substance", { substance: undefined }],
  ["units", { units: 0 }],
  ["units", { units: 2.5 }],
  ["extraWeeks", { extraWeeks: -1 }],
])("a bad %s is named", (field, mistake) => {
  const lab = new Workshop();
  expect(lab.refusal(lab.command("experiment", mistake))).toMatchObject({ ground: "malformed", field });
});

test.each([
  ["clay", 3, "3"],
  ["salt", 3, "3"],
  ["useless slug", 3, "3"],
  ["silver", 30, "1"],
  ["gold", 25, "0.25"],
])("%s: %d units weigh %s lb", (substance, units, pounds) => {
  const lab = new Workshop();
  const lot = lab.open.lots[lab.do("grant", { substance, units })]!;
  expect(lab.book.describeNature(lot, lot.nature!)).toEqual([`Weighs ${pounds} lb.`]);
});

test("the referee can alter a lot, and a property that is kept still fades", () => {
  const lab = new Workshop();
  const lot = lab.product({ Result: 13, Glow: 1 });
  lab.send({ type: "opera.alter", lot: lot.id, substance: "tin", properties: [wordsOn(lot), "It hums."] });
  lab.advance(600);
  expect([lab.lots[0]!.nature!.substance, wordsOn(lab.lots[0]!)]).toEqual([10, "It hums."]);
});

test("gifts from nowhere and edits of the rules' things are the referee's alone", () => {
  const lab = new Workshop();
  const [opus, [apprentice], lot] = [lab.learn(), lab.hire("Pip"), lab.do("buy", { substance: "tin", units: 1 })];
  for (const command of [
    lab.command("grant", { substance: "gold", units: 1 }),
    lab.command("handOut"),
    lab.command("rate", { opus, rating: 6 }),
    lab.command("editApprentice", { apprentice, name: "Pip", loyalty: 12, saveBreath: 1 }),
    lab.command("desert", { apprentice }),
    { type: "opera.alter", lot, substance: "gold", properties: [] },
  ]) {
    expect(lab.refusal(command, lab.alice).code, command.type).toBe("referee-only");
  }
});

test("a lot altered into another substance takes that one's price, and otherwise keeps its own", () => {
  const lab = new Workshop();
  const lot = lab.do("grant", { substance: "lead", units: 10 });
  lab.send({ type: "lot.edit", lot, priceCp: 40 * SP });
  lab.send({ type: "opera.alter", lot, substance: "lead", properties: ["It hums."] });
  expect(lab.open.lots[lot]?.priceCp).toBe(40 * SP);
  lab.send({ type: "opera.alter", lot, substance: "gold", properties: [] });
  expect(lab.open.lots[lot]).toMatchObject({ name: "gold", priceCp: 100 * SP });
});
