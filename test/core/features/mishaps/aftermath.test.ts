import { expect, test } from "vitest";
import { WEEK, YEAR } from "../../../../core/text/time.ts";
import { Brewery, GP, outcomeOf } from "../../rulebooks/forge/brewery.ts";
import { SP, Workshop } from "../../rulebooks/opera/workshop.ts";
import type { Script } from "../../support/script.ts";

function strike(lab: Brewery | Workshop, total: number, script: Script = {}, fields: object = {}) {
  lab.script({ "Mishap chart": total, ...script });
  return lab.send({ type: "chart.roll", ...fields });
}

test("the chart is the referee's to roll", () => {
  const lab = new Brewery();
  expect(lab.refusal({ type: "chart.roll" }, lab.alice).code).toBe("referee-only");
});

test.each(["costly", "catastrophic"])("the log points out 90 to 95 when they are %s", (mishapOverlap) => {
  const lab = new Brewery({ settings: { mishapOverlap } });
  const noted = (total: number) => lab.sentences(strike(lab, total)).some((text) => text.includes("90 to 95 twice"));
  expect([89, 90, 95, 96].filter(noted)).toEqual([90, 95]);
});

test("each kind of ingredient spoils on 10 or under, in that alchemist's stores alone", () => {
  const lab = new Brewery();
  for (const name of ["Moss", "moss", "Wax", "Alum"]) lab.do("gather", { name, units: 2 });
  lab.do("gather", { character: lab.ben, name: "Moss", units: 5 });
  const happened = strike(lab, 1, { Spoilage: [10, 11] }, { character: lab.ann, ingredients: ["Moss", "Wax"] });
  expect(happened.rolls.slice(1)).toEqual(["Spoilage: Moss 1d100", "Spoilage: Wax 1d100"]);
  expect(lab.stock).toEqual(["1 Moss", "2 moss", "2 Wax", "2 Alum", "5 Moss"]);
});

test("one kind of ingredient is rolled for once, however its lots are spelled", () => {
  const lab = new Brewery();
  for (const name of ["Moss", "moss"]) lab.do("gather", { name });
  const happened = strike(lab, 1, { Spoilage: 11 }, { character: lab.ann, ingredients: ["Moss", "moss"] });
  expect(happened.rolls.slice(1)).toHaveLength(1);
});

test("the referee tells the table what an escaped mixture does", () => {
  const lab = new Brewery();
  strike(lab, 11);
  const told = lab.send({ ...lab.decisions[0]!.suggestion, text: "The cat glows." });
  expect([lab.sentences(told), lab.decisions]).toEqual([["The referee says: The cat glows."], []]);
});

test("a minor explosion leaves the lab usable", () => {
  const lab = new Brewery();
  strike(lab, 50);
  expect(lab.chance(lab.recipe())).toBe(70);
});

test("repairs stop new work but not old, and end on the second with the bill still owed", () => {
  const lab = new Brewery();
  const recipe = lab.recipe({ knownBy: [lab.ann, lab.ben] });
  lab.start(recipe, { character: lab.ben });
  strike(lab, 51, { "Damage to the laboratory": 4 });
  expect(outcomeOf(lab.advance(WEEK - 1))).toBe("success");
  expect(lab.chance(recipe)).toBe("lab-shut");
  lab.advance(1);
  expect([lab.chance(recipe), Object.values(lab.open.repairs)]).toMatchObject([70, [{ billCp: 400 * GP }]]);
});

test("a catastrophe shuts the lab for its weeks and until a furnace is bought, at the referee's price", () => {
  const lab = new Brewery();
  const recipe = lab.recipe();
  strike(lab, 100, { "Weeks of repairs": 2 });
  const { suggestion } = lab.decisions[0]!;
  lab.send({ ...suggestion, billCp: 250 * GP });
  const waited = lab.fork();
  waited.advance(YEAR);
  expect(waited.chance(recipe)).toBe("lab-shut");
  lab.send({ type: "repair.pay", character: lab.ann, repair: suggestion.repair }, lab.alice);
  lab.advance(3 * WEEK - 1);
  expect([lab.chance(recipe), lab.purseCp]).toEqual(["lab-shut", 750 * GP]);
  lab.advance(1);
  expect(lab.chance(recipe)).toBe(70);
});

test("a lab with a value is shut for repairs too, and owes nothing after", () => {
  const lab = new Workshop({ lab: { valueCp: 5000 * SP } });
  strike(lab, 79);
  expect(lab.whyNot("experiment")).toBe("lab-shut");
  lab.advance(WEEK);
  expect(lab.open.repairs).toEqual({});
  expect(lab.send(lab.command("experiment")).types).toContain("activity.started");
});

test("a lab loses no more than it is worth", () => {
  const lab = new Workshop({ lab: { valueCp: 1000 * SP } });
  expect(strike(lab, 100).one("opera.valueLost").lossCp).toBe(1000 * SP);
  expect(lab.open.lab.valueCp).toBe(0);
});
