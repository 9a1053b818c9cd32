import { listingOf } from "../../../core/features/catalogue/state.ts";
import { diceIn } from "../../../core/features/tables/rows.ts";
import type { ReadPage } from "../../../core/files/lists/recipes.ts";
import type { Open } from "../../../core/state/state.ts";

type Effect = { name: string; note: string; roll: string };

/** Entries for the catalogue, from the pages that the table can read and whose words name just one roll. */
export function effectsIn(open: Open, pages: readonly ReadPage[]): Effect[] {
  return pages.flatMap(({ page: { name, hidden, details } }) => {
    const { effect, note }: Record<string, unknown> = { ...details };
    const words = String(effect || note || "");
    const [roll, another] = diceIn(words);
    return roll && !another && !hidden && !listingOf(open, name) ? { name, note: words, roll } : [];
  });
}
