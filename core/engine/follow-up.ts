import type { Verdict } from "../forms/refusal.ts";
import type { Command } from "../state/state.ts";
import { checkRules } from "./check.ts";
import { commandKind, parseCommand } from "./registry.ts";
import type { Step } from "./step.ts";

/** Plays a command at the end of a step, as a player would who sent it just then. */
export function playFollowUp(step: Step, stored: Command): Verdict {
  step.refresh();
  // An earlier release may have stored it, without the fields that have been added since.
  const parsed = parseCommand(step.book, stored);
  if (parsed.refusal) return parsed.refusal;
  const refusal = checkRules(step.book, { open: step.open }, parsed.value);
  if (!refusal) commandKind(step.book, stored.type).resolve(step, parsed.value);
  return refusal;
}
