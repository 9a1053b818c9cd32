import fc from "fast-check";
import { expect, test } from "vitest";
import { Unreadable } from "../../../core/files/formats/limits.ts";
import { writeFoundryTable } from "../../../core/files/tables/foundry.ts";
import { readTables } from "../../../core/files/tables/reading.ts";
import { mangled } from "./support.ts";

const told = (text: string) =>
  readTables(text).map(
    ({ notation, rows }) => `${notation} ${rows.map(({ from, to, text }) => `${from}-${to}:${text}`).join(" ")}`,
  );

const foundry = (formula: string, ...results: object[]) => JSON.stringify({ name: "Finds", formula, results });

const FILES: [string, string, ...string[]][] = [
  [
    "Markdown",
    "# Finds\n| d6 | Find |\n|--|--|\n| 1–4 | **Moss** |\n| 5-6 | [[1d4]] eggs |",
    "1d6 1-4:Moss 5-6:[[1d4]] eggs",
  ],
  ["percentile dice", "W100\tFund\n01-95\tMoss\n96–99\tSalt\n00\tGold", "1d100 1-95:Moss 96-99:Salt 100-100:Gold"],
  ["percentile dice from zero", "d%,Find\n00-49,Moss\n50-99,Salt, damp", "1d100-1 0-49:Moss 50-99:Salt, damp"],
  ["open ends", "Finds (1d4+1d6)\n3 or less: Moss\n4-8: Salt\n9+: Gold", "1d4+1d6 2-3:Moss 4-8:Salt 9-10:Gold"],
  ["two numbers for a row", "3 or 18 | Gold\n4-17 | Moss", "3d6 3-3:Gold 18-18:Gold 4-17:Moss"],
  [
    "lines that wrap",
    "d4 Finds\n1 A pit that is\n10 feet deep\n2 Moss on\na stone\n3 Salt\n4 Gold",
    "1d4 1-1:A pit that is 10 feet deep 2-2:Moss on a stone 3-3:Salt 4-4:Gold",
  ],
  ["no numbers", "Finds (d6)\n- 3 wolves\n- 7 crows\n- A bear", "1d6 1-2:3 wolves 3-4:7 crows 5-6:A bear"],
  ["a Markdown list of ones", "1. Moss\n1. Salt\n1. Gold", "1d3 1-1:Moss 2-2:Salt 3-3:Gold"],
  ["dots after the numbers", "01 – 05 • Moss\n\n6 • Salt", "1d6 1-5:Moss 6-6:Salt"],
  ["tens and units", "11-36 Moss\n41-66 Salt", "1d6x10+1d6 11-36:Moss 41-66:Salt"],
  ["halves side by side", "|d4|Find|d4|Find|\n|-|-|-|-|\n|1|A|3|C|\n|2|B|4|D|", "1d4 1-1:A 2-2:B 3-3:C 4-4:D"],
  [
    "several results",
    "d2,Plant,Smell,GM notes\n1,Moss,Damp,Lead\n2,Rue,,Tin",
    "1d2 1-1:Plant: Moss; Smell: Damp 2-2:Plant: Rue",
  ],
  ["weights", "Find,Weight\nMoss,3\nGold,1", "1d4 1-3:Moss 4-4:Gold"],
  ["its ends in two columns", "min,max,text\n1,5,Moss\n6,6,Gold", "1d6 1-5:Moss 6-6:Gold"],
  [
    "two in one grid",
    "## Talk\nRoll 2d6.\n|Roll|Heard||Wits|Bonus|\n|-|-|-|-|-|\n|2 or less|None||1-3|Low|\n|3-11|Some||4|High|\n|12+|All|",
    "2d6 2-2:None 3-11:Some 12-12:All",
    "1d4 1-3:Low 4-4:High",
  ],
  [
    "a table in each column",
    "wet,dry\nMoss,Salt\nEel,Ash",
    "1d2 1-1:Moss 2-2:Eel",
    "1d2 1-1:Salt 2-2:Ash",
    "1d2 1-1:wet: Moss; dry: Salt 2-2:wet: Eel; dry: Ash",
  ],
  [
    "Foundry's, off by one",
    foundry(
      "1d3",
      { range: [1, 3], text: "@UUID[Item.a1]{Moss}" },
      { range: [4, 4], text: "[[/r 1d4 # eggs]]{some} eggs" },
    ),
    "1d4 1-3:Moss 4-4:[[1d4]] eggs",
  ],
  [
    "Foundry 13's",
    foundry(
      "",
      { range: [1, 1], name: "Moss" },
      { range: [2, 2], description: '<p>Salt &amp; ash</p><section class="secret">Lead</section>' },
    ),
    "1d2 1-1:Moss 2-2:Salt & ash",
  ],
  [
    "a wrapped line after two numbers",
    "|d3|Beast|\n|-|-|\n|1 or 3|A wolf|\n| |with cubs|\n|2|A hare|",
    "1d3 1-1:A wolf with cubs 3-3:A wolf with cubs 2-2:A hare",
  ],
  [
    "an empty neighbour from Foundry",
    `[${foundry("1d2", { range: [1, 2], text: "Moss" })},${foundry("1d2")}]`,
    "1d2 1-2:Moss",
  ],
];

test.each(FILES)("a table with %s", (_, text, ...tables) => {
  expect(told(text)).toEqual(tables);
  expect(told(`\uFEFF${text.replaceAll("\n", "\r\n")}\r\n`)).toEqual(tables);
});

test.each([
  ["d20,Find\n4-Jan,Moss\n5-20,Salt", "made into a date"],
  ["Finds (d6)\nMoss\nSalt\nAsh\nTin", "don't share out"],
  ["|d6|Find|\n|-|-|\n|1-3|Moss|\n|4-5|Ash|\n|any|Salt|", "Line 5: “any” is not a number"],
  ["d6,Find\n4-1,Moss\n5-6,Salt", "runs backwards"],
  ['{"name": "Finds"}', "not a roll table"],
  [Array.from({ length: 501 }, (_, row) => `${row + 1} Moss`).join("\n"), "at most 500 rows"],
  [foundry("1d6", ...Array(501).fill({ range: [1, 1], text: "Moss" })), "at most 500 rows"],
  ["d2,Hidden treasure,Secret door\n1,Gold,North\n2,Gems,South", "Every column of results is headed as a secret"],
  ["", "No rows"],
])("a table that can't be read says why: %#", (text, cause) => {
  expect(() => readTables(text)).toThrow(cause);
});

test("a table that is exported for Foundry reads back the same", () => {
  const words = fc
    .array(fc.constantFrom("Moss", "<b>", "&amp;", "2d6", "[[1d4]]", "é", '"', "5 > 3"), { minLength: 1 })
    .map((all) => all.join(" "));
  const row = fc.record(
    { text: words, goods: fc.constant("1d4 x Moss"), width: fc.nat(3) },
    { requiredKeys: ["text", "width"] },
  );
  fc.assert(
    fc.property(
      fc.array(row, { minLength: 1 }),
      fc.constantFrom("1d20", "2d6+1", "1d6x10+1d6", "4d6kh3"),
      (given, notation) => {
        const rows = given.map(({ width, ...row }, place) => ({ from: 4 * place, to: 4 * place + width, ...row }));
        expect(readTables(writeFoundryTable({ name: "Finds", notation, rows }))).toEqual([
          { name: "Finds", notation, rows, remarks: [] },
        ]);
      },
    ),
    { seed: 1 },
  );
});

test("no damage to a table makes its reader throw anything but a reason", () => {
  fc.assert(
    fc.property(mangled(FILES.map(([, text]) => text)), (text) => {
      try {
        expect(readTables(text)[0].rows.length).toBeGreaterThan(0);
      } catch (fault) {
        expect(fault).toBeInstanceOf(Unreadable);
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test.each([
  "Result,d6\nMoss,1-5\nA wolf,6",
  "| Result | d6 |\n|-|-|\n| Moss | 1-5 |\n| A wolf | 6 |",
  "d6,Result,\n1-5,Moss,\n6,A wolf,",
  "```csv\nd6,Result\n1-5,Moss\n6,A wolf\n```\n",
])("%j reads as the plain table does", (text) => {
  expect(told(text)).toEqual(["1d6 1-5:Moss 6-6:A wolf"]);
});

test("dice that were changed in Foundry stand in place of those that we exported", () => {
  const exported = JSON.parse(
    writeFoundryTable({ name: "Finds", notation: "1d4", rows: [{ from: 1, to: 4, text: "Moss" }] }),
  );
  const results = [...exported.results, { range: [5, 6], text: "Salt" }];
  expect(told(JSON.stringify({ ...exported, formula: "1d6", results }))).toEqual(["1d6 1-4:Moss 5-6:Salt"]);
});

test.each([
  ["Marsh omens", "Marsh omens"],
  ["Roll at dusk.", "Omen"],
])("under the line %j, a Markdown table is called %s", (above, name) => {
  expect(readTables(`${above}\n\n|d2|Omen|\n|-|-|\n|1|A heron|\n|2|Fog|`)[0].name).toBe(name);
});

test("rows that only link to something in Foundry are told of", () => {
  const rows = ["text", 0, 1, "document"].map((type, at) => ({ type, range: [at + 1, at + 1], text: "Herbs" }));
  expect(readTables(foundry("1d4", ...rows))[0]!.remarks).toEqual([expect.stringContaining("has 2 links")]);
});
