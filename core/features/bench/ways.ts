import { checkPermission } from "../../engine/check.ts";
import { titleOf } from "../../engine/command.ts";
import { type Offer, offerOf } from "../../engine/offers.ts";
import { commandKind } from "../../engine/registry.ts";
import { featuresOf, type Rulebook } from "../../engine/rulebook.ts";
import type { Actor } from "../../state/commit.ts";
import type { Command, Open, View } from "../../state/state.ts";
import type { Character } from "../characters/state.ts";
import { waysFor } from "./errands.ts";
import { firstOf, WAYS_TRIED } from "./starting.ts";

/** The field that says what a kind of work is done with, such as its recipe: the first choice that it can't do without. */
export function subjectField(book: Rulebook, command: Command): string | undefined {
  const fields = Object.entries(commandKind(book, command.type).fields(book));
  return fields.find(
    ([key, { type, prompt }]) =>
      prompt?.input === "choice" && (type !== "optional" || (prompt.isSubject && key in command)),
  )?.[0];
}

/** What the table calls the thing that the work is done with, if it is done with anything that they know of. */
export function subjectName(book: Rulebook, open: Open, command: Command): string | undefined {
  const field = subjectField(book, command);
  if (!field) return undefined;
  const prompt = commandKind(book, command.type).fields(book)[field]?.prompt;
  if (prompt?.input !== "choice") return undefined;
  const id = String(command[field]);
  const named = featuresOf(book).map((feature) => feature.nameOf?.(open, id));
  return named.find(Boolean) ?? prompt.options(open, command).find(({ value }) => value === id)?.label;
}

/** The same for the same kind of work, whatever it is done with. */
export const kindKey = (book: Rulebook, command: Command): string =>
  `${command.type} ${titleOf(commandKind(book, command.type), command)}`;

/** The same for the same work on the same thing, whoever does it and however. */
export function wayKey(book: Rulebook, command: Command): string {
  const field = subjectField(book, command);
  return `${kindKey(book, command)} ${(field && command[field]) ?? ""}`;
}

function offersOf(book: Rulebook, view: View, actor: Actor, ways: Command[]): Offer[] {
  return ways
    .filter((command) => !checkPermission(book, view.open, actor, command))
    .map((command) => offerOf(book, view, actor, { command }));
}

/** Every way to start work, for a list that is searched. None is judged until it is looked at. */
export function allWays(book: Rulebook, view: View, actor: Actor, character: Character): Offer[] {
  return waysFor(book, view.open, character).flatMap((kind) => offersOf(book, view, actor, [...kind]));
}

export interface Shortlist {
  /** Those that can start come first, and the kinds of work take turns. */
  ways: Offer[];
  /** How many there are in all, unless there are too many to count. */
  total?: number;
  /** What stops every one of them, if it is the same thing. */
  obstacle?: string;
}

export function shortlist(book: Rulebook, view: View, actor: Actor, character: Character): Shortlist {
  const firsts = waysFor(book, view.open, character).map(firstOf);
  const kinds = firsts.map((ways) => offersOf(book, view, actor, ways));
  const unlikeliness = ({ command }: Offer): number =>
    Number(!!commandKind(book, command.type).isUnlikely?.(view.open, command));
  const inTurns = (refused: boolean): Offer[] =>
    kinds
      .flatMap((offers) => offers.filter(({ refusal }) => !!refusal === refused).map((way, turn) => ({ way, turn })))
      .sort((a, b) => unlikeliness(a.way) - unlikeliness(b.way) || a.turn - b.turn)
      .map(({ way }) => way);
  const ways = [...inTurns(false), ...inTurns(true)];
  const reason = ways[0]?.refusal?.detail;
  return {
    ways,
    total: firsts.every(({ length }) => length < WAYS_TRIED) ? ways.length : undefined,
    obstacle: ways.every(({ refusal }) => refusal?.detail === reason) ? reason : undefined,
  };
}
