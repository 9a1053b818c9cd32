import * as v from "valibot";
import { withModifier } from "../../dice/notation.ts";
import { lookUp } from "../../dice/table.ts";
import { conditionGained, reportDamage } from "../../features/conditions/conditions.ts";
import { damageLab } from "../../features/repairs/repairs.ts";
import { id, integer } from "../../forms/field.ts";
import { DAY } from "../../text/time.ts";
import { afflictionsAt, changedBy, saveDice, workingTime } from "./checks.ts";
import type { Crucible } from "./crucible.ts";
import { DEEDS } from "./deeds.ts";
import { cardText, sufferMishap } from "./mishap.ts";
import { ABILITY_NAMES, AFFLICTIONS, CARRIED_DIE, type Card, FATE, NO_OMEN, QUALITIES, VOLATILITY } from "./tables.ts";
import { tableEvent } from "./types.ts";

export const cardDrawn = tableEvent(
  "challenge.drawn",
  {
    activity: id,
    character: id,
    table: v.picklist(["Fate", "Volatility"]),
    total: integer,
    title: v.string(),
    text: v.string(),
    tone: v.picklist(["good", "mixed", "bad"]),
  },
  {
    describe: ({ table, total, title, text }) =>
      `The ${table} roll is ${total}: ${title}${title.endsWith("!") ? "" : "."} ${text}`,
  },
);

function saves(crucible: Crucible, { ability, dc, secret }: NonNullable<Card["save"]>, against: string): boolean {
  const dice = saveDice(crucible, ability);
  return crucible.step.roll(`${ABILITY_NAMES[ability]} save (DC ${dc}): ${against}`, dice, { secret }) >= dc;
}

// Ruling: half of "fire and acid" is acid, and resistance halves that.
function hurt(crucible: Crucible, { dice, kind }: NonNullable<Card["damage"]>): void {
  const rolled = crucible.step.roll("Damage", dice);
  const resists = kind === "fire and acid" && afflictionsAt(crucible).includes(AFFLICTIONS.acidWalker);
  const acid = Math.floor(rolled / 2);
  const damage = resists ? rolled - acid + Math.floor(acid / 2) : rolled;
  reportDamage(crucible.step, crucible.name, damage, resists ? `${kind}, with the acid resisted` : kind);
}

function afflict(
  crucible: Crucible,
  { condition: { name }, days }: NonNullable<Card["affliction"]>,
  title: string,
): void {
  const { step, character, work } = crucible;
  const lasts = DAY * (typeof days === "number" ? days : step.roll(`Days: ${title}`, days));
  const now = workingTime(crucible);
  crucible.set({ conditions: [...work.conditions, { name, until: now + lasts }] });
  // A player who is slow to choose doesn't sit the condition out meanwhile.
  step.emit(conditionGained, { character, name, until: Math.max(now, step.now) + lasts });
}

function harm(crucible: Crucible, card: Card): void {
  const { damage, affliction, repairsCp, deed, title } = card;
  const { step, work } = crucible;
  if (card.explosion && work.chart) {
    sufferMishap(crucible, work.chart);
    return;
  }
  if (damage) hurt(crucible, damage);
  if (affliction) afflict(crucible, affliction, title);
  if (repairsCp) damageLab(step, { cause: title, billCp: repairsCp, shutUntil: null, shutUntilPaid: true });
  if (deed) DEEDS[deed](crucible);
}

// Ruling: a reduction applies whether or not the save is passed, and a passed save means no harm.
function play(crucible: Crucible, table: "Fate" | "Volatility", total: number, card: Card): void {
  const { step, activity, character, work } = crucible;
  const { title, tone, save, changes, omen, onceOnly } = card;
  const text = cardText(card, work.chart !== null);
  step.emit(cardDrawn, { activity: activity.id, character, table, total, title, text, tone });
  if (onceOnly && work.drawn.includes(title)) {
    crucible.tell("That has come up before in this challenge, and does nothing");
    return;
  }
  if (onceOnly) crucible.set({ drawn: [...work.drawn, title] });
  if (omen) crucible.set({ omen: { ...NO_OMEN, ...omen } });
  if (!save || !saves(crucible, save, title)) harm(crucible, card);
  const spent =
    changes &&
    QUALITIES.every(
      (quality) => changedBy(crucible.work.qualities, changes)[quality] === crucible.work.qualities[quality],
    );
  if (changes) crucible.change(spent ? `${title} finds nothing to take from` : title, changes);
}

// Ruling: Fate adds Volatility as it stands after the action, and a carried die lasts one roll.
export function rollFate(crucible: Crucible): void {
  const { step, work } = crucible;
  const { carried } = work.omen;
  const roll = step.roll("Fate", withModifier(FATE.dice, work.qualities.volatility));
  const total =
    roll + (carried && carried * step.roll(`Carried die (${carried > 0 ? "added" : "taken off"})`, CARRIED_DIE));
  crucible.set({ omen: NO_OMEN });
  play(crucible, "Fate", total, lookUp(FATE, total));
}

/** Far more than a real challenge needs, and well inside a step's budget of rolls. */
const MOST_VOLATILITY_ROLLS = 300;

export function rollVolatilityDown(crucible: Crucible): void {
  for (let rolls = 0; crucible.work.qualities.volatility > 0 && rolls < MOST_VOLATILITY_ROLLS; rolls++) {
    const total = crucible.step.roll("Volatility", withModifier(VOLATILITY.dice, crucible.work.qualities.volatility));
    play(crucible, "Volatility", total, lookUp(VOLATILITY, total));
  }
}
