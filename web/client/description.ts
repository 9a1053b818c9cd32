import { listingFor } from "../../core/features/stores/lots.ts";
import type { Lot } from "../../core/features/stores/state.ts";
import type { Lab } from "./lab.ts";

/** What the table knows a lot to be: as its rulebook says, or else the catalogue. */
export function descriptionOf({ book, open }: Lab, lot: Lot): string {
  const nature = lot.nature ? book.describeNature(lot, lot.nature, open).join(" ") : "";
  return nature || (listingFor(book, open, lot)?.note ?? "");
}
