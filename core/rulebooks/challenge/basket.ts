import * as v from "valibot";
import { finish, progress } from "../../features/bench/activities.ts";
import { checkAffordable, debtWarnings, pay } from "../../features/purses/purses.ts";
import { lotAdded, unitsOf } from "../../features/stores/lots.ts";
import { id, wholeNumber } from "../../forms/field.ts";
import { type Forecast, NO_FORECAST } from "../../forms/forecast.ts";
import { refuse, type Verdict } from "../../forms/refusal.ts";
import { must } from "../../state/register.ts";
import { GP, inGold } from "../../text/money.ts";
import { listed } from "../../text/words.ts";
import { endStep } from "./actions.ts";
import { rollVolatilityDown } from "./cards.ts";
import { workingTime } from "./checks.ts";
import { type Choice, choicesIn, settleChoice } from "./choices.ts";
import { AWAITED, Crucible, checkAwaits } from "./crucible.ts";
import { BASIC_ITEMS } from "./tables.ts";
import { type ChallengeActivity, type ChallengeOpen, type ChallengeStep, command } from "./types.ts";

/** The bill is a tenth of the price for each point of Cost, so from here on the shop is no dearer. */
export const COST_OF_BUYING = 10;

export interface Item {
  id: string;
  name: string;
  priceCp: number;
  intensity: number;
  note?: string;
}

export type Basket = readonly { item: string; units: number }[];

/** The basic list, and what they have the formula for. */
export function itemsFor(open: ChallengeOpen, character: string): Item[] {
  const known = Object.values(open.recipes).filter(({ knownBy }) => knownBy.includes(character));
  return [...BASIC_ITEMS, ...known.map(({ id, name, details }) => ({ id, name, ...details }))];
}

function contentsOf(open: ChallengeOpen, character: string, basket: Basket): (Item & { units: number })[] {
  return itemsFor(open, character)
    .map((item) => ({
      ...item,
      units: basket.reduce((sum, line) => sum + (line.item === item.id ? line.units : 0), 0),
    }))
    .filter(({ units }) => units > 0);
}

export function billFor(
  open: ChallengeOpen,
  { character, work }: Pick<ChallengeActivity, "character" | "work">,
  basket: Basket,
): { billCp: number; shopCp: number } {
  const contents = contentsOf(open, character, basket);
  const shopCp = contents.reduce((sum, { priceCp, units }) => sum + priceCp * units, 0);
  const { cost } = work.qualities;
  return { shopCp, billCp: contents.length > 0 ? Math.ceil((cost * shopCp) / COST_OF_BUYING) : cost * GP };
}

function checkBasket(open: ChallengeOpen, activity: ChallengeActivity, basket: Basket): Verdict {
  const { intensity, quantity } = activity.work.qualities;
  const items = itemsFor(open, activity.character);
  for (const line of basket) {
    const item = items.find(({ id }) => id === line.item);
    if (!item) return refuse("no-formula", "That is not on the basic list, and they have no formula for it.");
    if (item.intensity > intensity)
      return refuse(
        "too-little-intensity",
        `${item.name} needs Intensity ${item.intensity}, and the work has ${intensity}.`,
      );
  }
  if (basket.reduce((sum, { units }) => sum + units, 0) > quantity) {
    return refuse("too-little-quantity", `Each item takes a point of Quantity, and the work has ${quantity}.`);
  }
  // Making nothing is always allowed, or a poor alchemist could never leave.
  return basket.length > 0
    ? checkAffordable(open, activity.character, billFor(open, activity, basket).billCp)
    : undefined;
}

// Ruling: choose the items, pay, then roll Volatility down to 0.
function fill(crucible: Crucible, basket: Basket): void {
  const { step, character } = crucible;
  const batch = contentsOf(step.open, character, basket).map(({ name, units, priceCp, intensity, note = "" }) => ({
    lot: step.newId("lot"),
    ...{ name, units, priceCp, intensity, note },
  }));
  const made = listed(batch.map(({ units, name }) => unitsOf(units, name)));
  const { billCp } = billFor(step.open, crucible, basket);
  crucible.change(made ? `${crucible.name} makes ${made}` : "Nothing is made", {
    quantity: -batch.reduce((sum, { units }) => sum + units, 0),
  });
  pay(step, character, billCp, made ? "materials" : "materials and cleaning up");
  crucible.set({ batch, stage: { awaits: "nothing" } });
  rollVolatilityDown(crucible);
  // Ruling: the products arrive, and the alchemist is free, when the Time spent has passed on the clock.
  const dueAt = Math.max(step.now, workingTime(crucible));
  progress(step, crucible.activity, {
    phase: "The hours of work go by",
    supervised: true,
    dueAt,
    endsAt: dueAt,
    work: crucible.work,
  });
}

export const make = command(
  "challenge.make",
  {
    activity: id,
    items: v.optional(
      v.pipe(
        v.array(v.strictObject({ item: id, units: v.optional(wholeNumber(1, 1000), 1) }), "must be a list"),
        v.maxLength(100, "can have at most 100 lines"),
      ),
      [],
    ),
  },
  {
    title: "Make",
    check: (open, { activity, items }) =>
      checkAwaits(open, activity, "basket") ?? checkBasket(open, must(open.activities, activity), items),
    resolve: (step, { activity, items }) => fill(new Crucible(step, must(step.open.activities, activity)), items),
    forecast(open, { activity, items }) {
      const challenge = must(open.activities, activity);
      const { billCp, shopCp } = billFor(open, challenge, items);
      const facts = [
        { label: "The bill", text: inGold(billCp) },
        { label: "In a shop", text: inGold(shopCp) },
      ];
      const dear = items.length > 0 && billCp > shopCp ? ["Buying these would be cheaper."] : [];
      return { ...NO_FORECAST, facts, warnings: [...dear, ...debtWarnings(open, challenge.character, billCp)] };
    },
  },
);

export function onDue(step: ChallengeStep, activity: ChallengeActivity): void {
  const { character, work } = activity;
  for (const { intensity, ...product } of work.batch)
    step.emit(lotAdded, { ...product, character, nature: { intensity } });
  const made = listed(work.batch.map(({ units, name }) => unitsOf(units, name)));
  finish(
    step,
    activity,
    work.givenUp ? "interrupted" : made ? "success" : "failure",
    made ? `It yields ${made}.` : "Nothing comes of it.",
  );
}

export function checkInterruption({ work }: ChallengeActivity): Verdict {
  return work.stage.awaits === "nothing"
    ? refuse("wrong-moment", `${AWAITED.nothing} Only its hours are left to pass.`)
    : undefined;
}

// Ruling: giving up ends the action in hand and forces Rubedo, with the safest choices and nothing made.
export function onInterrupt(step: ChallengeStep, activity: ChallengeActivity): void {
  const crucible = new Crucible(step, activity);
  const awaits = (...stages: string[]): boolean => stages.includes(crucible.work.stage.awaits);
  const safest = (): Choice =>
    (["keep", "volatility", "cost"] as const).find((choice) => choicesIn(crucible.work).has(choice)) ?? "quantity";
  crucible.set({ givenUp: true });
  if (awaits("doubling", "slip")) settleChoice(crucible, awaits("slip") ? "cost" : safest());
  if (!awaits("boon", "basket")) endStep(crucible, false);
  if (awaits("boon")) settleChoice(crucible, safest());
  fill(crucible, []);
}

export function forecastInterruption(): Forecast {
  const text =
    "Rubedo is rolled and nothing is made. Each point of Cost is 1 gp, Volatility is rolled down, and the Time spent must still pass";
  return { ...NO_FORECAST, facts: [{ label: "Giving up", text }] };
}
