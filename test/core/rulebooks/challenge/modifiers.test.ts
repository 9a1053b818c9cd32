import { expect, test } from "vitest";
import { gauges, Study } from "./study.ts";

function ending(lab: Study, fields: object = {}) {
  lab.begin(fields).act("rubedo");
  const { qualities } = lab;
  lab.make();
  lab.collect();
  return qualities;
}

test("modifiers wait for Rubedo, and are summed before anything is held at 0", () => {
  const lab = new Study();
  lab.modifier("laboratory", { cost: -3, volatility: -2, intensity: 1 });
  lab.modifier("assistant", { cost: 2, quantity: 2 });
  expect(lab.at({ cost: 2, volatility: 1 }).qualities).toMatchObject(gauges({ cost: 2, volatility: 1 }));
  lab.act("rubedo");
  expect(lab.qualities).toMatchObject(gauges({ intensity: 1, quantity: 2, cost: 1 }));
});

test("an alchemist has their own and everyone's, in every challenge", () => {
  const lab = new Study();
  lab.modifier("formula", { quantity: 1 });
  lab.modifier("laboratory", { quantity: 2, character: undefined });
  lab.modifier("assistant", { quantity: 4, character: lab.ben });
  expect([ending(lab).quantity, ending(lab).quantity]).toEqual([3, 3]);
});

test("a rare material counts only when it is chosen, and is then used up", () => {
  const lab = new Study();
  const materials = [lab.modifier("material", { intensity: 2 })];
  expect([ending(lab).intensity, ending(lab, { materials }).intensity]).toEqual([0, 2]);
  expect(lab.whyNot("begin", { materials })).toBe("unknown-modifier");
});

test("another's rare material can't be chosen", () => {
  const lab = new Study();
  const materials = [lab.modifier("material", { intensity: 2, character: lab.ben })];
  expect(lab.whyNot("begin", { materials })).toBe("unknown-modifier");
});

test("a challenge keeps the modifiers that it began with", () => {
  const lab = new Study();
  const modifier = lab.modifier("assistant", { quantity: 1 });
  lab.begin();
  lab.send({ type: "challenge.removeModifier", modifier });
  lab.modifier("assistant", { quantity: 4 });
  lab.make({ oil: 1 });
  expect(lab.qualities.quantity).toBe(0);
  lab.collect();
  expect(ending(lab).quantity).toBe(4);
});

test("only the referee defines one, which must do something, and never lowers Intensity", () => {
  const lab = new Study();
  const adding = (changes: object) => lab.command("addModifier", { name: "Pip", source: "assistant", ...changes });
  expect(lab.refusal(adding({ cost: -1 }), lab.alice).code).toBe("referee-only");
  expect([lab.refusal(adding({})).code, lab.refusal(adding({ intensity: -1 })).code]).toEqual([
    "malformed",
    "malformed",
  ]);
});
