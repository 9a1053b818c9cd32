import { eventKind } from "./catalogue.ts";
import type { LabEvent } from "./commit.ts";
import type { Teller } from "./event.ts";
import { formatMoney } from "./money.ts";
import type { Rulebook } from "./rulebook.ts";
import { find, type Open } from "./state.ts";

export function tellerOf(book: Rulebook, open: Open): Teller {
  return {
    book,
    open,
    name: (id) => (find(open.characters, id) ?? find(open.seats, id))?.name ?? "Someone",
    money: (amountCp) => formatMoney(amountCp, book.coinage(open.settings)),
  };
}

export function describe(event: LabEvent, teller: Teller): string | undefined {
  return eventKind(teller.book, event).describe?.(event, teller);
}
