import * as v from "valibot";
import { type Formatter, tableEvent } from "../../engine/event.ts";
import type { Rulebook } from "../../engine/rulebook.ts";
import type { Step } from "../../engine/step.ts";
import { describeChanges } from "../../forms/describe-values.ts";
import type { Option } from "../../forms/field.ts";
import { id, integer, line, money, note, optional, prompted, whole } from "../../forms/field.ts";
import { LIMITS } from "../../forms/limits.ts";
import { refuse, type Verdict } from "../../forms/refusal.ts";
import { amend, entriesOf, find, must } from "../../state/register.ts";
import type { Kinds, Open } from "../../state/state.ts";
import { inMidSentence, unitsOf } from "../../text/goods.ts";
import { counted, withFullStop } from "../../text/words.ts";
import { type Listing, listingOf } from "../catalogue/state.ts";
import { presentAlchemists, stashesIn } from "../characters/present.ts";
import { checkShare, countPresent } from "../characters/shares.ts";
import type { Lot, Taking } from "./state.ts";

export function lotsOf<K extends Kinds>(open: Open<K>, character: unknown): Lot<K>[] {
  return entriesOf(open.lots).filter((lot) => lot.character === character);
}

/** What a character's work can draw on: their own lots, and then the stash's. */
export function lotsFor<K extends Kinds>(open: Open<K>, character: unknown): Lot<K>[] {
  const stashes = stashesIn(open).filter(({ id }) => id !== character);
  return [character, ...stashes.map(({ id }) => id)].flatMap((holder) => lotsOf(open, holder));
}

/** For a menu. Each says if it is the stash's, and those that would read alike are numbered, the oldest first. */
export function lotOptions<K extends Kinds>(
  open: Open<K>,
  lots: readonly Lot<K>[],
  say: (lot: Lot<K>) => string,
): Option<string>[] {
  const times = new Map<string, number>();
  return lots.map((lot) => {
    const label = say(lot) + (find(open.characters, lot.character)?.shared ? ", in the stash" : "");
    const place = (times.get(label) ?? 0) + 1;
    times.set(label, place);
    return { value: lot.id, label: place > 1 ? `${label}, batch ${place}` : label };
  });
}

/** The alchemists who could work on a lot. */
export function workersOn(open: Open, { character }: Lot): string[] {
  const holder = find(open.characters, character);
  return (holder?.shared ? presentAlchemists(open) : holder && !holder.companion ? [holder] : []).map(({ id }) => id);
}

/** Its entry in the catalogue. That goes by what the table believes, so it gives no truth away. */
export function listingFor(book: Rulebook, open: Open, lot: Lot): Listing | undefined {
  const believed = book.believedName?.(open, lot);
  return believed === null ? undefined : listingOf(open, believed ?? lot.name);
}

type Gift = { character: string; to: string; name: string; units: number };

function describeGift({ character, to, name, units }: Gift, formatter: Formatter): string {
  return `${formatter.name(character)} gives ${inMidSentence(formatter.name(to))} ${unitsOf(units, name)}.`;
}

type Age = Pick<Lot, "spoilsAt" | "spoiled">;

const ageOf = ({ spoilsAt, spoiled }: Age): Age => ({
  ...(spoilsAt !== undefined && { spoilsAt }),
  ...(spoiled && { spoiled }),
});

/** For goods that are made now. It goes by their name on the shelf, and never by the truth. */
function shelfLife(step: Step, name: string): Age {
  const keeps = listingOf(step.open, name)?.keepsSeconds;
  return keeps === undefined ? {} : { spoilsAt: step.now + keeps };
}

export const lotAdded = tableEvent(
  "lot.added",
  (book) => ({
    lot: id,
    character: id,
    name: v.string(),
    units: integer,
    priceCp: integer,
    note: v.string(),
    nature: v.nullable(book.nature),
    /** The character who gave it, out of a lot of their own. */
    from: v.optional(id),
    spoilsAt: v.optional(integer),
    spoiled: v.optional(v.boolean()),
  }),
  {
    evolve(open, { lot, character, name, units, priceCp, note, nature, spoilsAt, spoiled }) {
      open.lots[lot] = { id: lot, character, name, units, priceCp, note, nature, ...ageOf({ spoilsAt, spoiled }) };
    },
    news: "gift",
    isNews: ({ from }) => from !== undefined,
    touches: ({ character }) => character,
    describe({ character, name, units, from }, formatter) {
      if (from) return describeGift({ character: from, to: character, name, units }, formatter);
      const [holder, goods] = [formatter.name(character), unitsOf(units, name)];
      return find(formatter.open.characters, character)?.shared
        ? `${holder} gains ${goods}.`
        : `${holder} puts ${goods} on the shelf.`;
    },
  },
);

const TAKINGS = {
  used: "uses",
  consumed: "uses up",
  given: "gives away",
  sold: "sells",
  discarded: "discards",
  lost: "loses",
};

export const lotTaken = tableEvent(
  "lot.taken",
  {
    lot: id,
    character: id,
    name: v.string(),
    units: integer,
    how: v.picklist(["used", "consumed", "given", "sold", "discarded", "lost"]),
    /** Who used it, out of a stash. */
    user: v.optional(id),
  },
  {
    evolve(open, { lot, units }) {
      amend(open.lots, lot, (before) => ({ units: before.units - units }));
      if ((find(open.lots, lot)?.units ?? 0) <= 0) delete open.lots[lot];
    },
    describe: ({ character, name, units, how, user }, formatter) =>
      `${formatter.name(user ?? character)} ${TAKINGS[how]} ${unitsOf(units, name)}${user ? ` from ${inMidSentence(formatter.name(character))}` : ""}.`,
  },
);

// Names that the rules make up, and lots that they grow, can pass the limits on what people type.
export const lotDetails = {
  name: optional(prompted(line(4 * LIMITS.nameLength), { label: "Name", input: "name", namesGoods: true })),
  units: optional(whole(1, 100 * LIMITS.units, { label: "How many", blank: "No change" })),
  priceCp: optional(money({ label: "Price of each", blank: "No change" })),
  note: optional(note({ label: "Note", help: "The whole table can read it." })),
};

export const lotEdited = tableEvent(
  "lot.edited",
  { lot: id, name: v.string(), changes: v.strictObject(lotDetails) },
  {
    evolve: (open, { lot, changes }) => amend(open.lots, lot, () => changes),
    touches: ({ lot }, open) => find(open.lots, lot)?.character,
    describe: ({ name, changes }, formatter) =>
      `The label on ${name} is changed. ${withFullStop(describeChanges(lotDetails, changes, formatter))}`,
  },
);

export const lotHanded = tableEvent(
  "lot.handed",
  { lot: id, character: id, to: id, name: v.string(), units: integer },
  {
    evolve: (open, { lot, to }) => amend(open.lots, lot, () => ({ character: to })),
    news: "gift",
    touches: ({ to }) => to,
    describe: describeGift,
  },
);

export type NewLot<K extends Kinds> = Omit<Lot<K>, "id">;

/** For a lot whose id was chosen ahead. With `from`, it is split off from that character's lot, and is as old. */
export function shelveLot<K extends Kinds>(step: Step<K>, lot: string, goods: NewLot<K>, from?: string): void {
  const { character, name, units, priceCp, note, nature } = goods;
  const history = from ? { from, ...ageOf(goods) } : shelfLife(step, name);
  step.emit(lotAdded, { lot, character, name, units, priceCp, note, nature, ...history });
}

export function addLot<K extends Kinds>(step: Step<K>, goods: NewLot<K>, from?: string): string {
  const lot = step.newId("lot");
  shelveLot(step, lot, goods, from);
  return lot;
}

/** Goods that are bought or found, as the catalogue and the rulebook know them. */
export function addPlainLot(step: Step, character: string, name: string, units: number, priceCp?: number): string {
  const [plain, listing] = [step.book.plainGoods?.(name), listingOf(step.open, name)];
  return addLot(step, {
    character,
    units,
    note: "",
    nature: plain?.nature ?? null,
    name: plain?.name ?? listing?.name ?? name,
    priceCp: priceCp ?? listing?.priceCp ?? plain?.priceCp ?? 0,
  });
}

export function takeFrom(
  step: Step,
  lot: Lot,
  units: number,
  how: Taking["how"],
  more: { into?(): string; user?: string } = {},
): void {
  const user = find(step.open.characters, lot.character)?.shared && more.user !== lot.character && more.user;
  step.emit(lotTaken, { lot: lot.id, character: lot.character, name: lot.name, units, how, ...(user && { user }) });
  const taking = { units, how, into: more.into?.(), user: more.user };
  step.book.onTaken?.(step, lot, taking);
}

const SHARE = {
  most: LIMITS.lotsOfAPlayer,
  code: "too-many-lots",
  plural: "batches of goods",
  remedy: "Sell or discard some first.",
};

export function checkShelfShare(open: Open, to: string, sender: string, count = 1): Verdict {
  return checkShare(open, open.lots, SHARE, { to, sender, count });
}

export function checkShelfRoom(open: Open): Verdict {
  return checkRoomFor(open, 1);
}

export function checkRoomFor(open: Open, lots: number): Verdict {
  return countPresent(open, open.lots) + lots <= LIMITS.lots
    ? undefined
    : refuse(
        "too-many-lots",
        `The shelves are full, with ${counted(LIMITS.lots, "batch", "batches")} of goods. Sell or discard some first.`,
      );
}

export function checkUnits(open: Open, { lot, units }: { lot: string; units?: number }): Verdict {
  const held = must(open.lots, lot);
  return units === undefined || units <= held.units
    ? undefined
    : refuse("too-few-units", `They have only ${unitsOf(held.units, held.name)}.`);
}
