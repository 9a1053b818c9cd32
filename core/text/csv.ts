import Papa from "papaparse";

/** What a spreadsheet would run, with any apostrophes that already guard it. */
const FORMULA = /^'*\s*[=+\-@]/;

/** With a byte-order mark, without which Excel garbles accents. */
export const CSV_START = "\uFEFF";

export function csvRows(rows: readonly (readonly string[])[]): string {
  return `${Papa.unparse(
    rows.map((cells) => cells.map((cell) => (FORMULA.test(cell) ? `'${cell}` : cell))),
    { newline: "\r\n" },
  )}\r\n`;
}

/** Undoes the guard that `csvRows` puts on a cell. */
export function unguarded(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}
