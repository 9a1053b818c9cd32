import type { Commit } from "../state/commit.ts";
import type { View } from "../state/state.ts";
import { fold } from "./fold.ts";
import { eventKind } from "./registry.ts";
import { keptBy } from "./rewind.ts";
import type { Rulebook } from "./rulebook.ts";

/** Seats and seeds aren't play, so a rewind passes over a commit that holds nothing else. */
export function isPlay(book: Rulebook, { events }: Commit): boolean {
  return events.some((event) => !eventKind(book, event).lasting);
}

/** The ids of the commits in a log that its rewinds have voided. */
export function voidedIn(book: Rulebook, log: readonly Commit[]): Set<string> {
  const voided = new Set<string>();
  let kept: string | undefined;
  // Backwards: a rewind that is itself voided reached no further back than the one that voided it.
  for (let index = log.length - 1; index >= 0; index--) {
    const commit = log[index];
    if (!commit) continue;
    if (commit.id === kept) kept = undefined;
    if (kept === undefined) kept = keptBy(commit);
    else if (isPlay(book, commit)) voided.add(commit.id);
  }
  return voided;
}

/** State is the fold of the commits that aren't void. */
export function replay<V extends View>(book: Rulebook, blank: V, log: readonly Commit[]): V {
  const voided = voidedIn(book, log);
  return fold(book, blank, voided.size === 0 ? log : log.filter(({ id }) => !voided.has(id)));
}
