import * as v from "valibot";
import type { Rulebook } from "../../engine/rulebook.ts";
import { canHide, detailsIn, type Page, pageFields, pageSchema, recipesIn } from "../../features/recipes/recipes.ts";
import type { Recipe } from "../../features/recipes/state.ts";
import type { Fields } from "../../forms/field.ts";
import { LIMITS } from "../../forms/limits.ts";
import { parse } from "../../forms/parse.ts";
import { find } from "../../state/register.ts";
import type { View } from "../../state/state.ts";
import { unguarded } from "../../text/csv.ts";
import { formatNumber, listed, nameKey } from "../../text/words.ts";
import { CellMistake, LIKE_PLACEHOLDER, PLACEHOLDER, readCell } from "./cells.ts";
import { readSheet, type Sheet } from "./sheet.ts";

export const MAX_FILE_BYTES = 5 * 1024 * 1024;
export const MAX_ROWS = LIMITS.recipes;
/** More than any field holds, even with its semicolons escaped. */
const MAX_CELL = 25_000;
export const TOO_LARGE = "A recipe file can be at most 5 MB, which is more than a book can hold.";
export const NOT_TEXT = "That file isn't UTF-8 text. Save it from your spreadsheet as “CSV UTF-8”, or paste its cells.";

export interface FileMistake {
  row?: number;
  column?: string;
  cause: string;
}

export interface ReadPage {
  row: number;
  page: Page;
  change: "new" | "updated" | "unchanged";
  /** The page as the book has it now. */
  old?: Recipe;
  /** The file would show a page that is hidden now, or hide one that can't be, because a character knows it. */
  conflict?: "reveals" | "known";
}

export interface ReadingOptions {
  /** Every page that is new to the book is hidden, whatever the file says. */
  hideNew?: boolean;
  /** Every page that is hidden now stays so. */
  keepHidden?: boolean;
}

export interface Reading {
  pages: ReadPage[];
  /** With any of these, nothing is imported. */
  mistakes: FileMistake[];
  ignoredColumns: string[];
  tooLarge?: boolean;
}

export function describeMistake({ row, column, cause }: FileMistake): string {
  return row === undefined ? cause : `Row ${row}${column ? `, ${column}` : ""}: ${cause}`;
}

const isRequired = (field: Fields[string]): boolean => field.type !== "optional";

function sheetMistake(sheet: Sheet | undefined, fields: Fields): FileMistake | undefined {
  const labels = (keys: string[]): string => listed(keys.map((key) => fields[key]?.prompt?.label ?? key));
  const required = Object.keys(fields).filter((key) => fields[key] && isRequired(fields[key]));
  if (!sheet) return { cause: `No header row was found. It needs the columns ${labels(required)}.` };
  const keys = sheet.headings.flatMap(({ key }) => key ?? []);
  const missing = required.filter((key) => !keys.includes(key));
  const doubled = Object.keys(fields).filter((key) => keys.indexOf(key) !== keys.lastIndexOf(key));
  const row = sheet.headerRow;
  if (missing.length > 0) return { row, cause: `the header has no column for ${labels(missing)}.` };
  if (doubled.length > 0) return { row, cause: `the header has two columns for ${labels(doubled)}. Remove one.` };
  if (sheet.unclosed)
    return { row: sheet.unclosed, cause: "a quotation mark is out of place. Inside a quoted cell, write it twice." };
  return sheet.rows.length === 0 ? { cause: "There are no recipes under the header." } : undefined;
}

const tidied = (text: string): string =>
  text
    .normalize("NFC")
    .replaceAll("\u00A0", " ")
    .replace(/[\u200B\uFEFF]/g, "")
    .trim();

/** Reading tidies text. A value that differs from the book's only by that is the book's. */
function alike(a: unknown, b: unknown): boolean {
  const plain = (value: unknown): string =>
    JSON.stringify(value, (_, part) => (typeof part === "string" ? tidied(part).replace(/\r{1,2}\n|\r/g, "\n") : part));
  return plain(a) === plain(b);
}

/** A comma outside quotation marks has pushed cells past the header, if only an empty one as in `1,250 gp,`. */
function overflows({ headings }: Sheet, cells: readonly string[]): boolean {
  const extra = cells.slice(headings.length);
  const isHalf = (cell: string, index: number): boolean =>
    /^\d{1,3}$/.test(cell.trim()) && /^\d{3}\b/.test(cells[index + 1] ?? "");
  return extra.some((cell) => cell.trim() !== "") || (extra.length > 0 && cells.some(isHalf));
}

/** A cell that is left empty takes the field's default. */
function valuesOf(
  book: Rulebook,
  { open }: View,
  fields: Fields,
  sheet: Sheet,
  { row, cells }: Sheet["rows"][number],
  mistakes: FileMistake[],
): Record<string, unknown> {
  const values: Record<string, unknown> = {};
  if (overflows(sheet, cells)) {
    mistakes.push({
      row,
      cause: "it has more cells than the header. A cell with a comma in it needs quotation marks.",
    });
    return values;
  }
  for (const { index, key, text: column, unit } of sheet.columns) {
    const field = fields[key];
    if (!field?.prompt) continue;
    const raw = cells[index]?.trim() ?? "";
    const cell = tidied(raw.slice(0, MAX_CELL));
    const text = LIKE_PLACEHOLDER.test(cell) ? cell.replace(/^'/, "") : unguarded(cell);
    const blank = text === "" || (!isRequired(field) && PLACEHOLDER.test(cell));
    // A row that doesn't say must not give a hidden page away.
    if (blank && key === "hidden") continue;
    try {
      if (raw.length > MAX_CELL) throw new CellMistake("is too long");
      if (blank && isRequired(field)) throw new CellMistake("is empty");
      const value = blank
        ? undefined
        : readCell(text, { prompt: field.prompt, open, coinage: book.coinage(open.settings), unit });
      const parsed = parse(field, value);
      if (parsed.refusal) throw new CellMistake(parsed.refusal.mistake);
      values[key] = parsed.value;
    } catch (fault) {
      if (!(fault instanceof CellMistake)) throw fault;
      const quoted = text.length > 40 ? `${text.slice(0, 40)}…` : text;
      mistakes.push({ row, column, cause: `${blank ? "it" : `“${quoted}”`} ${fault.message}.` });
    }
  }
  return values;
}

/** What importing a file would do to this book. A column that the file lacks leaves a recipe's old value alone. */
export function readRecipeFile(book: Rulebook, view: View, text: string, options: ReadingOptions = {}): Reading {
  const fields = pageFields(book);
  const sheet = readSheet(text, fields, book.recipes?.aliases ?? {}, MAX_ROWS);
  const ignoredColumns = sheet?.headings.flatMap(({ key, text }) => (key || !text ? [] : text)) ?? [];
  if (sheet && sheet.rows.length > MAX_ROWS) {
    const cause = `A recipe file can have at most ${formatNumber(MAX_ROWS)} rows, as a book can have no more pages.`;
    return { pages: [], mistakes: [{ cause }], ignoredColumns, tooLarge: true };
  }
  const mistake = sheetMistake(sheet, fields);
  const reading: Reading = { pages: [], mistakes: mistake ? [mistake] : [], ignoredColumns };
  if (!sheet || mistake) return reading;

  const schema = pageSchema(book);
  const inBook = new Map(recipesIn(view).map((recipe) => [nameKey(tidied(recipe.name)), recipe]));
  const rowsByName = new Map<string, number>();
  for (const line of sheet.rows) {
    const { row } = line;
    const before = reading.mistakes.length;
    const values = valuesOf(book, view, fields, sheet, line, reading.mistakes);
    if (reading.mistakes.length > before) continue;
    const key = nameKey(String(values.name));
    const [old, twin] = [inBook.get(key), rowsByName.get(key)];
    if (twin) reading.mistakes.push({ row, column: "Name", cause: `“${values.name}” is in row ${twin} as well.` });
    rowsByName.set(key, twin ?? row);
    const held = old && v.parse(schema, { name: old.name, hidden: !find(view.open.recipes, old.id), ...old.details });
    const kept = Object.entries(held ?? {}).filter(([key, value]) => alike(value, values[key]));
    const page = v.parse(schema, { ...held, ...values, ...Object.fromEntries(kept) });
    const conflict = held?.hidden && !page.hidden ? "reveals" : page.hidden && !canHide(old) ? "known" : undefined;
    page.hidden ||= !!(held ? options.keepHidden && held.hidden : options.hideNew);
    page.hidden &&= canHide(old);
    const change = !held ? "new" : JSON.stringify(held) === JSON.stringify(page) ? "unchanged" : "updated";
    reading.pages.push({
      row,
      change,
      old,
      conflict,
      page: { name: page.name, hidden: page.hidden, details: detailsIn(book, page) },
    });
  }
  return reading;
}
