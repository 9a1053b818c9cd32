import type { Step } from "../../engine/step.ts";
import { type Draft, optional, picks } from "../../forms/field.ts";
import { describeGood, type Good, MAX_GOODS } from "../../forms/good.ts";
import { refuse, type Verdict } from "../../forms/refusal.ts";
import { entriesOf, must } from "../../state/register.ts";
import type { Command, Open } from "../../state/state.ts";
import { heaped, inMidSentence } from "../../text/goods.ts";
import { listed, nameKey } from "../../text/words.ts";
import { isTagged, listingOf, taggedAs } from "../catalogue/state.ts";
import { presentCharacter } from "../characters/present.ts";
import { pay } from "../purses/purses.ts";
import { addPlainLot, lotsFor, takeFrom } from "./lots.ts";
import { shareOut } from "./matching.ts";
import type { Lot } from "./state.ts";

export interface Portion {
  lot: Lot;
  units: number;
}

/** Where one line of a recipe would come from: the character's stores first, then the stash, and then the market. */
export interface Supply {
  need: Good;
  stored: Portion[];
  /** The rest of it. With no price, it can't be had. */
  rest?: Good;
}

export interface Shopping {
  supplies: Supply[];
  /** What is used up from the stores. */
  takings: Portion[];
  bought: Good[];
  /** Neither in the stores nor for sale. */
  lacking: Good[];
  /** Someone else in the party who has some of that, and the name of what they have. */
  heldElsewhere(): { holder: string; goods: string } | undefined;
  costCp: number;
}

export interface Shopper {
  character: string;
  /** The names of the goods to take first, where any of a tag will do. */
  using?: readonly string[];
}

/** It goes by the name on the shelf. */
export function suits(open: Open, { name, any }: Good, lot: Lot): boolean {
  return !lot.spoiled && (any ? isTagged(listingOf(open, lot.name), name) : nameKey(lot.name) === nameKey(name));
}

/** What the market sells for a line: at the line's own price, or else the cheapest that the catalogue has. */
function onSale(open: Open, need: Good): Good {
  if (need.priceCp !== null) return need;
  const listings = need.any ? taggedAs(open, need.name) : [listingOf(open, need.name)];
  const [cheapest] = listings
    .flatMap((each) => (each?.priceCp === undefined ? [] : { name: each.name, priceCp: each.priceCp }))
    .sort((a, b) => a.priceCp - b.priceCp);
  const { any: _any, ...plain } = need;
  return cheapest ? { ...plain, ...cheapest } : need;
}

const NEVER = Number.MAX_SAFE_INTEGER;

/** For any of a tag: what was picked, then their own before the stash's, then what spoils soonest, and then the cheapest. */
function byPreference({ character, using = [] }: Shopper): (a: Lot, b: Lot) => number {
  const picked = using.map(nameKey);
  const unpicked = ({ name }: Lot): number => Number(!picked.includes(nameKey(name)));
  const others = (lot: Lot): number => Number(lot.character !== character);
  return (a, b) =>
    unpicked(a) - unpicked(b) ||
    others(a) - others(b) ||
    (a.spoilsAt ?? NEVER) - (b.spoilsAt ?? NEVER) ||
    a.priceCp - b.priceCp;
}

export function shoppingFor(open: Open, shopper: Shopper, needs: readonly Good[]): Shopping {
  const stores = needs.length > 0 ? lotsFor(open, shopper.character) : [];
  const places = new Map(stores.map((lot, place) => [lot, place]));
  const lines = needs.map((need) => {
    const lots = stores.filter((lot) => suits(open, need, lot));
    if (need.any) lots.sort(byPreference(shopper));
    return { need, sold: onSale(open, need), units: need.units, suits: lots.flatMap((lot) => places.get(lot) ?? []) };
  });
  // The stores go first to what can't be bought, and then to what would cost most.
  const urgent = lines.toSorted((a, b) => (b.sold.priceCp ?? NEVER) - (a.sold.priceCp ?? NEVER));
  const shares = shareOut(
    urgent,
    stores.map(({ units }) => units),
  );
  const supplies = lines.map((line): Supply => {
    const stored = [...(shares[urgent.indexOf(line)] ?? [])].flatMap(([place, units]) => {
      const lot = stores[place];
      return lot && units > 0 ? { lot, units } : [];
    });
    const units = stored.reduce((left, portion) => left - portion.units, line.units);
    return { need: line.need, stored, ...(units > 0 && { rest: { ...line.sold, units } }) };
  });
  const rests = supplies.flatMap(({ rest }) => rest ?? []);
  const bought = rests.filter(({ priceCp }) => priceCp !== null);
  const lacking = rests.filter(({ priceCp }) => priceCp === null);
  function heldElsewhere(): ReturnType<Shopping["heldElsewhere"]> {
    const found = entriesOf(open.lots).find(
      (lot) =>
        !places.has(lot) && lacking.some((need) => suits(open, need, lot)) && presentCharacter(open, lot.character),
    );
    return found && { holder: must(open.characters, found.character).name, goods: found.name };
  }
  return {
    supplies,
    takings: portionsOf(supplies.filter(({ need }) => !need.kept)),
    bought,
    lacking,
    heldElsewhere,
    costCp: priceOf(bought),
  };
}

export const priceOf = (goods: readonly Good[]): number =>
  goods.reduce((sum, { units, priceCp }) => sum + units * (priceCp ?? 0), 0);

/** A lot that serves several lines is taken from once. */
function portionsOf(supplies: readonly Supply[]): Portion[] {
  const units = new Map<Lot, number>();
  for (const portion of supplies.flatMap(({ stored }) => stored))
    units.set(portion.lot, (units.get(portion.lot) ?? 0) + portion.units);
  return [...units].map(([lot, units]) => ({ lot, units }));
}

/** All that goes into the work, by the names that it really has. */
export function consumedBy({ supplies }: Shopping): Good[] {
  const goods = supplies.flatMap(({ need, stored, rest }): Good[] => {
    if (need.kept) return [];
    if (!need.any) return [{ name: need.name, units: need.units, priceCp: need.priceCp }];
    const taken = stored.map(({ lot: { name, priceCp }, units }) => ({ name, units, priceCp }));
    return rest ? [...taken, { name: rest.name, units: rest.units, priceCp: rest.priceCp }] : taken;
  });
  return heaped(goods);
}

export const listOf = (list: readonly Pick<Good, "name" | "units" | "any">[]): string => listed(list.map(describeGood));

/** `supply` makes the command that would bring in something that is lacking. */
export function checkShopping(
  { lacking, heldElsewhere }: Shopping,
  advice: string,
  supply: (good: Good) => Command,
): Verdict {
  const [first] = lacking;
  if (!first) return undefined;
  const held = heldElsewhere();
  const remedy = held
    ? `${held.holder} has some ${held.goods}, and could hand it over or put it in the stash.`
    : advice;
  return refuse("missing-ingredient", `It needs ${listOf(lacking)}, which can't be bought. ${remedy}`, supply(first));
}

export function shop(step: Step, character: string, { takings, bought, costCp }: Shopping): void {
  for (const { lot, units } of takings) takeFrom(step, lot, units, "consumed", { user: character });
  pay(step, character, costCp, listOf(bought));
  for (const { name, units, priceCp, kept } of bought)
    if (kept) addPlainLot(step, character, name, units, priceCp ?? 0);
}

const goodsIn = (portions: readonly Portion[]): string =>
  listOf(heaped(portions.map(({ lot, units }) => ({ name: lot.name, units }))));

/** A phrase for each holder, as in “3 Embercaps from the party stash”. */
export function describeTakings(open: Open, takings: readonly Portion[]): string[] {
  return [...new Set(takings.map(({ lot }) => lot.character))].map((holder) => {
    const { name, shared } = must(open.characters, holder);
    return `${goodsIn(takings.filter(({ lot }) => lot.character === holder))} from ${shared ? inMidSentence(name) : "the stores"}`;
  });
}

/** What comes from where. */
export function describeShopping(open: Open, shopping: Shopping, money: (amountCp: number) => string): string[] {
  const { supplies, takings, bought, costCp } = shopping;
  const tools = goodsIn(portionsOf(supplies.filter(({ need }) => need.kept)));
  return [
    ...(bought.length > 0 ? [`${money(costCp)} for ${listOf(bought)}`] : []),
    ...describeTakings(open, takings),
    ...(tools ? [`the use of ${tools}`] : []),
  ];
}

/** Lets a player say what to use where any of a tag will do. It is asked only if there is a choice. */
export function usingField<O extends Open>(needsOf: (open: O, draft: Draft) => readonly Good[]) {
  function options(open: O, draft: Draft): { value: string; label: string }[] {
    const needs = needsOf(open, draft).filter(({ any }) => any);
    const lots =
      needs.length > 0
        ? lotsFor(open, draft.character).filter((lot) => needs.some((need) => suits(open, need, lot)))
        : [];
    return heaped(lots).map(({ name, units }) => ({ value: name, label: `${name} (${units})` }));
  }
  return optional(
    picks(MAX_GOODS, {
      label: "Use first",
      help: "Otherwise it takes what spoils soonest, and then the cheapest.",
      when: (open: O, draft) => options(open, draft).length > 1,
      options,
    }),
  );
}

/** Its share of what starting some work takes. A tool is bought only once. */
export function outlayFor({ takings, bought, lacking, costCp }: Shopping): {
  costCp: number;
  onceCp: number;
  takings: Portion[];
  wanting: Good[];
} {
  return { costCp, onceCp: priceOf(bought.filter(({ kept }) => kept)), takings, wanting: [...bought, ...lacking] };
}
