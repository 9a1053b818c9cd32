import { meanOf, oddsOf } from "../../dice/odds.ts";
import { checkFree } from "../../features/bench/activities.ts";
import type { Outlay } from "../../features/bench/state.ts";
import { type Apparatus, averageBreakage, termsIfWired, worstCase } from "../../features/mishaps/terms.ts";
import { checkAffordable, debtWarnings, pay } from "../../features/purses/purses.ts";
import { addLot } from "../../features/stores/lots.ts";
import {
  checkShopping,
  consumedBy,
  describeShopping,
  outlayFor,
  type Shopper,
  type Shopping,
  shop,
  shoppingFor,
} from "../../features/stores/shopping.ts";
import { addGoods } from "../../features/stores/stores.ts";
import { type Factor, type Forecast, sumOf, withBreakage } from "../../forms/forecast.ts";
import type { Good } from "../../forms/good.ts";
import type { Verdict } from "../../forms/refusal.ts";
import { must } from "../../state/register.ts";
import { unitsOf } from "../../text/goods.ts";
import { GP, inGold } from "../../text/money.ts";
import { DAY, formatSpan, HOUR, MINUTE } from "../../text/time.ts";
import { listed, nameKey } from "../../text/words.ts";
import { itemIn } from "./belief.ts";
import { askAboutFlaw, drawFlaw } from "./flaws.ts";
import { haveMishap, mishapPercent } from "./mishaps.ts";
import { CRAFTED_A_DAY_CP, MATERIALS, MISHAP, RUIN_PERCENT_A_POINT, TAKE_TEN, WORKING_HOURS } from "./tables.ts";
import { addSubstance } from "./truth.ts";
import type { Batch, Flaw, OldActivity, OldOpen, OldStep, Page } from "./types.ts";
import {
  alsoNeeds,
  chanceToMake,
  checkAssistant,
  checkEquipped,
  checkLevel,
  d20,
  type Ending,
  type Order,
} from "./undertaking.ts";

// One batch at the bench, whether from a recipe or in the course of research.

/** A batch as the crafter believes it to be. Starting it and forecasting it both read this. */
export interface Job {
  order: Order & Apparatus & Shopper;
  name: string;
  believed: string | null;
  priceCp: number;
  level: number;
  /** The item's own, which aid is held against. */
  itemDc: number;
  dc: number;
  units: number;
  /** For all of them. */
  special: readonly Good[];
  conditions: readonly string[];
  factors: Factor[];
  rolled: boolean;
  knowsRecipe: boolean;
}

export function secondsFor({ settings }: OldOpen, { priceCp, units }: Pick<Job, "priceCp" | "units">): number {
  const days = (priceCp * units) / CRAFTED_A_DAY_CP;
  if (settings.craftingTime === "days") return Math.max(1, Math.ceil(days)) * DAY;
  const [minutes, aDay] = [
    Math.max(1, Math.ceil((priceCp * units * WORKING_HOURS * HOUR) / MINUTE / CRAFTED_A_DAY_CP)),
    (WORKING_HOURS * HOUR) / MINUTE,
  ];
  return Math.floor(minutes / aDay) * DAY + (minutes % aDay) * MINUTE;
}

function costsOf(open: OldOpen, job: Job): { commonCp: number; shopping: Shopping; totalCp: number } {
  const share = job.special.some(({ priceCp, kept }) => priceCp !== null && !kept)
    ? MATERIALS.withPricedSpecial
    : MATERIALS.plain;
  const commonCp = Math.ceil((job.priceCp * job.units) / share);
  const shopping = shoppingFor(open, job.order, job.special);
  return { commonCp, shopping, totalCp: commonCp + shopping.costCp };
}

export function checkJob(open: OldOpen, job: Job): Verdict {
  const { order } = job;
  const { shopping, totalCp } = costsOf(open, job);
  return (
    checkEquipped(open) ??
    checkLevel(open, order.character, job.level) ??
    checkShopping(shopping, "Ask the referee where to find that.", ({ name, units, any }) =>
      addGoods.draft(any ? { units } : { name, units }),
    ) ??
    checkFree(open, order.character) ??
    checkAssistant(open, order, job.itemDc) ??
    checkAffordable(open, order.character, totalCp)
  );
}

export function outlayOf(open: OldOpen, job: Job): Outlay {
  const { shopping, totalCp } = costsOf(open, job);
  return { ...outlayFor(shopping), costCp: totalCp, seconds: secondsFor(open, job) };
}

/** Pays for it, and gives what the work must remember. */
export function prepare(step: OldStep, job: Job): Batch {
  const { order, name, units, priceCp, believed, rolled, knowsRecipe } = job;
  const { commonCp, shopping } = costsOf(step.open, job);
  pay(step, order.character, commonCp, "common materials");
  shop(step, order.character, shopping);
  const crew = [order.character, ...(order.assistant ? [order.assistant] : [])].map((member) => {
    const { id, name, sheet } = must(step.open.characters, member);
    const gear = sheet.safetyGear ? MISHAP.safetyGear : 0;
    return { id, name, fortitude: sheet.fortitude + gear, reflex: sheet.reflex + gear, will: sheet.will + gear };
  });
  const chart = termsIfWired(step.open, order);
  return {
    name,
    units,
    priceCp,
    believed,
    rolled,
    knowsRecipe,
    bonus: sumOf(job.factors),
    special: consumedBy(shopping),
    stocked: shopping.takings.map(({ lot: { name, priceCp, note }, units }) => ({ name, units, priceCp, note })),
    crew,
    chart,
  };
}

export function forecastOf(open: OldOpen, job: Job): Forecast {
  const { dc, factors, rolled, knowsRecipe, order } = job;
  const bonus = sumOf(factors);
  const { commonCp, shopping, totalCp } = costsOf(open, job);
  const mishap = rolled ? meanOf(oddsOf("1d20"), (face) => mishapPercent(dc - face - bonus, knowsRecipe) / 100) : 0;
  const success = rolled ? chanceToMake(dc, bonus) : 1;
  const chart = termsIfWired(open, order);
  const breakageCp = GP * averageBreakage(chart, mishap);
  const materials = [`${inGold(commonCp)} for common materials`, ...describeShopping(open, shopping, inGold)].join(
    "; ",
  );
  const worst = chart
    ? worstCase(chart)
    : { label: "Worst case", text: "An explosion of up to 48 damage, a lasting harm, or a bad batch that looks sound" };
  return {
    chances: { success, mishap },
    means: { costCp: totalCp },
    labels: { success: "Success", mishap: "A mishap" },
    target: { label: rolled ? "A secret d20 against DC" : "Taking 10 against DC", total: dc, factors },
    danger: "mishap",
    breakageCp,
    facts: [
      withBreakage({ label: "Cost", text: materials }, breakageCp > 0 && inGold(breakageCp)),
      { label: "Time", text: formatSpan(secondsFor(open, job)) },
      ...(mishap > 0 && chart
        ? [{ label: "A mishap", text: "Ruins the batch, whichever row of the chart comes up" }]
        : []),
      mishap > 0
        ? worst
        : {
            label: "Worst case",
            text:
              success < 1 ? "The batch fails, and materials are lost" : "None, unless the recipe was learnt wrongly",
          },
    ],
    warnings: [...job.conditions.map(alsoNeeds), ...debtWarnings(open, order.character, totalCp)],
  };
}

// House rule: each kind of special ingredient has a 10% chance, for each point missed, to be ruined with the rest.
function salvage(
  step: OldStep,
  character: string,
  { special, stocked = [], knowsRecipe }: Batch,
  margin: number,
): string {
  const percent = knowsRecipe ? margin * RUIN_PERCENT_A_POINT : 100;
  const saved = special.filter(
    ({ name }) =>
      percent < 100 &&
      step.within(`It takes ${percent + 1} or more`, () => step.roll(`Ruin: ${name}`, "1d100", { secret: true })) >
        percent,
  );
  for (const { name, units, priceCp } of saved) {
    const own = stocked.filter((lot) => nameKey(lot.name) === nameKey(name));
    const bought = { name, units: own.reduce((left, lot) => left - lot.units, units), priceCp: priceCp ?? 0, note: "" };
    for (const lot of [...own, bought]) if (lot.units > 0) addLot(step, { ...lot, character, nature: null });
  }
  return saved.length > 0
    ? `The materials are ruined, all but the ${listed(saved.map(({ name }) => name))}.`
    : "The materials are ruined.";
}

export interface Crafted extends Ending {
  lot?: string;
  flaw?: Flaw | null;
}

export interface Reality {
  recipe: Page;
  /** The item's own, which sets the saves. */
  itemDc: number;
  dc: number;
  /** What the crafter doesn't know that they have. */
  penalty: number;
  /** Of one who has the recipe wrong. */
  flaw: Flaw | null;
}

// Ruling: the check is secret, for an open failure would give away a batch that only looks sound.
export function finishBatch(
  step: OldStep,
  activity: OldActivity,
  batch: Batch,
  { recipe, itemDc, dc, penalty, flaw: usual }: Reality,
): Crafted {
  const { character } = activity;
  const { name, units, priceCp, believed, rolled, bonus, knowsRecipe } = batch;
  const margin =
    dc - (rolled ? step.roll(`Craft (DC ${dc})`, d20(bonus + penalty), { secret: true }) : TAKE_TEN + bonus);
  let flaw = usual;
  if (margin > 0) {
    const percent = mishapPercent(margin, knowsRecipe);
    const befalls =
      percent >= 100 ||
      (percent > 0 && step.roll(`Mishap chance (${percent} or under)`, "1d100", { secret: true }) <= percent);
    const aftermath = befalls && haveMishap(step, activity, batch, itemDc);
    if (!aftermath || aftermath === "held")
      return { succeeded: false, summary: salvage(step, character, batch, margin) };
    if (aftermath === "lost") return { succeeded: false, summary: "All of the materials are lost.", final: true };
    const drawn = aftermath.flaw && drawFlaw(step, aftermath.flaw, recipe);
    if (drawn) askAboutFlaw(step, `${must(step.open.characters, character).name}'s batch of ${name}`, drawn);
    flaw = drawn;
  }
  const nature = {
    standing: "made" as const,
    believed,
    remarks: [itemIn(step.open, believed)?.effect].flatMap((text) => text || []),
  };
  const lot = addSubstance(step, { character, name, units, priceCp, nature }, { recipe, flaw, lie: null });
  const made = unitsOf(units, name);
  const summary = activity.title.endsWith(made) ? "It is made and shelved." : `It yields ${made}.`;
  return { succeeded: true, summary, lot, flaw };
}
