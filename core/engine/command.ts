import * as v from "valibot";
import { type Fields, id, type Values } from "../forms/field.ts";
import type { Forecast } from "../forms/forecast.ts";
import type { Verdict } from "../forms/refusal.ts";
import type { Kinds, Open, State } from "../state/state.ts";
import type { Rulebook } from "./rulebook.ts";
import type { Step } from "./step.ts";

/**
 * These field names mean the same in every command. Shared code refuses an unknown one, lets a player name only
 * their own, and reserves them while the step waits for dice.
 */
export const commandSchema = v.looseObject({
  type: v.string("must be text"),
  character: v.optional(id),
  activity: v.optional(id),
  lot: v.optional(id),
  /** The entry in the referee's inbox that the command settles. */
  decision: v.optional(id),
});

export type Command = v.InferOutput<typeof commandSchema>;

interface Rule<K extends Kinds, C> {
  /** What its button says. */
  title: string;
  refereeOnly?: boolean;
  /** The noun whose id the command answers with, as `created`. */
  creates?: string;
  /** For work that can start while the laboratory is shut. */
  needsNoLab?(command: C): boolean;
  /** Whose it is to send, where none of the shared fields says: a character, or null for the referee alone. */
  owner?(open: Open<K>, command: C): string | null | undefined;
  check?(open: Open<K>, command: C, book: Rulebook): Verdict;
  /** Takes the place of `check` when the referee asks, for commands about hidden things. */
  checkAsReferee?(state: State<K>, command: C, book: Rulebook): Verdict;
  resolve(step: Step<K>, command: C): void;
  forecast?(open: Open<K>, command: C, book: Rulebook): Forecast;
}

export interface CommandKind<K extends Kinds = Kinds, C = object> extends Rule<K, C> {
  type: string;
  fields(book: Rulebook): Fields;
  is(command: Command): command is Command & C;
}

export type CommandDefiner<K extends Kinds> = <F extends Fields>(
  type: string,
  fields: F | ((book: Rulebook) => F),
  rule: Rule<K, Values<F>>,
) => CommandKind<K, Values<F>>;

export function commandDefiner<K extends Kinds>(): CommandDefiner<K> {
  return <F extends Fields>(type: string, fields: F | ((book: Rulebook) => F), rule: Rule<K, Values<F>>) => ({
    ...rule,
    type,
    fields: (book) => (typeof fields === "function" ? fields(book) : fields),
    is: (candidate): candidate is Command & Values<F> => candidate.type === type,
  });
}

export const command = commandDefiner<Kinds>();
