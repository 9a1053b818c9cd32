// Which column of a list goes into which of our fields.

import type { Fields } from "../../forms/field.ts";
import { listed } from "../../text/words.ts";
import { MAX_COLUMNS } from "../formats/limits.ts";
import { bare, quoted, SECRET_WORDS } from "../formats/text.ts";
import { type Aliases, isJoinable, meaningsFor, SURENESS } from "./headings.ts";
import type { Recogniser, Sheet } from "./sheet.ts";

export interface Columns {
  fields: Fields;
  aliases: Aliases;
}

/** Two uses of a column that are no field: it is added to the note under its heading, or counts the ingredient beside it. */
export const INTO_NOTE = "+note";
export const AS_COUNT = "+count";

export interface Mapping {
  /** For each column, a field's key or one of the two uses above. Null passes it over. */
  uses: readonly (string | null)[];
  /** By field, what stands in for a cell that is missing or empty. */
  defaults: Readonly<Record<string, string>>;
  /** By field and then by the list's own word, made `bare`, what to read in its place. */
  words: Readonly<Record<string, Readonly<Record<string, string>>>>;
  /** By row and then by field, what to read in place of the cell. */
  mended: Readonly<Record<number, Readonly<Record<string, string>>>>;
  leftOut: readonly number[];
}

/** A guess that somebody must look at before the list is imported. Saying what any of its columns is settles it. */
export interface Doubt {
  columns: number[];
  cause: string;
}

export const isRequired = (field: Fields[string]): boolean => field.type !== "optional";
export const labelOf = (fields: Fields, key: string): string => fields[key]?.prompt?.label ?? key;
export const noteField = (fields: Fields): string | undefined =>
  "note" in fields ? "note" : Object.keys(fields).find((key) => fields[key]?.prompt?.input === "note");

export function recogniserOf({ fields, aliases }: Columns): Recogniser {
  const meaningOf = meaningsFor(fields, aliases);
  return (headings) => new Set(headings.slice(0, MAX_COLUMNS).flatMap((heading) => meaningOf(heading)?.key ?? [])).size;
}

export const cellsUnder = ({ rows }: Sheet, column: number): string[] =>
  rows.flatMap(({ cells }) => cells[column]?.trim() || []);

const spaced = (heading: string): string => heading.replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z]M)(?=[A-Z])/g, " ");
const OPEN_WORDS =
  /^(is)?(visible|visibility|public|revealed|shown?|players?(know|see|visible)\w*|known(to|by)players)$/;
const REMARKS = /notes?|info|comments?|description|effects?|text|lore|ingredients?/i;

/** A column of the referee's own remarks is safe to pass over. One that picks out rows is not. */
function marksSecrets(sheet: Sheet, column: number): "by its heading" | "otherwise" | undefined {
  const [heading = "", cells] = [sheet.headings[column], cellsUnder(sheet, column)];
  if (SECRET_WORDS.test(spaced(heading)) && !REMARKS.test(heading))
    return cells.some((cell) => !/^(n|no|false|0|[-–—])$/i.test(cell)) ? "by its heading" : undefined;
  const isMark = (cell: string): boolean =>
    heading === "Section"
      ? SECRET_WORDS.test(cell)
      : /^(secret|hidden|([gd]m|referee)('?s)?([ -]?(eyes )?only)?)$/i.test(cell);
  return OPEN_WORDS.test(bare(heading)) || cells.some(isMark) ? "otherwise" : undefined;
}

/** The likeliest column for names, where no heading says so: most of its cells are short, different, and no numbers. */
function namesColumn(sheet: Sheet, isFree: (column: number) => boolean): number {
  return sheet.headings.findIndex((_, column) => {
    const names = new Set(cellsUnder(sheet, column).filter((cell) => cell.length <= 80 && /^\D*\p{L}{2}/u.test(cell)));
    return isFree(column) && names.size > 0.8 * cellsUnder(sheet, column).length;
  });
}

/** `given` has the columns whose use has been said. */
export function guessMapping(
  { fields, aliases }: Columns,
  sheet: Sheet,
  given: ReadonlyMap<number, string | null> = new Map(),
): { mapping: Mapping; doubts: Doubt[] } {
  const { headings } = sheet;
  const meanings = headings.map(meaningsFor(fields, aliases));
  const uses = headings.map((_, column) => given.get(column) ?? null);
  const doubts: Doubt[] = [];
  const named = (columns: number[]): string => listed(columns.map((column) => quoted(headings[column] ?? "")));
  const isFree = (column: number): boolean => uses[column] === null && !given.has(column);

  for (const [key, { prompt }] of Object.entries(fields)) {
    const rivals = uses.includes(key)
      ? []
      : [...headings.keys()].filter((at) => isFree(at) && meanings[at]?.key === key);
    const best = Math.max(...rivals.map((column) => meanings[column]?.sureness ?? 0));
    const columns = rivals.filter((column) => meanings[column]?.sureness === best);
    const joins = isJoinable(prompt) && best !== SURENESS.label;
    for (const column of joins ? columns : columns.slice(0, 1)) uses[column] = key;
    if (columns.length > 1 && !joins)
      doubts.push({
        columns,
        cause: `The header has more than one column for ${labelOf(fields, key)}: ${named(columns)}.`,
      });
  }

  if (!uses.includes("name")) {
    const column = namesColumn(
      sheet,
      (at) => isFree(at) || (!given.has(at) && isJoinable(fields[uses[at] ?? ""]?.prompt)),
    );
    if (column >= 0) uses[column] = "name";
    if (column >= 0 && bare(headings[column] ?? "") !== "description")
      doubts.push({
        columns: [column],
        cause: `No column is headed Name. The names may be in column ${column + 1}, ${named([column])}.`,
      });
  }

  for (const [column, heading] of headings.entries()) {
    if (!isFree(column)) continue;
    const isByGoods = [uses[column - 1], uses[column + 1]].some((key) => fields[key ?? ""]?.prompt?.input === "goods");
    if (isByGoods && /^(qty|quantity|amount|count|units)\d*$/.test(bare(heading))) uses[column] = AS_COUNT;
    // Beside a column of names, a “recipe” is what goes into it.
    const goods = Object.keys(fields).find((key) => fields[key]?.prompt?.input === "goods");
    if (goods && !uses.includes(goods) && /^(recipe|formula)$/.test(bare(heading))) uses[column] = goods;
    // Beside a price, or by a longer name, a “cost” is what it takes to make.
    const cost = Object.keys(fields).find(
      (key) => fields[key]?.prompt?.input === "money" && /cost/i.test(labelOf(fields, key)),
    );
    if (cost && !uses.includes(cost) && /cost/i.test(heading)) uses[column] = cost;
    const marks = marksSecrets(sheet, column);
    if (!marks) continue;
    if (marks === "by its heading" && "hidden" in fields && !uses.includes("hidden")) uses[column] = "hidden";
    doubts.push({
      columns: [column],
      cause: `The column ${named([column])} looks as if it marks rows as secret${"hidden" in fields ? "" : ", and everyone reads the catalogue"}.`,
    });
  }
  if (SECRET_WORDS.test(sheet.title.split(" › ").at(-1) ?? "") && !uses.includes("hidden"))
    doubts.push({ columns: [], cause: `The list is under the heading ${quoted(sheet.title)}, so it may be secret.` });
  return { mapping: { uses, defaults: {}, words: {}, mended: {}, leftOut: [] }, doubts };
}

export function passedOver({ headings }: Sheet, { uses }: Mapping): string[] {
  return headings.filter((heading, column) => heading !== "" && uses[column] === null);
}

/** The fields that no row could be read without. */
export function missingFields(fields: Fields, { uses, defaults }: Mapping): string[] {
  return Object.entries(fields).flatMap(([key, field]) =>
    isRequired(field) && !uses.includes(key) && !defaults[key] ? key : [],
  );
}
