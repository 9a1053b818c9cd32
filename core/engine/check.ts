import { checkPresent } from "../features/characters/characters.ts";
import { checkDecision } from "../features/inbox/inbox.ts";
import { checkLabOpen } from "../features/repairs/repairs.ts";
import { type Forecast, NO_FORECAST } from "../forms/forecast.ts";
import { forbid, refuse, type Verdict } from "../forms/refusal.ts";
import type { Actor } from "../state/commit.ts";
import { find, type Open, type View } from "../state/state.ts";
import type { Command } from "./command.ts";
import { commandKind } from "./registry.ts";
import type { Rulebook } from "./rulebook.ts";

/** The character for whom a command acts, if it acts for one. */
export function characterBehind(open: Open, command: Command): string | undefined {
  return command.character ?? (find(open.activities, command.activity) ?? find(open.lots, command.lot))?.character;
}

export function actsFor(open: Open, actor: Actor, character: string | null): boolean {
  return actor.role === "referee" || (actor.role === "player" && find(open.characters, character)?.seat === actor.seat);
}

export function checkPermission(book: Rulebook, open: Open, actor: Actor, command: Command): Verdict {
  if (actor.role === "referee") return undefined;
  if (actor.role === "spectator")
    return forbid("read-only", "This link only watches. Ask the referee for an invitation.");
  const kind = commandKind(book, command.type);
  if (kind.refereeOnly) return forbid("referee-only", "Only the referee can do that.");
  const owners = [
    find(open.characters, command.character)?.id,
    find(open.activities, command.activity)?.character,
    find(open.lots, command.lot)?.character,
    kind.owner?.(open, command),
  ];
  return owners.every((owner) => owner === undefined || actsFor(open, actor, owner))
    ? undefined
    : forbid("not-your-character", "That belongs to a character who isn't yours. Ask their player, or the referee.");
}

function checkSubjects({ open, secret }: View, { character, activity, lot, decision }: Command): Verdict {
  if (activity !== undefined && !find(open.activities, activity)) {
    return refuse("unknown-activity", "That work is not on the bench. It may have ended.");
  }
  if (lot !== undefined && !find(open.lots, lot)) return refuse("unknown-lot", "That lot is no longer in the stores.");
  if (Object.values(open.waits).some((wait) => wait.activity === activity || wait.lot === lot)) {
    return refuse("roll-awaited", "That is waiting for a roll. Enter the roll first.");
  }
  if (lot !== undefined && character !== undefined && find(open.lots, lot)?.character !== character) {
    return refuse("not-their-lot", "That lot is in someone else's stores. Have it given over first.");
  }
  return (
    (decision === undefined ? undefined : checkDecision(secret, decision)) ??
    (character === undefined ? undefined : checkPresent(open, character))
  );
}

/** What the rules say of a command, whoever sends it. Hand over `secret` for the referee alone. */
export function checkRules(book: Rulebook, view: View, command: Command): Verdict {
  const kind = commandKind(book, command.type);
  const { open, secret } = view;
  return (
    checkSubjects(view, command) ??
    (kind.creates === "activity" && !kind.needsNoLab?.(command) ? checkLabOpen(open, book) : undefined) ??
    (secret && kind.checkAsReferee
      ? kind.checkAsReferee({ open, secret }, command, book)
      : kind.check?.(open, command, book))
  );
}

export function check(book: Rulebook, view: View, actor: Actor, command: Command): Verdict {
  return (
    checkPermission(book, view.open, actor, command) ??
    checkRules(book, actor.role === "referee" ? view : { open: view.open }, command)
  );
}

export function forecast(book: Rulebook, open: Open, command: Command): Forecast {
  return commandKind(book, command.type).forecast?.(open, command, book) ?? NO_FORECAST;
}
