import type { Lot } from "../../core/features/stores/state.ts";
import { type Look, lookOf } from "../art/looks.ts";
import type { Pages } from "./rulebook-pages.ts";

/** What the rulebook made comes in a flask, and other goods in a pouch, unless their name says otherwise. */
export function lookOfLot(pages: Pages, lot: Lot): Look {
  const { shape, tint } = lookOf(lot.name, lot.nature ? "flask" : "pouch");
  return { shape, tint: pages.tint?.(lot) ?? tint };
}
