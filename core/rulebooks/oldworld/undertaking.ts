import * as v from "valibot";
import { withModifier } from "../../dice/notation.ts";
import { chanceOf, oddsOf } from "../../dice/odds.ts";
import { commandSchema } from "../../engine/command.ts";
import { checkHelper, startActivity, WHO_HELPS, willingHelpers } from "../../features/bench/activities.ts";
import { lotOptions, lotsFor } from "../../features/stores/lots.ts";
import { type Option, optional, pick, span } from "../../forms/field.ts";
import type { Factor } from "../../forms/forecast.ts";
import { refuse, type Verdict } from "../../forms/refusal.ts";
import { must } from "../../state/register.ts";
import { formatNumber } from "../../text/words.ts";
import { AID } from "./tables.ts";
import type { OldOpen, OldStep, Task } from "./types.ts";

// What all of this rulebook's work has in common.

/** So that no advance of the clock sets off work without end. */
const MOST_TRIES = 500;

export const keepTrying = optional(
  span({
    label: "Keep trying for up to",
    blank: "One try",
    repeats: true,
    help: `It stops when it works, at a mishap, or after ${MOST_TRIES} tries.`,
  }),
);

/** With this as its blank, a form never falls back on some other lot or project. */
export const CHOOSE = "Choose one";

export function doseOptions(open: OldOpen, character: unknown): Option[] {
  const doses = lotsFor(open, character).filter(({ nature }) => nature);
  return lotOptions(open, doses, ({ name, units }) => `${name} (a batch of ${formatNumber(units)})`);
}

export const assistantField = optional(
  pick({
    label: "Assistant",
    blank: "Nobody",
    help: `Their help adds ${AID.bonus} to the check. ${WHO_HELPS}`,
    more: true,
    options: willingHelpers,
  }),
);

export interface Order {
  character: string;
  assistant?: string;
  within?: number;
}

export interface Ending {
  succeeded: boolean;
  summary: string;
  headway?: true;
  /** Not to be tried again unasked. */
  final?: boolean;
}

interface Plan {
  title: string;
  phase: string;
  seconds: number;
  task: Task;
  helper?: string;
}

export function begin(
  step: OldStep,
  order: Order,
  { title, phase, seconds, task, helper = order.assistant }: Plan,
): string {
  const within = Math.min(order.within ?? 0, MOST_TRIES * seconds) - seconds;
  const again = within >= seconds ? v.parse(commandSchema, { ...order, within }) : null;
  const dueAt = step.now + seconds;
  const crew = { character: order.character, helpers: helper ? [helper] : [] };
  return startActivity(step, { ...crew, title, phase, supervised: true, dueAt, endsAt: dueAt, work: { task, again } });
}

export function checkEquipped(open: OldOpen): Verdict {
  return open.lab.equipped
    ? undefined
    : refuse("no-laboratory", "That needs an alchemist's lab, and there is none here.");
}

export function checkLevel(open: OldOpen, character: string, level: number): Verdict {
  const { name, sheet } = must(open.characters, character);
  if (level > sheet.ranks)
    return refuse(
      "level-too-high",
      `That needs as many ranks in Alchemy as its level, ${level}, and ${name} has ${sheet.ranks}.`,
    );
  return sheet.ranks >= 1 ? undefined : refuse("no-ranks", `That needs a rank in Alchemy, and ${name} has none.`);
}

export function checkMaster(open: OldOpen, character: string, what: string): Verdict {
  const { name, sheet } = must(open.characters, character);
  return sheet.master
    ? undefined
    : refuse("not-a-master", `${what} needs the Master Alchemist feat, which ${name} lacks.`);
}

// Ruling: one assistant, who makes no roll.
export function checkAssistant(open: OldOpen, { character, assistant }: Order, dc: number): Verdict {
  if (assistant === undefined) return undefined;
  const unable = checkHelper(open, character, assistant);
  if (unable) return unable;
  const { name, sheet } = must(open.characters, assistant);
  const least = dc - AID.belowDc;
  return sheet.ranks >= 1 && sheet.bonus - sheet.equipmentBonus >= least
    ? undefined
    : refuse(
        "assistant-unskilled",
        `To assist, ${name} needs a rank in Alchemy and a bonus of ${least} without equipment.`,
      );
}

export function factorsFor(open: OldOpen, { character, assistant }: Order, ...more: Factor[]): Factor[] {
  const aid = { label: "Aid", bonus: assistant ? AID.bonus : 0 };
  return [
    { label: "Alchemy", bonus: must(open.characters, character).sheet.bonus },
    ...[aid, ...more].filter(({ bonus }) => bonus !== 0),
  ];
}

export const d20 = (bonus: number): string => withModifier("1d20", bonus);

export function chanceToMake(dc: number, bonus: number): number {
  return chanceOf(oddsOf("1d20"), (face) => face + bonus >= dc);
}

export const alsoNeeds = (condition: string): string => `It also needs: ${condition}`;

export function checkSubstance(open: OldOpen, lot: string): Verdict {
  return must(open.lots, lot).nature ? undefined : refuse("not-a-substance", "That is no alchemical item.");
}
