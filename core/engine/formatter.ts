import type { LabEvent } from "../state/commit.ts";
import type { Open } from "../state/state.ts";
import type { Calendar } from "../text/calendar.ts";
import { formatMoney } from "../text/money.ts";
import { DAY, formatDate, formatMoment, formatSpan } from "../text/time.ts";
import { counted } from "../text/words.ts";
import type { Formatter } from "./event.ts";
import { eventKind } from "./registry.ts";
import { bookAt, featuresOf, type Rulebook } from "./rulebook.ts";

export function formatterOf(book: Rulebook, open: Open): Formatter {
  const calendar = (): Calendar | null =>
    featuresOf(book).reduce<Calendar | null>((found, feature) => found ?? feature.calendarOf?.(open) ?? null, null);
  return {
    get book() {
      return bookAt(book, open);
    },
    date: (gameTime) => formatDate(gameTime, calendar()),
    stretch: (seconds) => (calendar() && seconds % DAY === 0 ? counted(seconds / DAY, "day") : formatSpan(seconds)),
    moment: (gameTime) => formatMoment(gameTime, calendar()),
    open,
    name: (id) =>
      featuresOf(book)
        .map((feature) => feature.nameOf?.(open, id))
        .find(Boolean) ?? "Someone",
    money: (amountCp) => formatMoney(amountCp, book.coinage(open.settings)),
  };
}

export function describe(event: LabEvent, formatter: Formatter): string | undefined {
  return eventKind(formatter.book, event).describe?.(event, formatter);
}
