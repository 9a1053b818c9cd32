import { expect, test } from "vitest";
import { hoardIn } from "../../../../core/features/loot/loot.ts";
import { Brewery } from "../../rulebooks/forge/brewery.ts";
import { Workshop } from "../../rulebooks/opera/workshop.ts";

const lab = new Brewery();
for (const name of ["Acid", "Salt", "Pestle and mortar", "Silver"]) lab.send({ type: "goods.add", name });

function read(text: string): string[] {
  const { goods, coinCp, mistakes } = hoardIn(lab.book, lab.open, text);
  expect(mistakes).toEqual([]);
  const things = goods.map(({ name, units, priceCp }) => `${units} ${name}${priceCp ? ` at ${priceCp}` : ""}`);
  return coinCp > 0 ? [...things, `${coinCp} cp`] : things;
}

test.each([
  ["3 x Mandrake, 2 Salt and 50 gp", ["3 Mandrake", "2 Salt", "5000 cp"]],
  ["salt (2)", ["2 Salt"]],
  ["2 vials of acid", ["2 Acid"]],
  ["4 units of salt, 2 units of grit", ["4 Salt", "2 grit"]],
  ["Mandrake ×3; Rope x2", ["3 Mandrake", "2 Rope"]],
  ["- two torches\r\n• a rope\r\n\r\n3. 1,200 sp", ["2 torch", "1 rope", "12000 cp"]],
  ["Treasure:\n**Rope**\t4\n12 gold pieces.", ["4 Rope", "1200 cp"]],
  ["2 measures of Marsh gas, a measure of Moss", ["2 Marsh gas", "1 Moss"]],
  ["3 lbs salt, 2 pounds of acid", ["3 Salt", "2 Acid"]],
  ["Pestle and mortar", ["1 Pestle and mortar"]],
  ["Salt and acid", ["1 Salt", "1 Acid"]],
  ["a ruby worth 100 gp, 3 x Opal (50 gp each)", ["1 ruby at 10000", "3 Opal at 5000"]],
  ["2 pp, 3 gp 5 sp", ["2350 cp"]],
])("%j is read as %j", (text, expected) => expect(read(text)).toEqual(expected));

test.each([
  ["2d6 arrows", "has dice in it"],
  ["100 gp ruby", "could be coin, or what something is worth"],
  ["50 silver", "could be coin or silver itself"],
  ["50", "doesn't say what it is"],
  ["2-3 apples", "doesn't say clearly how many"],
  ["Rope 50", "doesn't say clearly how many"],
  ["Hammer and nails", "could be one thing or two"],
  ["3 opals worth 50 gp", "could give the worth of each"],
  ["0 x Salt", "must count from 1"],
])("%j is refused by its line, and nothing is given", (text, cause) => {
  const { detail } = lab.refusal({ type: "loot.give", to: lab.ann, text: `Salt\n${text}` });
  expect(detail).toContain(`Line 2: “${text}” ${cause}`);
  expect(lab.stock).toEqual([]);
});

test("it all goes to one holder, at the catalogue's prices", () => {
  const lab = new Brewery();
  lab.send({ type: "goods.add", name: "Salt", priceCp: 30 });
  lab.send({ type: "loot.give", to: lab.ann, text: "2 salt, 5 gp" });
  expect(lab.lots).toMatchObject([{ character: lab.ann, name: "Salt", units: 2, priceCp: 30 }]);
  expect(lab.purseCp).toBe(100_500);
});

test("a substance is found by either of its names, and a weight of it is counted in measures", () => {
  const { book, open } = new Workshop();
  expect(hoardIn(book, open, "mercury x10, 2 pounds of sulfur, 1 lb gold").goods).toEqual([
    { name: "quicksilver", units: 10 },
    { name: "sulfur", units: 10 },
    { name: "gold", units: 100 },
  ]);
  expect(hoardIn(book, open, "4 oz of gold").mistakes[0]!.cause).toContain("100 go to a pound");
});
