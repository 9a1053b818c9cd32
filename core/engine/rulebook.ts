import type * as v from "valibot";
import type { Fields } from "../forms/field.ts";
import type { Proposal } from "../forms/proposal.ts";
import type { Kinds, Open, View } from "../state/state.ts";
import type { Coinage } from "../text/money.ts";
import type { Definitions, Feature } from "./feature.ts";

/** A set of fields, and the proof that they parse to `T`. */
export type Form<T> = v.GenericSchema<unknown, T> & { entries: Fields };

/** What the engine asks of a rulebook. Each feature adds what it asks, with `declare module`. */
export interface Rulebook<K extends Kinds = Kinds> extends Definitions<K> {
  id: string;
  /** What it is built on. The engine knows of features only through this. */
  features: readonly Feature[];
  settings: Form<K["settings"]>;
  blank(): { open: K["open"]; secret: K["secret"] };
  coinage(settings: K["settings"]): Coinage;
  /** What could be done under these rules with the thing that has this id. */
  proposals(open: Open<K>, subject: string): Proposal[];
  refereeProposals?(view: View<K>, subject: string): Proposal[];
}

/** Every check goes through them several times. */
const featuresUsed = new WeakMap<Rulebook, readonly Feature[]>();

export function featuresOf(book: Rulebook): readonly Feature[] {
  let used = featuresUsed.get(book);
  if (!used) {
    used = book.features.filter((feature) => feature.isUsedBy?.(book) ?? true);
    featuresUsed.set(book, used);
  }
  return used;
}

/** The settings of a lab: each feature's, then the rulebook's own. */
export function settingsFields(book: Rulebook): Fields {
  return Object.fromEntries(
    [...featuresOf(book).map(({ settings = {} }) => settings), book.settings.entries].flatMap(Object.entries),
  );
}
