import * as v from "valibot";
import { command } from "../../engine/command.ts";
import { tableEvent } from "../../engine/event.ts";
import type { Definitions, Taking } from "../../engine/rulebook.ts";
import type { Step } from "../../engine/step.ts";
import { changesFrom, describeChanges } from "../../forms/describe-values.ts";
import {
  id,
  integer,
  line,
  money,
  name,
  note,
  optional,
  pick,
  prompted,
  whole,
  withDefault,
} from "../../forms/field.ts";
import { NO_FORECAST } from "../../forms/forecast.ts";
import { LIMITS } from "../../forms/limits.ts";
import { refuse, type Verdict } from "../../forms/refusal.ts";
import { amend, find, type Kinds, type Lot, must, type Open } from "../../state/state.ts";
import { formatMoney } from "../../text/money.ts";
import { counted } from "../../text/words.ts";
import { checkRecipient, otherCharacters } from "../characters/characters.ts";
import { earn } from "../purses/purses.ts";

export function unitsOf(units: number, name: string): string {
  return `${counted(units, "unit")} of ${name}`;
}

export function lotsOf<K extends Kinds>(open: Open<K>, character: unknown): Lot<K>[] {
  return Object.values(open.lots).filter((lot) => lot.character === character);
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
  }),
  {
    evolve(open, { lot, character, name, units, priceCp, note, nature }) {
      open.lots[lot] = { id: lot, character, name, units, priceCp, note, nature };
    },
    describe: ({ character, name, units }, formatter) =>
      `Into ${formatter.name(character)}'s stores: ${unitsOf(units, name)}.`,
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
const lotDetails = {
  name: optional(prompted(line(4 * LIMITS.nameLength), { label: "Name", input: "name" })),
  units: optional(whole(1, 100 * LIMITS.units, { label: "Units" })),
  priceCp: optional(money({ label: "Price of a unit" })),
  note: optional(note({ label: "Note" })),
};

export const lotEdited = tableEvent(
  "lot.edited",
  { lot: id, name: v.string(), changes: v.strictObject(lotDetails) },
  {
    evolve: (open, { lot, changes }) => amend(open.lots, lot, () => changes),
    describe: ({ name, changes }, formatter) =>
      `The lot of ${name} is edited. ${describeChanges(lotDetails, changes, formatter)}.`,
  },
);

const lotHanded = tableEvent(
  "lot.handed",
  { lot: id, character: id, to: id, name: v.string(), units: integer },
  {
    evolve: (open, { lot, to }) => amend(open.lots, lot, () => ({ character: to })),
    describe: ({ character, to, name, units }, formatter) =>
      `${formatter.name(character)} gives ${formatter.name(to)} ${unitsOf(units, name)}.`,
  },
);

export type NewLot<K extends Kinds> = Omit<Lot<K>, "id">;

export function addLot<K extends Kinds>(
  step: Step<K>,
  { character, name, units, priceCp, note, nature }: NewLot<K>,
): string {
  const lot = step.newId("lot");
  step.emit(lotAdded, { lot, character, name, units, priceCp, note, nature });
  return lot;
}

export function takeFrom(step: Step, lot: Lot, units: number, how: Taking["how"], into?: () => string): void {
  step.emit(lotTaken, { lot: lot.id, character: lot.character, name: lot.name, units, how });
  const taking = { units, how, into: into?.() };
  step.book.onTaken?.(step, lot, taking);
}

export function checkShelfRoom(open: Open): Verdict {
  return Object.keys(open.lots).length < LIMITS.lots
    ? undefined
    : refuse("too-many-lots", `The stores hold ${counted(LIMITS.lots, "lot")}. Sell or discard some first.`);
}

export function checkUnits(open: Open, { lot, units }: { lot: string; units?: number }): Verdict {
  const held = must(open.lots, lot);
  return units === undefined || units <= held.units
    ? undefined
    : refuse("too-few-units", `That lot has only ${unitsOf(held.units, held.name)}.`);
}

const someUnits = optional(whole(1, 100 * LIMITS.units, { label: "Units", blank: "All of it" }));

const addGoods = command(
  "lot.add",
  {
    character: id,
    name: name({ label: "What it is" }),
    units: withDefault(whole(1, LIMITS.units, { label: "Units" }), 1),
    priceCp: withDefault(money({ label: "Price of a unit" }), 0),
    note: withDefault(note({ label: "Note" }), ""),
  },
  {
    title: "Give other goods",
    refereeOnly: true,
    creates: "lot",
    check: checkShelfRoom,
    resolve: (step, goods) => addLot(step, { ...goods, nature: null }),
  },
);

const editLot = command(
  "lot.edit",
  { lot: id, ...lotDetails, decision: v.optional(id) },
  {
    title: "Edit",
    refereeOnly: true,
    resolve(step, { lot, name, units, priceCp, note }) {
      const before = must(step.open.lots, lot);
      step.emit(lotEdited, { lot, name: before.name, changes: changesFrom(before, { name, units, priceCp, note }) });
    },
  },
);

const useLot = command(
  "lot.use",
  { lot: id, units: withDefault(whole(1, 100 * LIMITS.units, { label: "Units" }), 1) },
  {
    title: "Use",
    check: checkUnits,
    resolve: (step, { lot, units }) => takeFrom(step, must(step.open.lots, lot), units, "used"),
  },
);

const giveLot = command(
  "lot.give",
  { lot: id, to: pick({ label: "To", options: otherCharacters }), units: someUnits },
  {
    title: "Give",
    check(open, gift) {
      const { character, units } = must(open.lots, gift.lot);
      const splits = (gift.units ?? units) < units;
      return (
        checkRecipient(open, character, gift.to) ??
        checkUnits(open, gift) ??
        (splits ? checkShelfRoom(open) : undefined)
      );
    },
    resolve(step, { lot, to, units }) {
      const held = must(step.open.lots, lot);
      if (units === undefined || units === held.units) {
        step.emit(lotHanded, { lot, character: held.character, to, name: held.name, units: held.units });
        return;
      }
      takeFrom(step, held, units, "given", () => addLot(step, { ...held, character: to, units }));
    },
  },
);

function priceOf(open: Open, { lot, units, totalCp }: { lot: string; units?: number; totalCp?: number }): number {
  const held = must(open.lots, lot);
  return totalCp ?? (units ?? held.units) * held.priceCp;
}

const sellLot = command(
  "lot.sell",
  { lot: id, units: someUnits, totalCp: optional(money({ label: "Total price", blank: "Its listed price" })) },
  {
    title: "Sell",
    check: checkUnits,
    resolve(step, sale) {
      const held = must(step.open.lots, sale.lot);
      takeFrom(step, held, sale.units ?? held.units, "sold");
      earn(step, held.character, priceOf(step.open, sale), `the sale of ${held.name}`);
    },
    forecast(open, sale, book) {
      const totalCp = priceOf(open, sale);
      const text = formatMoney(totalCp, book.coinage(open.settings));
      const warnings = totalCp === 0 ? ["That is for nothing. Type the price that was agreed."] : [];
      return { ...NO_FORECAST, facts: [{ label: "It fetches", text }], warnings };
    },
  },
);

const discardLot = command(
  "lot.discard",
  { lot: id, units: someUnits },
  {
    title: "Discard",
    check: checkUnits,
    resolve(step, { lot, units }) {
      const held = must(step.open.lots, lot);
      takeFrom(step, held, units ?? held.units, "discarded");
    },
  },
);

export const stores: Definitions = {
  commands: [addGoods, editLot, useLot, giveLot, sellLot, discardLot],
  events: [lotAdded, lotTaken, lotHanded, lotEdited],
};
