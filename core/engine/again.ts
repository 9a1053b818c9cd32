import type { Verdict } from "../forms/refusal.ts";
import type { Command } from "../state/state.ts";
import { checkRules } from "./check.ts";
import { commandKind } from "./registry.ts";
import type { Step } from "./step.ts";

/** Plays a command at the end of a step, as a player would who sent it just then. */
export function playNext(step: Step, command: Command): Verdict {
  step.catchUp();
  const refusal = checkRules(step.book, { open: step.open }, command);
  if (!refusal) commandKind(step.book, command.type).resolve(step, command);
  return refusal;
}
