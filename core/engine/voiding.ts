import type { Commit, DecodedCommit } from "../state/commit.ts";
import type { View } from "../state/state.ts";
import { fold } from "./fold.ts";
import { eventKind } from "./registry.ts";
import { rewindTarget } from "./rewind.ts";
import type { Rulebook } from "./rulebook.ts";

/** Seats and seeds aren't play, so a rewind passes over a commit that holds nothing else. */
export function isUndoable(book: Rulebook, { events }: Commit): boolean {
  return events.some((event) => !eventKind(book, event).lasting);
}

/** Takes a log backwards: a rewind that is itself voided reached no further back than the one that voided it. */
export class VoidTracker {
  private kept?: string;

  /** Whether the commit lies between a rewind and what that keeps. */
  take(commit: Commit): boolean {
    if (this.kept !== undefined && commit.id !== this.kept) return true;
    this.kept = rewindTarget(commit);
    return false;
  }
}

/** The ids of the commits in a log that its rewinds have voided. */
export function voidedIn(book: Rulebook, log: readonly Commit[]): Set<string> {
  const voids = new VoidTracker();
  return new Set(
    log.toReversed().flatMap((commit) => (voids.take(commit) && isUndoable(book, commit) ? commit.id : [])),
  );
}

/** State is the fold of the commits that aren't void. */
export function replay<V extends View>(book: Rulebook, blank: V, log: readonly DecodedCommit[]): V {
  const voided = voidedIn(book, log);
  return fold(book, blank, voided.size === 0 ? log : log.filter(({ id }) => !voided.has(id)));
}
