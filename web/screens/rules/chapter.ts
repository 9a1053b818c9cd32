import { formatRange, type RollTable } from "../../../core/dice/table.ts";

export interface Grid {
  caption?: string;
  head: readonly string[];
  rows: readonly (readonly (string | number)[])[];
}

/** A `ruling` settles a hole in the text, a `house` rule is ours, and a `setting` is the referee's to choose. */
export type Block = string | { mark: "ruling" | "house" | "setting"; text: string } | { grids: readonly Grid[] };

export interface Chapter {
  title: string;
  blocks: readonly Block[];
}

export const ruling = (text: string): Block => ({ mark: "ruling", text });
export const house = (text: string): Block => ({ mark: "house", text });
export const setting = (text: string): Block => ({ mark: "setting", text });
export const grids = (...shown: Grid[]): Block => ({ grids: shown });

export function gridOf<Entry>(
  heading: string,
  table: RollTable<Entry>,
  words: (entry: Entry) => string = String,
): Grid {
  return { head: [table.dice, heading], rows: table.rows.map((row) => [formatRange(row), words(row[2])]) };
}
