import type { Commit } from "../state/commit.ts";
import type { Open } from "../state/state.ts";
import { clockAdvanced } from "./clock.ts";
import { rewoundForTable } from "./rewind.ts";
import { stepEnded, stepWaiting } from "./roll-events.ts";

/**
 * Works out where an undo leaves the clock: where it stood just before the first undone commit that the table saw, or
 * at the target of an advance that is kept. It is handed only what the table saw, so no secret time can show in it.
 */
export class UndoClock {
  /** Steps that may have been holding the clock, at the point that the search has reached. */
  private readonly waiting: Set<string>;
  gameTime = 0;
  /** Nothing further back can owe the clock any time. */
  settled = false;

  constructor({ waits }: Open) {
    this.waiting = new Set(Object.keys(waits).filter((step) => waits[step]?.holdsClock));
  }

  /** Each undone commit, newest first. */
  undone(commit: Commit): void {
    // A second short of a timer, or a running clock's result would be rolled again before the referee could step in.
    this.gameTime = commit.by === null ? commit.gameTime - 1 : commit.gameTime;
    this.pass(commit);
  }

  /** Then each commit that is kept, newest first, until this is `settled`. */
  kept(commit: Commit): void {
    const target = commit.events.find(clockAdvanced.is)?.to;
    this.gameTime = Math.max(this.gameTime, target ?? commit.gameTime);
    this.pass(commit);
    this.settled ||= target !== undefined || commit.events.some(rewoundForTable.is);
  }

  private pass({ by, events }: Commit): void {
    for (const { step } of events.filter(stepEnded.is)) this.waiting.add(step);
    for (const { step } of events.filter(stepWaiting.is)) this.waiting.delete(step);
    // People can act only once an advance has reached its target, unless real dice hold it up.
    this.settled = by !== null && this.waiting.size === 0;
  }
}
