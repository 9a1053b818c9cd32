import * as v from "valibot";
import type { Rulebook } from "../../engine/rulebook.ts";
import { checkListing, storedListing } from "../../features/catalogue/catalogue.ts";
import { type Listing, listingFieldsOf, listingOf } from "../../features/catalogue/state.ts";
import type { Open } from "../../state/state.ts";
import { CellMistake } from "./quantities.ts";
import { type Change, changeFrom, type List, overlaid } from "./rows.ts";

const ALIASES = {
  name: ["item", "item name", "ingredient", "herb", "goods", "potion", "plant", "reagent", "material"],
  priceCp: ["cost", "value", "market price"],
  tags: ["tag", "type", "category"],
  note: ["notes", "description", "effect"],
  roll: ["dice"],
  lastsSeconds: ["duration"],
  keepsSeconds: ["keeps", "shelf life"],
  colour: ["color"],
};

export interface ReadListing {
  listing: Listing;
  change: Change;
}

/** Reads rows against this catalogue. */
export function goodsList(book: Rulebook, open: Open): List<ReadListing> {
  const fields = listingFieldsOf(book);
  const schema = v.object(fields);

  function judge(values: Record<string, unknown>): ReadListing {
    const held = listingOf(open, String(values.name));
    const read = v.parse(schema, overlaid(held, values));
    // Lists say how long an effect lasts, and seldom name it. It then goes by the name of the goods.
    if (read.lastsSeconds !== undefined) read.condition ??= read.name;
    const refusal = checkListing(read);
    if (refusal) throw new CellMistake(refusal.mistake, refusal.field);
    const listing = storedListing(book, read);
    return { listing, change: changeFrom(held, listing) };
  }

  return { fields, aliases: ALIASES, open, coinage: book.coinage(open.settings), judge };
}
