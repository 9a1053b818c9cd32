import type { Rulebook } from "../../engine/rulebook.ts";
import { pageFields, recipesIn } from "../../features/recipes/recipes.ts";
import type { Fields } from "../../forms/field.ts";
import { find } from "../../state/register.ts";
import type { View } from "../../state/state.ts";
import { CSV_START, csvRows } from "../../text/csv.ts";
import { LIKE_PLACEHOLDER, writeCell } from "./cells.ts";

/** The book as this view has it, in a file that imports again unchanged. */
export function writeRecipeFile(book: Rulebook, view: View): string {
  const { open } = view;
  const fields: Fields = pageFields(book);
  const columns = Object.entries(fields).flatMap(([key, { prompt }]) =>
    prompt ? { key, prompt, open, coinage: book.coinage(open.settings) } : [],
  );
  const rows = recipesIn(view).map(({ id, name, details }) => {
    const values: Record<string, unknown> = { name, hidden: !find(open.recipes, id), ...details };
    return columns.map((column) => writeCell(values[column.key], column).replace(LIKE_PLACEHOLDER, "'$&"));
  });
  return CSV_START + csvRows([columns.map(({ prompt }) => prompt.label), ...rows]);
}
