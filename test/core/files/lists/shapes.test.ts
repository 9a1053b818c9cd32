import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { guessMapping, INTO_NOTE, recogniserOf } from "../../../../core/files/lists/mapping.ts";
import { recipeList } from "../../../../core/files/lists/recipes.ts";
import { readRows } from "../../../../core/files/lists/rows.ts";
import { sheetsIn } from "../../../../core/files/lists/sheet.ts";
import { forge } from "../../../../core/rulebooks/forge/index.ts";
import { DAY } from "../../../../core/text/time.ts";
import { mangled } from "../support.ts";
import { emptyLab, mistakesOf, pagesOf, read } from "./support.ts";

const lab = emptyLab(forge);
const usual = { defaults: { level: "novice", seconds: "1 day" } };
const good = (name: string, units = 1, priceCp: number | null = null) => ({ name, units, priceCp });

const FILES = {
  Markdown:
    "Some words.\n\n| Potion | Cost | Materials |\n|:--|--:|---|\n| **Ink** | 5 gp | 2 [[Herbs#Moss]]<br>[[herbs/Salt|Salt]] |\n| *Oil* | 2 pp | None",
  "Markdown in a fence and a quotation":
    "```md\n> Potion | Cost | Materials\n> --|--|--\n> Ink | 5 gp | 2 Moss and 1 Salt\n> Oil | 20 | —\n```",
  "Markdown in two tables":
    "## Dark\n|Potion|Cost|Materials|\n|-|-|-|\n|Ink|5 gp|Moss ×2, Salt ×1|\n\n## Light\n|Potion|Cost|Materials|\n|-|-|-|\n|Oil|20 gp|<!-- lead -->|",
  JSON: JSON.stringify([
    { title: "Ink", value: 5, ingredients: ["2 Moss", "Salt"] },
    { title: "Oil", value: "20 gp" },
  ]),
  "JSON under a key": JSON.stringify({
    potions: [
      { name: "Ink", priceCp: 500, ingredients: [{ name: "Moss", qty: 2 }, { name: "Salt" }] },
      { name: "Oil", priceCp: 2000 },
    ],
  }),
  "JSON by name": JSON.stringify({ Ink: { cost: 5, components: { Moss: 2, Salt: 1 } }, Oil: { cost: 20 } }),
  "a row for each ingredient": "Concoction,Price,Ingredient,Qty\nInk,5,Moss,2\n,,Salt,1\nOil,20,,",
  "a column for each ingredient": "Price;Description;Ingredient 1;Ingredient 2\n5;Ink;Moss (2);Salt\n20;Oil;-;-",
  "a recipe beside a name": "name\tprice\trecipe\nInk\t5\t2 Moss + Salt\nOil\t20\t",
};

test.each(Object.entries(FILES))("a list as %s", (_, text) => {
  expect(pagesOf(lab, text, usual)).toMatchObject([
    { name: "Ink", priceCp: 500, ingredients: [good("Moss", 2), good("Salt")] },
    { name: "Oil", priceCp: 2000, ingredients: [] },
  ]);
});

const withIngredients = (cell: string) => read(lab, `Name\tIngredients\nInk\t${cell}`, usual);

test.each<[string, object[]]>([
  ["100 gp ruby", [good("ruby", 1, 10_000)]],
  ["Salt, Pearl dust (500 gp worth)", [good("Salt"), good("Pearl dust", 1, 50_000)]],
  ["a ruby worth 1,000 gp, Salt", [good("ruby", 1, 100_000), good("Salt")]],
  ["Moss, Salt and Chalk", [good("Moss"), good("Salt"), good("Chalk")]],
  ["three toadstools | Seven Stars Root", [good("toadstools", 3), good("Seven Stars Root")]],
  ["Sword +1", [good("Sword +1")]],
])("the ingredients %j", (cell, ingredients) => {
  expect(withIngredients(cell).pages).toMatchObject([{ page: { details: { ingredients } } }]);
});

test.each([
  ["Moss or Lichen", "offers a choice"],
  ["Moss and Salt", "more than one way"],
  ["1d4 Moss", "no fixed number"],
  ["2-3 Moss", "no fixed number"],
  ["50 gp", "money and no ingredient"],
  ["2 rubies worth 100 gp", "of each, or of them all"],
])("the ingredients %j are refused", (cell, cause) => {
  expect(withIngredients(cell).mistakes).toMatchObject([{ row: 2, cause: expect.stringContaining(cause) }]);
});

test.each([
  ["2 workweeks", 10],
  ["a tenday", 10],
])("the time to craft is taken over how long it lasts: %s", (cell, days) => {
  const { pages, ignoredColumns } = read(lab, `Name,Level,Duration,Crafting Time\nInk,novice,1 hour,${cell}`);
  expect([pages, ignoredColumns]).toMatchObject([[{ page: { details: { seconds: days * DAY } } }], ["Duration"]]);
});

describe("with nobody to see a preview", () => {
  const list = (heading: string, cell: string) =>
    `Name,Level,Time,${heading}\nInk,novice,1 day,${cell}\nOil,novice,1 day,`;

  test.each([
    ["Secret", "x"],
    ["GM only", "yes"],
    ["isHidden", "true"],
    ["Visible", "no"],
    ["Access", "GM only"],
  ])("a column %j with %j is refused", (heading, cell) => {
    expect(mistakesOf(lab, list(heading, cell))).toEqual([expect.stringContaining("marks rows as secret")]);
    expect(read(lab, list(heading, cell), { ignore: [heading] })).toMatchObject({
      mistakes: [],
      ignoredColumns: [heading],
    });
  });

  test("a column that is named hides its rows, and the referee's remarks are passed over", () => {
    expect(pagesOf(lab, list("Secret", "x"), { columns: { hidden: ["secret"] } })).toMatchObject([
      { hidden: true },
      { hidden: false },
    ]);
    expect(JSON.stringify(pagesOf(lab, list("GM notes", "It is lead")))).not.toContain("lead");
  });

  test.each([
    ["## Secret brews\n|Name|Level|Time|\n|-|-|-|\n|Ink|novice|1 day|", "may be secret"],
    ["|Name|Level|Time|\n|-|-|-|\n|Ink|novice|1 day|\n\n|Name|Price|\n|-|-|\n|Oil|1|", "several lists"],
    ["Name,Level,Time\nInk,novice,1 day\nTotal,novice,1 day", "looks like a total"],
    ["|Name|Level|Time|\n|-|-|-|\n|Ink|novice|1 day|more|", "more cells than the header"],
    ["Brew,Level,Time\nInk,novice,1 day", "No column is headed Name"],
    ['[{"name": "Ink"', "cut short or damaged"],
  ])("%j is refused", (text, cause) => {
    expect(mistakesOf(lab, text)).toEqual([expect.stringContaining(cause)]);
  });

  test("a field or a heading that there isn't is named", () => {
    expect(read(lab, list("A", ""), { defaults: { colour: "red" } }).mistakes[0]?.cause).toContain(
      "no field called “colour”",
    );
    expect(read(lab, list("A", ""), { ignore: ["B"] }).mistakes[0]?.cause).toContain("No column is headed “B”");
  });
});

test("a referee maps words, mends a row, leaves one out and adds a column to the note", () => {
  const list = recipeList(lab.book, lab.state);
  const [sheet] = sheetsIn(
    "Item,Rarity,Price,Smell\nInk,Legendary,lots,Tar\nOil,Hard,1,\nTea,?,?,",
    recogniserOf(list),
  );
  const { mapping } = guessMapping(list, sheet!);
  const outcomes = readRows(list, sheet!, {
    uses: mapping.uses.with(3, INTO_NOTE),
    defaults: { seconds: "2 days" },
    words: { level: { legendary: "Transmuter", hard: "Master" } },
    mended: { 2: { priceCp: "9 gp" } },
    leftOut: [4],
  });
  expect([...outcomes].map((outcome: any) => outcome.read.values)).toEqual([
    { name: "Ink", level: "transmuter", seconds: 2 * DAY, priceCp: 900, note: "Smell: Tar" },
    { name: "Oil", level: "master", seconds: 2 * DAY, priceCp: 100, note: "" },
  ]);
});

test("no damage to a list makes its reader throw", () => {
  fc.assert(
    fc.property(mangled(Object.values(FILES)), (text) => {
      const { pages, mistakes } = read(lab, text, usual);
      expect(pages.length + mistakes.length).toBeGreaterThan(0);
    }),
    { seed: 1, numRuns: 500 },
  );
});
