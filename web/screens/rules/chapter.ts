import { formatRange, type RollTable } from "../../../core/dice/table.ts";
import { diceInWords } from "../../../core/dice/words.ts";
import type { Block, Grid } from "../../client/rulebook-pages.ts";

export const ruling = (text: string): Block => ({ mark: "ruling", text });
export const house = (text: string): Block => ({ mark: "house", text });
export const setting = (text: string): Block => ({ mark: "setting", text });
export const grids = (...shown: Grid[]): Block => ({ grids: shown });

export function gridOf<Entry>(
  heading: string,
  table: RollTable<Entry>,
  words: (entry: Entry) => string = String,
): Grid {
  return { head: [diceInWords(table.dice), heading], rows: table.rows.map((row) => [formatRange(row), words(row[2])]) };
}
