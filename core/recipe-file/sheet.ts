import Papa from "papaparse";
import type { Fields } from "../lab/field.ts";
import { bare } from "./cells.ts";

const DELIMITERS = ["\t", ",", ";", "|"];
/** How far down a header is looked for, under titles and notes. */
const ROWS_OF_TITLE = 30;

export interface Heading {
  text: string;
  /** The field that it names, if any. */
  key?: string;
  unit?: string;
}

export interface Sheet {
  headings: Heading[];
  /** Numbered as a spreadsheet numbers them. */
  rows: { row: number; cells: string[] }[];
  /** The row of a quotation mark that is never closed. */
  unclosed?: number;
}

export type Aliases = Readonly<Record<string, readonly string[]>>;

const NAME_ALIASES = ["recipe", "recipe name", "item", "item name", "potion", "title"];

function headingOf(text: string, fields: Fields, aliases: Aliases): Heading & { exact: boolean } {
  const [, name = text, unit] = /^(.*?)(?:\s*[([]\s*(?:in\s+)?|\s+in\s+)([a-z.]+)\s*[)\]]?\s*$/i.exec(text) ?? [];
  const keys = Object.keys(fields);
  const exact = keys.find((key) => bare(fields[key]?.prompt?.label ?? "") === bare(name));
  const alias = keys.find((key) =>
    (key === "name" ? NAME_ALIASES : (aliases[key] ?? [])).map(bare).includes(bare(name)),
  );
  return { text: text.trim(), key: exact ?? alias, unit: unit?.toLowerCase(), exact: exact !== undefined };
}

function headingsOf(cells: readonly string[], fields: Fields, aliases: Aliases): Heading[] {
  const headings = cells.map((cell) => headingOf(cell, fields, aliases));
  // Beside "Name", a column called "Item" is something else.
  return headings.map((heading) =>
    heading.exact || !headings.some(({ key, exact }) => exact && key === heading.key)
      ? heading
      : { text: heading.text },
  );
}

const known = (headings: readonly Heading[]): number => headings.filter(({ key }) => key).length;

/** The delimiter and the header are found together: they are whichever make the most columns that we know. */
export function readSheet(file: string, fields: Fields, aliases: Aliases, mostRows: number): Sheet | undefined {
  const text = file.replace(/^\uFEFF/, "").replace(/\r+\n|\r/g, "\n");
  const [best] = DELIMITERS.flatMap((delimiter) =>
    Papa.parse(text, { delimiter, newline: "\n", preview: ROWS_OF_TITLE }).data.map((cells, index) => ({
      delimiter,
      index,
      headings: headingsOf(cells, fields, aliases),
    })),
  ).sort((a, b) => known(b.headings) - known(a.headings) || a.index - b.index);
  if (!best || known(best.headings) === 0) return undefined;
  const { data, errors } = Papa.parse(text, { delimiter: best.delimiter, newline: "\n" });
  const header = data[best.index]?.map(bare).join();
  const rows: Sheet["rows"] = [];
  for (const [index, cells] of data.entries()) {
    if (index <= best.index || cells.every((cell) => cell.trim() === "") || cells.map(bare).join() === header) continue;
    if (rows.push({ row: index + 1, cells }) > mostRows) break;
  }
  const broken = errors.find(({ type }) => type === "Quotes");
  return { headings: best.headings, rows, unclosed: broken && (broken.row ?? 0) + 1 };
}
