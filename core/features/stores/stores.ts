import * as v from "valibot";
import { command } from "../../engine/command.ts";
import type { Feature } from "../../engine/feature.ts";
import { changesFrom } from "../../forms/describe-values.ts";
import type { Draft, Option } from "../../forms/field.ts";
import { id, money, name, note, optional, pick, whole, withDefault } from "../../forms/field.ts";
import { NO_FORECAST } from "../../forms/forecast.ts";
import { LIMITS } from "../../forms/limits.ts";
import { type Proposal, proposeFor } from "../../forms/proposal.ts";
import { refuse, type Verdict } from "../../forms/refusal.ts";
import { find, must } from "../../state/register.ts";
import type { Command, Open, View } from "../../state/state.ts";
import { formatMoney } from "../../text/money.ts";
import { checkRecipient, ifOwnerPresent, otherCharacters, presentCharacter } from "../characters/characters.ts";
import { checkPurseRoom, earn } from "../purses/purses.ts";
import {
  addLot,
  checkShelfRoom,
  checkShelfShare,
  checkUnits,
  lotAdded,
  lotDetails,
  lotEdited,
  lotHanded,
  lotTaken,
  takeFrom,
} from "./lots.ts";

const someUnits = optional(whole(1, 100 * LIMITS.units, { label: "How many", blank: "All of it" }));

const addGoods = command(
  "lot.add",
  {
    character: id,
    name: name({ label: "What it is" }),
    units: withDefault(whole(1, LIMITS.units, { label: "How many" }), 1),
    priceCp: withDefault(money({ label: "Price of each" }), 0),
    note: withDefault(note({ label: "Note" }), ""),
  },
  {
    title: "Give them goods",
    refereeOnly: true,
    creates: "lot",
    check: checkShelfRoom,
    resolve: (step, goods) => addLot(step, { ...goods, nature: null }),
  },
);

export const editLot = command(
  "lot.edit",
  { lot: id, ...lotDetails, decision: v.optional(id) },
  {
    title: "Edit",
    edits: true,
    refereeOnly: true,
    resolve(step, { lot, name, units, priceCp, note }) {
      const before = must(step.open.lots, lot);
      step.emit(lotEdited, { lot, name: before.name, changes: changesFrom(before, { name, units, priceCp, note }) });
    },
  },
);

const useLot = command(
  "lot.use",
  { lot: id, units: withDefault(whole(1, 100 * LIMITS.units, { label: "How many" }), 1) },
  {
    title: "Use",
    check: checkUnits,
    resolve: (step, { lot, units }) => takeFrom(step, must(step.open.lots, lot), units, "used"),
  },
);

function recipients(open: Open, { lot }: Draft): Option[] {
  return otherCharacters(open, { character: find(open.lots, String(lot))?.character });
}

const giveLot = command(
  "lot.give",
  { lot: id, to: pick({ label: "To", options: recipients }), units: someUnits },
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
    checkShare: (open, { to }, seat) => checkShelfShare(open, to, seat),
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
  { lot: id, units: someUnits, totalCp: optional(money({ label: "Total price", blank: "The usual price" })) },
  {
    title: "Sell",
    check: (open, sale) =>
      checkUnits(open, sale) ?? checkPurseRoom(open, must(open.lots, sale.lot).character, priceOf(open, sale)),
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

function proposals(open: Open, subject: string): Proposal[] {
  return [
    ...proposeFor(presentCharacter(open, subject), () => [addGoods.draft({ character: subject })]),
    ...proposeFor(
      ifOwnerPresent(open, find(open.lots, subject)),
      ({ id: lot, character, name, units, priceCp, note }) => {
        const [other] = otherCharacters(open, { character });
        return [
          useLot.draft({ lot }),
          other && giveLot.draft({ lot, to: other.value }),
          sellLot.draft({ lot }),
          discardLot.draft({ lot }),
          editLot.draft({ lot, name, units, priceCp, note }),
        ];
      },
    ),
  ];
}

function checkNamedLot({ open }: View, { character, lot }: Command): Verdict {
  if (lot === undefined) return undefined;
  const held = find(open.lots, lot);
  if (!held) return refuse("unknown-lot", "That is no longer in the stores.");
  return character === undefined || held.character === character
    ? undefined
    : refuse("not-their-lot", "That belongs to someone else. Ask them to hand it over first.");
}

export const stores: Feature = {
  commands: [addGoods, editLot, useLot, giveLot, sellLot, discardLot],
  events: [lotAdded, lotTaken, lotHanded, lotEdited],
  blank: () => ({ open: { lots: {} } }),
  proposals,
  ownerOf: (open, { lot }) => find(open.lots, lot)?.character,
  checkBefore: checkNamedLot,
};
