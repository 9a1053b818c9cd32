import { describe, expect, test } from "vitest";
import { AMBER, BOTCHED, GP, Workshop } from "./workshop.ts";

/** Ann learns Tonic from a book, by making three bad doses. */
function badBatch(Mishap: number, lab = new Workshop({ ben: { ranks: 5, bonus: 10 } }), script = {}) {
  const recipe = lab.recipe({ rarity: "rare", effect: "Heals.", special: [AMBER] });
  lab.do("giveSource", { recipe, source: "writing" });
  lab.work("craft", { recipe, quantity: 3 }, { ...BOTCHED, Mishap, ...script });
  const flaws = () => lab.lots.map(({ id }) => lab.secret.rules.truths[id]!.flaw);
  return { lab, recipe, lot: lab.lots[0]!.id, flaws, suggestion: lab.decisions[0]!.suggestion };
}

describe("using a flawed dose suggests what would be noticed", () => {
  test.each([
    [{ flaw: "cursed", flawNote: "A delusion" }, "As far as Ann can tell, it works."],
    [{ flaw: "dangerous", flawNote: "Arsenic" }, "Ann suddenly feels unwell."],
    [{ flaw: "different", flawNote: "It is Cordial" }, "Something happens, but Ann can't tell what."],
    [{}, "Something happens, but Ann can't tell what."],
  ])("of a sample with %j", (flaw, text) => {
    const lab = new Workshop();
    lab.send({ type: "lot.use", lot: lab.sample(lab.recipe(), flaw) }, lab.alice);
    expect(lab.decisions.map(({ suggestion }) => suggestion)).toMatchObject([{ type: "announce", text }]);
  });

  test("of a batch that came out as another item", () => {
    const lab = new Workshop();
    lab.recipe({ name: "Cordial", effect: "Warms." });
    lab.send({ type: "lot.use", lot: badBatch(97, lab).lot });
    expect(lab.decisions.at(-1)).toMatchObject({
      question: expect.stringContaining("Cordial"),
      suggestion: { text: "Warms." },
    });
  });
});

describe("the referee's words for a flaw", () => {
  test("are the suggested ones until they answer", () => {
    expect(badBatch(89).flaws()).toMatchObject([{ note: "It poisons its user." }]);
  });

  test.each(["the decision", "a change of truth"])("reach given doses and later batches, by %s", (way) => {
    const { lab, recipe, lot, flaws, suggestion } = badBatch(81);
    lab.send({ type: "lot.give", lot, to: lab.ben, units: 1 });
    lab.work("craft", { recipe });
    lab.work("lesson", { character: lab.ben, recipe, teacher: lab.ann }, { Lesson: 20 });
    const altered = { type: "oldworld.alter", lot, recipe, flaw: "cursed", flawNote: "Hiccups." };
    lab.send(way === "the decision" ? { ...suggestion, note: "Hiccups." } : altered);
    lab.work("craft", { character: lab.ben, recipe });
    expect(flaws().map((flaw) => flaw?.note)).toEqual(Array(4).fill("Hiccups."));
  });

  test("can be given after the batch is used up", () => {
    const { lab, recipe, lot, flaws, suggestion } = badBatch(81);
    lab.send({ type: "lot.discard", lot });
    lab.send({ ...suggestion, note: "Hiccups." });
    lab.work("craft", { recipe });
    expect(flaws()).toMatchObject([{ kind: "cursed", note: "Hiccups." }]);
  });

  test("leave another batch's flaw alone", () => {
    const { lab, recipe, flaws, suggestion } = badBatch(81);
    lab.work("craft", { recipe, roll: true }, { ...BOTCHED, Mishap: 81 });
    lab.send({ ...suggestion, note: "Hiccups." });
    expect(flaws().map((flaw) => flaw?.note === "Hiccups.")).toEqual([true, false]);
  });
});

describe("a different item", () => {
  function catalogue() {
    const lab = new Workshop();
    const ids = [30_000, 250, 1000, 200, 330].map((gp) => lab.recipe({ name: `Potion ${gp}`, priceCp: gp * GP }));
    lab.recipe({ name: "Venom", kind: "poison" });
    return { lab, dearest: ids[0] };
  }

  test.each([
    [1, "Potion 330"],
    [2, "Potion 250"],
    [3, "Potion 200"],
  ])("is one of the three of its kind nearest in price: %i is %s", (face, name) => {
    const { lab, flaws } = badBatch(97, catalogue().lab, { "Which item": face });
    expect([flaws()[0]?.instead?.name, lab.questions[0]]).toEqual([name, expect.stringContaining(name)]);
    expect(JSON.stringify(lab.log)).toContain('"purpose":"Which item","notation":"1d3"');
  });

  test("can be changed by the referee", () => {
    const { lab, dearest } = catalogue();
    const { flaws, suggestion } = badBatch(97, lab);
    lab.send({ ...suggestion, instead: dearest });
    expect(flaws()[0]?.instead?.name).toBe("Potion 30000");
  });
});

test("mislearning ends when the recipe is taken away, so a grant gives it rightly", () => {
  const { lab, recipe, flaws } = badBatch(81);
  for (const type of ["recipe.revoke", "recipe.grant"]) lab.send({ type, recipe, character: lab.ann });
  lab.work("craft", { recipe });
  expect(flaws().map((flaw) => flaw?.kind)).toEqual(["cursed", undefined]);
});
