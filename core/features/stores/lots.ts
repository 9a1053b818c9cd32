import * as v from "valibot";
import { type Formatter, tableEvent } from "../../engine/event.ts";
import type { Step } from "../../engine/step.ts";
import { describeChanges } from "../../forms/describe-values.ts";
import { id, integer, line, money, note, optional, prompted, whole } from "../../forms/field.ts";
import { LIMITS } from "../../forms/limits.ts";
import type { Verdict } from "../../forms/refusal.ts";
import { refuse } from "../../forms/refusal.ts";
import { amend, entriesOf, find, must } from "../../state/register.ts";
import type { Kinds, Open } from "../../state/state.ts";
import { someOf } from "../../text/goods.ts";
import { counted } from "../../text/words.ts";
import { checkShare, countPresent } from "../characters/shares.ts";
import type { Lot, Taking } from "./state.ts";

export function unitsOf(units: number, name: string): string {
  return someOf(units, name);
}

export function lotsOf<K extends Kinds>(open: Open<K>, character: unknown): Lot<K>[] {
  return entriesOf(open.lots).filter((lot) => lot.character === character);
}

type Gift = { character: string; to: string; name: string; units: number };

function describeGift({ character, to, name, units }: Gift, formatter: Formatter): string {
  return `${formatter.name(character)} gives ${formatter.name(to)} ${unitsOf(units, name)}.`;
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
  }),
  {
    evolve(open, { lot, character, name, units, priceCp, note, nature }) {
      open.lots[lot] = { id: lot, character, name, units, priceCp, note, nature };
    },
    news: "gift",
    isNews: ({ from }) => from !== undefined,
    touches: ({ character }) => character,
    describe: ({ character, name, units, from }, formatter) =>
      from
        ? describeGift({ character: from, to: character, name, units }, formatter)
        : `${formatter.name(character)} puts ${unitsOf(units, name)} on the shelf.`,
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
  },
  {
    evolve(open, { lot, units }) {
      amend(open.lots, lot, (before) => ({ units: before.units - units }));
      if ((find(open.lots, lot)?.units ?? 0) <= 0) delete open.lots[lot];
    },
    describe: ({ character, name, units, how }, formatter) =>
      `${formatter.name(character)} ${TAKINGS[how]} ${unitsOf(units, name)}.`,
  },
);

// Names that the rules make up, and lots that they grow, can pass the limits on what people type.
export const lotDetails = {
  name: optional(prompted(line(4 * LIMITS.nameLength), { label: "Name", input: "name" })),
  units: optional(whole(1, 100 * LIMITS.units, { label: "How many" })),
  priceCp: optional(money({ label: "Price of each" })),
  note: optional(note({ label: "Note" })),
};

export const lotEdited = tableEvent(
  "lot.edited",
  { lot: id, name: v.string(), changes: v.strictObject(lotDetails) },
  {
    evolve: (open, { lot, changes }) => amend(open.lots, lot, () => changes),
    touches: ({ lot }, open) => find(open.lots, lot)?.character,
    describe: ({ name, changes }, formatter) =>
      `The label on ${name} is changed. ${describeChanges(lotDetails, changes, formatter)}.`,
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

export function addLot<K extends Kinds>(
  step: Step<K>,
  { character, name, units, priceCp, note, nature }: NewLot<K>,
  from?: string,
): string {
  const lot = step.newId("lot");
  step.emit(lotAdded, { lot, character, name, units, priceCp, note, nature, ...(from && { from }) });
  return lot;
}

export function takeFrom(step: Step, lot: Lot, units: number, how: Taking["how"], into?: () => string): void {
  step.emit(lotTaken, { lot: lot.id, character: lot.character, name: lot.name, units, how });
  const taking = { units, how, into: into?.() };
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
  return countPresent(open, open.lots) < LIMITS.lots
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
