import { describe, expect, test } from "vitest";
import { readCell } from "../../../../core/files/lists/cells.ts";
import { oneOf } from "../../../../core/forms/field.ts";
import { challenge } from "../../../../core/rulebooks/challenge/index.ts";
import { forge } from "../../../../core/rulebooks/forge/index.ts";
import { house } from "../../../../core/rulebooks/house/index.ts";
import { DAY, HOUR, WEEK } from "../../../../core/text/time.ts";
import { TestLab } from "../../support/lab.ts";
import { emptyLab, importFile, mistakesOf, pagesOf, read } from "./support.ts";

const items = emptyLab(challenge);
const brews = emptyLab(forge);
const HEADER = "Name,Price,Intensity";

describe("a file as people save it", () => {
  const clean = `${HEADER}\nÉlixir,"1,250 gp",12\nSalve,5 sp,0\n`;
  const files = {
    clean,
    semicolons: "Name;Price;Intensity\nÉlixir;1,250 gp;12\nSalve;0,5;0",
    "pasted cells": "Name\tPrice\tIntensity\nÉlixir\t1,250 gp\t12\nSalve\t5 sp\t0",
    "a byte-order mark": `\uFEFF${clean}`,
    CRLF: clean.replaceAll("\n", "\r\n"),
    CR: clean.replaceAll("\n", "\r"),
    "a title": `Items; by price,,\nName\n\n${clean}`,
    "empty rows": clean.replaceAll("\n", "\n,,\n\n"),
    "a repeated header": clean.replace("Salve", `${HEADER}\nSalve`),
    "another order and case": "INTENSITY,name,price\n12,Élixir,1250\n0,Salve,0.5",
    "extra columns": "Item,Name,Page,Price,Intensity\n1,Élixir,9,1250,12\n2,Salve,9,5sp,0",
    "stray spaces": ' Name , Price , Intensity \n Élixir\u00a0, "1,250 gp" , 12\nSalve , 5  sp ,0 ',
    "decomposed accents": clean.normalize("NFD"),
    "a unit in the heading": "Name,Price (silver pieces),Intensity\nÉlixir,12500,12\nSalve,5,0",
  };
  test.each(Object.entries(files))("%s", (_, text) => {
    expect(pagesOf(items, text)).toEqual([
      { name: "Élixir", priceCp: 125_000, intensity: 12, note: "", hidden: false },
      { name: "Salve", priceCp: 50, intensity: 0, note: "", hidden: false },
    ]);
  });

  test("says which columns it didn't read", () => {
    expect(read(items, files["extra columns"]).ignoredColumns).toEqual(["Item", "Page"]);
  });
});

function brewWith(column: string, cell: string): string {
  const row = { Name: "Oil", Level: "novice", Time: "1 day", [column]: `"${cell}"` };
  return `${Object.keys(row)}\n${Object.values(row)}`;
}

const salt = (units: number, priceCp: number | null) => ({ name: "Salt", units, priceCp });

test.each<[string, string, object]>([
  ["Price", "1 250 gold pieces", { priceCp: 125_000 }],
  ["Price", "1.250,50", { priceCp: 125_050 }],
  ["Price", "0.500 gp", { priceCp: 50 }],
  ["Price", "3 GP, 5 sp", { priceCp: 350 }],
  ["Price", "—", { priceCp: 0 }],
  ["price_sp", "7", { priceCp: 70 }],
  ["Time", "2 wks", { seconds: 2 * WEEK }],
  ["Time", "0.125 days", { seconds: 3 * HOUR }],
  ["Time", "1 1/2 hrs", { seconds: 1.5 * HOUR }],
  ["Time", "1 day and 2h", { seconds: DAY + 2 * HOUR }],
  ["Lab", "Travelling lab", { equipment: "traveling" }],
  ["Hidden", "TRUE", { hidden: true }],
  ["Name", "Night\u00a0Oil", { name: "Night Oil" }],
  ["Effects (one to a line)", "Heals; Wakes\nGlows", { effects: ["Heals", "Wakes", "Glows"] }],
  ["Ingredients", "2 x Salt @ 5 sp each", { ingredients: [salt(2, 50)] }],
  ["Ingredients", "Salt x3", { ingredients: [salt(3, null)] }],
  ["Ingredients", "1,000 Salt", { ingredients: [salt(1000, null)] }],
  ["Ingredients", "Salt (1 gp), Iron", { ingredients: [salt(1, 100), { name: "Iron", units: 1, priceCp: null }] }],
])("%s may be written %j", (column, cell, expected) => {
  expect(pagesOf(brews, brewWith(column, cell))).toMatchObject([expected]);
});

describe("a mistake", () => {
  test.each([
    ["Price", "1.250", "could mean 1250 or 1.25"],
    ["Price", "cheap", "isn't a price"],
    ["Price", "-5 gp", "can't be negative"],
    ["Time", "3", "needs a unit"],
    ["Time", "3 m", "minutes or months"],
    ["Time", "overnight", "isn't a length of time"],
    ["Time", "1d4 days", "a roll of dice"],
    ["Level", "", "it is empty"],
    ["Level", "Wizard", "must be one of: Apprentice, Novice"],
    ["Hidden", "maybe", "yes or no"],
    ["Name", "x".repeat(81), "at most 80 characters"],
    ["Ingredients", "Salt; salt", "the same thing twice"],
    ["Ingredients", "Salt @ lots", "“lots”, which isn't a price"],
    ["Ingredients", "Salt, Iron; Moss", "more than one way"],
    ["Ingredients", "Salt 5 gp", "more than one way"],
    ["Ingredients", "1.5 x Salt", "more than one way"],
    ["Ingredients", "2 x Salt @ 5 gp, 1 x Iron @ 2 gp", "more than one way"],
  ])("in %s, %j, has its row, column and cause", (column, cell, cause) => {
    expect(read(brews, `My book\n\n${brewWith(column, cell)}`).mistakes).toMatchObject([
      { row: 4, column, cause: expect.stringContaining(cause) },
    ]);
  });

  test.each([
    ["", "No header row was found. It needs the columns Name, Price and Intensity."],
    [HEADER, "There is nothing under the header."],
    ["Name,Price\nA,1", "Row 1: the header has no column for Intensity."],
    [`${HEADER},price\nA,1,1,1`, "The header has more than one column for Price"],
    [`${HEADER}\nA,1,1\n"B,1,1`, "Row 3: a quotation mark is out of place."],
    [`${HEADER}\nA,1,250 gp,1`, "Row 2: it has more cells than the header."],
    ["Name,Intensity,Price,Note\nA,1,1,250 gp,", "Row 2: it has more cells than the header."],
    [`${HEADER}\nA,1,1\na,2,2`, "Row 3, Name: “a” is in row 2 as well."],
    [`${HEADER}\nA,1,high`, "Row 2, Intensity: “high” isn't a number."],
    [`${HEADER}\nA,1,51`, "Row 2, Intensity: “51” must be a whole number from 0 to 50."],
  ])("in %j is told", (text, message) => {
    expect(mistakesOf(items, text)).toEqual([expect.stringContaining(message)]);
  });
});

test("2,500 rows are read, not counting empty ones, and 2,501 are not", () => {
  const file = (length: number) => [HEADER, ...Array.from({ length }, (_, n) => `Item ${n},1,1`)].join("\n\n");
  expect(pagesOf(items, file(2500))).toHaveLength(2500);
  expect(read(items, file(2501))).toMatchObject({ pages: [], tooLarge: true });
});

describe("a name that is in the book", () => {
  function stocked() {
    const lab = emptyLab(challenge);
    importFile(lab, `${HEADER},Note,Hidden\nSalve,1,1,Greasy,no\nOil,2,2,,no\nVenom,3,3,,yes`);
    return lab;
  }

  test("is updated in place, and keeps what the file has no column for", () => {
    const lab = stocked();
    const [salve] = Object.keys(lab.open.recipes);
    const file = `${HEADER}\nSALVE,9,1\nOil,2,2\nInk,1,1`;
    expect(read(lab, file).pages.map(({ change }) => change)).toEqual(["updated", "unchanged", "new"]);
    importFile(lab, file);
    expect(Object.keys(lab.open.recipes)).toHaveLength(3);
    expect(lab.open.recipes[salve!]).toMatchObject({ name: "SALVE", details: { priceCp: 900, note: "Greasy" } });
  });

  test("stays hidden until an import says otherwise", () => {
    const lab = stocked();
    const hidden = () => Object.values(lab.secret.recipes).map(({ name }) => name);
    importFile(lab, `${HEADER},Hidden\nVenom,4,3,`);
    lab.send({ type: "recipe.import", recipes: [{ name: "Venom", priceCp: 5, intensity: 3 }] });
    expect(hidden()).toEqual(["Venom"]);
    importFile(lab, `${HEADER},Hidden\nVenom,4,3,no`);
    expect(hidden()).toEqual([]);
  });

  test("isn't previewed as hidden once someone knows it", () => {
    const lab = stocked();
    const character = lab.create({ type: "character.add", name: "Maria", sheet: { alchemy: 3 } });
    lab.send({ type: "recipe.grant", recipe: Object.keys(lab.secret.recipes)[0], character });
    expect(read(lab, `${HEADER},Hidden\nVenom,3,3,yes`).pages).toMatchObject([
      { change: "unchanged", page: { hidden: false } },
    ]);
  });
});

test("a choice that differs from another only by a sign is read as itself", () => {
  const { prompt } = oneOf(
    ["A", "A+"].map((label) => ({ value: label, label })),
    { label: "Grade" },
  );
  expect(["a+", "A"].map((cell) => readCell(cell, { prompt }))).toEqual(["A+", "A"]);
});

test.each([
  ["Cost", "50", { priceCp: 5000 }],
  ["Sell price", "50", { priceCp: 5000 }],
  ["Cost,Price", "20,50", { priceCp: 5000, outlay: 2000 }],
  ["Value,Crafting cost", "50,20", { priceCp: 5000, outlay: 2000 }],
])("where a recipe has a cost to make as well as a price, %s is read rightly", (headings, cells, sums) => {
  const lab = new TestLab(house, { rules: "fifth-edition", starterBook: false });
  const [{ priceCp, outlay }] = pagesOf(lab, `Name,Rarity,${headings}\nSalve,Common,${cells}`);
  expect({ priceCp, outlay }).toEqual(sums);
});
