import type * as v from "valibot";
import type { ValueFormatter } from "../forms/describe-values.ts";
import type { Values } from "../forms/field.ts";
import type { Audience, Commit, LabEvent } from "../state/commit.ts";
import type { Kinds, Open, Secret } from "../state/state.ts";
import type { Rulebook } from "./rulebook.ts";

/** What `describe` may look up. An event names everything else itself, for the log outlives lots and activities. */
export interface Formatter extends ValueFormatter {
  book: Rulebook;
  name(characterOrSeat: string): string;
  date(gameTime: number): string;
  /** A stretch of the calendar, whose own months may not be the rules' thirty days. */
  stretch(seconds: number): string;
  /** The date, and the time of day. */
  moment(gameTime: number): string;
}

export interface Told<F> {
  /** A sentence, or none for bookkeeping. */
  describe?(event: F, formatter: Formatter): string | undefined;
  /** Worth interrupting someone for. */
  news?: "finished" | "disaster" | "waiting" | "gift" | "announcement";
  /** For a kind of which only some are news. */
  isNews?(event: F): boolean;
  /** The character whose player finds it in their briefing, or null for everyone. */
  touches?(event: F, open: Open): string | null | undefined;
  /** No part of play, so a rewind leaves it be. It shares a commit only with its like. */
  lasting?: boolean;
  /** Its sentence is for the log, and is left out of a recap. */
  routine?: boolean;
}

interface Folded<K extends Kinds, F> {
  evolve?(open: Open<K>, event: F, commit: Commit): void;
  evolveSecret?(secret: Secret<K>, event: F, commit: Commit): void;
}

export interface EventKind<K extends Kinds = Kinds, F = object> extends Told<F>, Folded<K, F> {
  type: string;
  audience: Audience;
  fields(book: Rulebook): v.ObjectEntries;
  is(event: LabEvent): event is LabEvent & F;
}

type Entries<E> = E | ((book: Rulebook) => E);

export interface EventDefiners<K extends Kinds> {
  tableEvent<E extends v.ObjectEntries>(
    type: string,
    fields: Entries<E>,
    meaning: Told<Values<E>> & Folded<K, Values<E>>,
  ): EventKind<K, Values<E>>;
  /** It has no `evolve`, so no secret can reach the open half of the state. */
  refereeEvent<E extends v.ObjectEntries>(
    type: string,
    fields: Entries<E>,
    meaning: Told<Values<E>> & Omit<Folded<K, Values<E>>, "evolve">,
  ): EventKind<K, Values<E>>;
}

export function eventDefiners<K extends Kinds>(): EventDefiners<K> {
  const definer =
    (audience: Audience): EventDefiners<K>["tableEvent"] =>
    <E extends v.ObjectEntries>(type: string, fields: Entries<E>, meaning: Told<Values<E>> & Folded<K, Values<E>>) => ({
      ...meaning,
      type,
      audience,
      fields: (book) => (typeof fields === "function" ? fields(book) : fields),
      is: (event): event is LabEvent & Values<E> => event.type === type && event.audience === audience,
    });
  return { tableEvent: definer("table"), refereeEvent: definer("referee") };
}

export const { tableEvent, refereeEvent } = eventDefiners<Kinds>();
