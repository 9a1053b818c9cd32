import * as v from "valibot";
import type { Rulebook } from "../../engine/rulebook.ts";
import { trueOrFalse, type Wording } from "../../forms/field.ts";
import { refuse, refuseForNow, type Verdict } from "../../forms/refusal.ts";
import { find, must } from "../../state/register.ts";
import type { Open } from "../../state/state.ts";
import { unitsOf } from "../../text/goods.ts";
import { checkUnits, lotsOf } from "./lots.ts";
import type { Lot } from "./state.ts";

/** One character's lots that the table can't tell apart, oldest first. They may still differ in secret. */
export type Stack = readonly [Lot, ...Lot[]];

/** All that the table is told of one of a lot. */
function likenessOf(book: Rulebook, lot: Lot): string {
  const { character, name, priceCp, note, nature, spoiled = false } = lot;
  const description = nature ? book.describeNature({ ...lot, units: 1 }, nature) : [];
  return JSON.stringify([character, name.toLowerCase(), priceCp, note, description, spoiled]);
}

export function stacksOf(book: Rulebook, lots: readonly Lot[]): Stack[] {
  const stacks = new Map<string, [Lot, ...Lot[]]>();
  for (const lot of lots) {
    const likeness = likenessOf(book, lot);
    const stack = stacks.get(likeness);
    if (stack) stack.push(lot);
    else stacks.set(likeness, [lot]);
  }
  return [...stacks.values()];
}

export function stackWith(book: Rulebook, open: Open, lot: Lot): Stack {
  const namesakes = lotsOf(open, lot.character).filter(({ name }) => name.toLowerCase() === lot.name.toLowerCase());
  return stacksOf(book, namesakes).find((stack) => stack.some(({ id }) => id === lot.id)) ?? [lot];
}

export const unitsIn = (lots: readonly { units: number }[]): number => lots.reduce((sum, { units }) => sum + units, 0);

/** So many of a lot, or with `alike` of its whole stack. Without `units`, it is all of them. */
export interface Handful {
  lot: string;
  units?: number;
  alike?: boolean;
}

export const howMany: Wording = {
  label: "How many",
  when: (open, { lot, alike }) => alike === true || find(open.lots, String(lot))?.units !== 1,
};

/** Takes from all of the owner's lots that the table can't tell from this one, oldest first. */
export const alike = v.optional(trueOrFalse);

/** How many come from each lot. */
export function partsOf(book: Rulebook, open: Open, { lot, units, alike }: Handful): { held: Lot; units: number }[] {
  const named = must(open.lots, lot);
  let left = units ?? Number.POSITIVE_INFINITY;
  return (alike ? stackWith(book, open, named) : [named]).flatMap((held) => {
    const taken = Math.min(left, held.units);
    left -= taken;
    return taken > 0 ? { held, units: taken } : [];
  });
}

export function checkHandful(open: Open, handful: Handful, book: Rulebook): Verdict {
  if (!handful.alike) return checkUnits(open, handful);
  const parts = partsOf(book, open, handful);
  if (unitsIn(parts) < (handful.units ?? 0))
    return refuse(
      "too-few-units",
      `The shelves hold only ${unitsOf(unitsIn(parts), must(open.lots, handful.lot).name)}.`,
    );
  return checkUnawaited(
    open,
    parts.map(({ held }) => held),
  );
}

export function checkUnawaited(open: Open, lots: readonly Lot[]): Verdict {
  return Object.values(open.waits).some((wait) => lots.some(({ id }) => id === wait.lot))
    ? refuseForNow("roll-awaited", "Some of that is waiting for a roll. Enter the roll first.")
    : undefined;
}
