import { newsIn } from "../../core/engine/news.ts";
import { isRoll, rollRequested, stepEnded, stepWaiting } from "../../core/engine/roll-events.ts";
import type { Rulebook } from "../../core/engine/rulebook.ts";
import { VoidTracker } from "../../core/engine/voiding.ts";
import type { Commit, LabEvent } from "../../core/state/commit.ts";

const RESULTS: readonly unknown[] = ["finished", "disaster"];

/** How the work ended, though it was decided last, and then any disaster. */
export function resultsIn(book: Rulebook, { events }: Commit): LabEvent[] {
  return RESULTS.flatMap((news) =>
    events.filter((event) => event.audience === "table" && newsIn(book, event) === news),
  );
}

export function isResult(book: Rulebook, commit: Commit): boolean {
  return commit.events.some((event) => event.audience === "table" && RESULTS.includes(newsIn(book, event)));
}

/** Real dice are logged one by one as they are entered. These are the ones before the last, for a step that ends here. */
export function earlierRolls(log: readonly Commit[], { id, events }: Commit): LabEvent[] {
  const step = events.find(stepEnded.is)?.step;
  if (step === undefined) return [];
  const rolls: LabEvent[] = [];
  const voids = new VoidTracker();
  for (let index = log.findLastIndex((commit) => commit.id === id) - 1; index >= 0; index--) {
    const commit = log[index];
    if (!commit || voids.take(commit)) continue;
    rolls.unshift(...commit.events.filter((event) => isRoll(event) && event.step === step));
    if (commit.events.some((event) => stepWaiting.is(event) && event.step === step)) break;
  }
  return rolls;
}

/** With no cursor, or one that the log doesn't have, nothing is new. */
export function commitsAfter(commits: readonly Commit[], cursor: string | undefined): readonly Commit[] {
  const index = commits.findLastIndex(({ id }) => id === cursor);
  return index < 0 ? [] : commits.slice(index + 1);
}

/** It only asks for the next of a result's real dice. */
export const isMidRoll = ({ events }: Commit): boolean =>
  events.some(rollRequested.table.is) || events.some(rollRequested.referee.is);
