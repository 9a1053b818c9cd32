import * as v from "valibot";
import type { Option, Prompt } from "../lab/field.ts";
import type { Good } from "../lab/good.ts";
import { type Coinage, formatMoney, parseMoney } from "../lab/money.ts";
import type { Open } from "../lab/state.ts";
import { SECONDS_IN } from "../lab/time.ts";

// One cell of a spreadsheet, read and written by the kind of field that it is for.

export class CellMistake extends Error {}

export interface Column {
  prompt: Prompt;
  open: Open;
  coinage: Coinage;
  /** From a heading such as “Price (sp)”, for cells that give none. */
  unit?: string;
}

/** Without case, accents, spaces or punctuation. */
export function bare(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** Rewrites each number in the text as JavaScript would, however its thousands and decimals were marked. */
function plainNumbers(text: string): string {
  return text.replace(/\d(?:[\d.,'’]|\s(?=\d{3}(?!\d)))*\d/g, (number) => {
    if (/^[1-9]\d{0,2}\.\d{3}$/.test(number)) {
      throw new CellMistake(`could mean ${number.replace(".", "")} or ${Number(number)}. Write one of those`);
    }
    if (/^[1-9]\d{0,2}([,'’\s]\d{3})+(\.\d+)?$/.test(number)) return number.replace(/[,'’\s]/g, "");
    if (/^\d{1,3}([.\s]\d{3})+(,\d+)?$/.test(number) || /^\d+,\d+$/.test(number))
      return number.replace(/[.\s]/g, "").replace(",", ".");
    return number;
  });
}

const COIN_WORDS = /\b(?:(gold|silver|copper)(?:\s+(?:pieces?|coins?))?|([gsc])\.?p?)\b\.?/g;

function readMoney(text: string, { coinage, unit }: Column): number {
  const spaced = plainNumbers(text.toLowerCase())
    .replace(/(\d)(?=[a-z])/g, "$1 ")
    .replace(/(?<=[a-z.]),|\band\b/g, " ");
  const named = /^[\d.]+$/.test(spaced) && unit ? `${spaced} ${unit}` : spaced;
  const amount = parseMoney(
    named.replace(COIN_WORDS, (_, word, letter) => `${(word ?? letter)[0]}p`),
    coinage,
  );
  if (amount === undefined)
    throw new CellMistake(`isn't a price in whole coins. Write it like 1,250 ${coinage[0].name}`);
  return amount;
}

const SPELLINGS: [RegExp, number][] = [
  [/^s(ec(ond)?s?)?$/, 1],
  [/^r(ou)?nds?$/, SECONDS_IN.round],
  [/^min(ute)?s?$/, SECONDS_IN.minute],
  [/^turns?$/, SECONDS_IN.turn],
  [/^h((ou)?rs?)?$/, SECONDS_IN.hour],
  [/^d(a?ys?)?$/, SECONDS_IN.day],
  [/^w((ee)?ks?)?$/, SECONDS_IN.week],
  [/^m(o(n(th)?)?|th)s?$/, SECONDS_IN.month],
  [/^y((ea)?rs?)?$/, SECONDS_IN.year],
];

function readSpan(text: string, { unit }: Column): number {
  const plain = plainNumbers(text.toLowerCase())
    .replace(/^(an?|one)\s/, "1 ")
    .replace(/(\d*)\s*½/, (_, whole) => `${whole || 0}.5`);
  const parts = [...plain.matchAll(/(\d*\.?\d+)\s*([a-z]*)\.?(?:\s*(?:,|and))?\s*/gy)];
  if (parts.map(([part]) => part).join("") !== plain)
    throw new CellMistake("isn't a length of time. Write it like 3 days");
  const seconds = parts.map(([, count, word]) => {
    const spelt = word || (parts.length === 1 && unit) || "";
    const each = SPELLINGS.find(([spelling]) => spelling.test(spelt))?.[1];
    if (each) return Number(count) * each;
    throw new CellMistake(
      spelt === "m" ? "could be minutes or months. Write min or mo" : "needs a unit, such as hours, days or weeks",
    );
  });
  return Math.round(seconds.reduce((sum, part) => sum + part, 0));
}

function readNumber(text: string, { label }: Prompt): number {
  const plain = plainNumbers(text)
    .replace("−", "-")
    .replace(new RegExp(`^(${label}|lvl\\.?)\\s*|(?<=\\d)(st|nd|rd|th)$`, "i"), "");
  if (!/^[-+]?\d*\.?\d+$/.test(plain)) throw new CellMistake("isn't a number");
  return Number(plain);
}

function readFlag(text: string): boolean {
  if (/^(y|yes|true|1|x|✓|✔)$/i.test(text)) return true;
  if (/^(n|no|false|0)$/i.test(text)) return false;
  throw new CellMistake("must be yes or no");
}

function readChoice(text: string, options: readonly Option[]): Option["value"] {
  // "Travelling lab" is "traveling".
  const key = (words: string | number): string =>
    bare(String(words))
      .replace(/lab(oratory)?$/, "")
      .replaceAll("ll", "l");
  const option = options.find(({ value, label }) => [value, label].map(key).includes(key(text)));
  if (!option) throw new CellMistake(`must be one of: ${options.map(({ label }) => label).join(", ")}`);
  return option.value;
}

const NO_PRICE = "no price";

function readLines(text: string): string[] {
  return text
    .split(/\n|(?<!\\);/)
    .map((line) => line.replaceAll("\\;", ";").trim())
    .filter(Boolean);
}

function readGood(line: string, column: Column): Good {
  const [, priced = line, at, bracketed] = /^(.*?)\s*(?:@\s*([^@]+)|\(\s*(\d[^()]*[a-z]\.?)\s*\))$/i.exec(line) ?? [];
  const price = (at ?? bracketed)?.replace(/\s+each$/i, "");
  const [, units = "1", name = priced] = /^(\d+)(?:\s*[x×]\s+|\s*×|\s+)(.+)$/i.exec(priced) ?? [];
  const priceCp = price === undefined || price === NO_PRICE ? null : readMoney(price, { ...column, unit: undefined });
  return { name: name.trim(), units: Number(units), priceCp };
}

/** `text` is trimmed and isn't empty. The field's own schema judges the value afterwards. */
export function readCell(text: string, column: Column): unknown {
  const { prompt, open } = column;
  switch (prompt.input) {
    case "number":
      return readNumber(text, prompt);
    case "money":
      return readMoney(text, column);
    case "span":
      return readSpan(text, column);
    case "flag":
      return readFlag(text);
    case "choice":
      return readChoice(text, prompt.options(open, {}));
    case "lines":
      return readLines(text);
    case "goods":
      // A comma after a bracketed price can only be the end of a line.
      return readLines(text.includes("@") ? text : text.replace(/\),\s*/g, ");")).map((line) => readGood(line, column));
    case "name":
      return text.replace(/\s*\n\s*/g, " ");
    default:
      return text;
  }
}

function writeSpan(seconds: number): string {
  const [unit, each] = Object.entries(SECONDS_IN).findLast(
    ([name, each]) => name !== "turn" && seconds % each === 0,
  ) ?? ["second", 1];
  return `${seconds / each} ${unit}${seconds === each ? "" : "s"}`;
}

const writeLines = (lines: readonly string[]): string => lines.map((line) => line.replaceAll(";", "\\;")).join("\n");

export const storedGoods = v.array(v.object({ name: v.string(), units: v.number(), priceCp: v.nullable(v.number()) }));

export function writeCell(value: unknown, { prompt, open, coinage }: Column): string {
  if (prompt.input === "choice") return prompt.options(open, {}).find((option) => option.value === value)?.label ?? "";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number" && prompt.input === "money") return formatMoney(value, coinage);
  if (typeof value === "number" && prompt.input === "span") return writeSpan(value);
  if (v.is(v.array(v.string()), value)) return writeLines(value);
  if (!v.is(storedGoods, value)) return String(value ?? "");
  return writeLines(
    value.map(
      ({ name, units, priceCp }) =>
        `${units} x ${name} @ ${priceCp === null ? NO_PRICE : formatMoney(priceCp, coinage)}`,
    ),
  );
}
