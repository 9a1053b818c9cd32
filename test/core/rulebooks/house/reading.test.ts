import fc from "fast-check";
import { expect, test } from "vitest";
import { describeMistake, readRules } from "../../../../core/rulebooks/house/file/reading.ts";
import { formulaOf } from "../../../../core/rulebooks/house/formulas/syntax.ts";
import { sourceOf, spoken } from "../../../../core/rulebooks/house/formulas/words.ts";
import { PRESETS } from "../../../../core/rulebooks/house/presets.ts";
import { EVERYTHING, threeGoodDays } from "./files.ts";
import { fileWith, Workshop } from "./workshop.ts";

const mistakesIn = (text: string): string => readRules(text).mistakes.map(describeMistake).join(" ");
const changed = (from: string, to: string): string => mistakesIn(threeGoodDays().trim().replace(from, to));

test.each(Object.entries(PRESETS))("the preset %s is sound, and says who it is from", (_, text) => {
  expect(readRules(text)).toMatchObject({
    mistakes: [],
    rules: { credit: expect.any(String), about: expect.any(String) },
  });
});

// biome-ignore format: a mistake a line
test.each([
  ["recipe.price / 2", "recipe.prize / 2", /^Line 12: works › brew › cost has the name recipe.prize.*recipe.price/],
  ["recipe.price / 2", "25", /^Line 12: .* should be money, such as 25 gp/],
  ["recipe.price / 2", "1,250 gp", /^Line 12: /],
  ["recipe.price / 2", "recipe.price + 2 days", /^Line 12: .* mixes money/],
  ["recipe.price / 2", "1d6 * 1 gp", /^Line 12: .* can't roll dice/],
  ["recipe.price / 2", "total * 1 gp", /^Line 12: .* the name total/],
  ["{sheet.bonus}", "sheet.bonus", /^Line 17: .* goes in braces/],
  ["- { add: { failures", "- { when: total < 3, add: { failures", /^Line 20: .* needs an “otherwise”/],
  ["go: stir", "go: stri", /^Line 24: .* names none of this work's stages, which are stir/],
  ["failures: 1", "failure: 1", /^Line 20: .* none of this work's counters/],
  ["    endings", "      lost: { outcomes: [{ end: done }] }\n    endings", /^Line 25: .* can't be reached/],
  ["takes:", "take:", /^Line 16: .* is not a word that a rule file has here/],
  ["That is beyond you.", "No, never.", /^Line 11: .* needs quotation marks/],
  ["    title", "   title", /^Line \d+: .* not sound YAML/],
  ["type: number }", "type: number, max: .inf }", /^Line 4: .* must be a number/],
  ["total >= recipe.dc", "atLeast(successes) > 0", /^Line 15: .* a counter that it also changes/],
  ["rules: 1", "rules: 2", /^Line 1: .* newer Athanor/],
])("%j written as %j is told by its line", (from, to, told) => expect(changed(from, to)).toMatch(told));

test("a stage that can never end is refused", () => {
  expect(mistakesIn(JSON.stringify(fileWith({ outcomes: [{ go: "stir" }] })))).toContain("can never lead to an ending");
});

test.each([
  "constructor",
  "sheet.constructor",
  "sheet.__proto__",
  "sheet['bonus']",
  "recipe.dc.toString()",
  "this",
  "globalThis.process",
  "toString(1)",
  "$constructor(1)",
  "(() => 1)()",
])("the formula %s reaches nothing", (formula) => {
  expect(changed("recipe.price / 2", JSON.stringify(formula))).toMatch(/^Line 12: /);
});

test.each(["__proto__", "constructor", "toString"])("nothing can be called %s", (name) => {
  for (const key of ["bonus:", "successes: 0", "stir:", "brew:"])
    expect(changed(key, key.replace(/^\w+/, name))).not.toBe("");
});

const doubling = Object.fromEntries(
  Array.from({ length: 30 }, (_, at) => [`f${at}`, at ? `f${at - 1} + f${at - 1}` : "1"]),
);
const laughs = Array.from({ length: 12 }, (_, at) => `a${at}: &a${at} [${Array(9).fill(at ? `*a${at - 1}` : 1)}]`).join(
  "\n",
);

test.each([
  ["its size", `${threeGoodDays()}${"# More.\n".repeat(9000)}`, "at most 24 KB"],
  ["its depth", `a: ${"[".repeat(9000)}`, "at most 12 deep"],
  ["its depth in dashes", "- ".repeat(9000), "at most 12 deep"],
  ["its aliases", laughs, "aliases"],
  ["an alias of itself", "a: &a [*a]", "aliases"],
  ["formulas that double", JSON.stringify(fileWith({}, {}, { formulas: doubling })), "over 1,000 parts"],
  ["a formula of itself", JSON.stringify(fileWith({}, {}, { formulas: { a: "b", b: "a" } })), "in a circle"],
  [
    "its stages",
    JSON.stringify(fileWith({}, { stages: Object.fromEntries(Array.from({ length: 21 }, (_, at) => [`s${at}`, {}])) })),
    "at most 20",
  ],
])("a file that is past the limit of %s is refused by line", (_, text, cause) => {
  expect(mistakesIn(text)).toMatch(/^Line \d+: /);
  expect(mistakesIn(text)).toContain(cause);
});

test("a file reads the same as Windows saves it, or as it is pasted from a chat", () => {
  const { rules } = readRules(EVERYTHING);
  for (const text of [
    `# ${"- ".repeat(20)}${EVERYTHING}`,
    `\uFEFF${EVERYTHING.trim().replaceAll("\n", "\r\n")}`,
    `\`\`\`yaml${EVERYTHING}\`\`\`\n`,
    EVERYTHING.replaceAll("  ", " \u00A0"),
  ])
    expect(readRules(text)).toEqual({ rules, mistakes: [] });
});

test("a file with any stretch overwritten is either refused by line, or can be played", () => {
  const junk = fc.string({
    unit: fc.constantFrom(..."{}[]:,-*&!0 \n", "1e99", "0.5", "true", "null", "total", " / 0", "d6"),
    maxLength: 3,
  });
  let played = 0;
  fc.assert(
    fc.property(fc.nat(EVERYTHING.length), fc.nat(6), junk, (from, length, text) => {
      const file = EVERYTHING.slice(0, from) + text + EVERYTHING.slice(from + length);
      const { rules, mistakes } = readRules(file);
      expect(mistakes.filter(({ line }) => !(line >= 1))).toEqual([]);
      if (!rules || mistakes.length > 0) return;
      const lab = new Workshop(file);
      for (const work of Object.keys(rules.works)) lab.attempt(lab.order(work));
      lab.advance(1e6);
      played++;
    }),
    { seed: 3, numRuns: 400 },
  );
  expect(played).toBeGreaterThan(20);
});

test("a formula that is written out again means what it did", () => {
  const { formula } = fc.letrec((tie) => ({
    formula: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom("a", "2", "3 gp", "sheet.b"),
      fc
        .tuple(tie("formula"), fc.constantFrom(..."+-*/<", "==", "and", "or"), tie("formula"))
        .map((parts) => `(${parts.join(" ")})`),
      fc.tuple(fc.constantFrom("not ", "-", "floor"), tie("formula")).map(([name, inner]) => `${name}(${inner})`),
    ),
  }));
  fc.assert(
    fc.property(formula, (text: any) => void expect(formulaOf(sourceOf(formulaOf(text)))).toEqual(formulaOf(text))),
    { seed: 3, numRuns: 300 },
  );
});

test.each(['"1d6"', "“1d6”", "'1d6'"])("%s is words, and no roll", (text) => {
  expect(formulaOf(text)).toMatchObject({ type: "text", value: "1d6" });
});

test("a need that holds for every helper is said so", () => {
  const names = new Map([["helpers.ready", { words: "they are ready" }]]);
  expect(spoken(formulaOf("count(helpers.ready) == count(helpers)"), names)).toBe(
    "for all of the helpers, they are ready",
  );
});

test("a value that stands in for a missing one is said so", () => {
  const say = (source: string) => spoken(formulaOf(source), new Map());
  expect(say("if(fee > 0, fee, price)")).toBe("(the fee, or the price if there is none)");
  expect(say("if(fee > 0, toll, price)")).toBe("(the toll if the fee is over 0, and otherwise the price)");
});
