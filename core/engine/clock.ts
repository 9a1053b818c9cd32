import type { Clock } from "../state/state.ts";

export function gameTimeAt(clock: Clock, wall: number): number {
  return clock.heldAt ?? clock.gameTime + Math.floor((Math.max(0, wall - clock.since) * clock.rate) / 1000);
}

/** When the clock, left alone, reaches a game time; null if it never will. */
export function wallTimeOf(clock: Clock, gameTime: number): number | null {
  if (clock.heldAt !== null) return null;
  if (gameTime <= clock.gameTime) return clock.since;
  if (clock.rate === 0) return null;
  const wall = clock.since + Math.ceil(((gameTime - clock.gameTime) * 1000) / clock.rate);
  // A fractional rate can round a hair short, and the alarm would find nothing due.
  return gameTimeAt(clock, wall) < gameTime ? wall + 1 : wall;
}

const FIRST_RELEASE = Date.UTC(2026, 0);

/** The clock set going afresh at a commit. Its revision counts seconds where it can, so that no undo takes it back. */
export function restarted(clock: Clock, at: string, changes: Partial<Clock>): Clock {
  const since = Date.parse(at);
  const revision = Math.max(clock.revision + 1, Math.floor((since - FIRST_RELEASE) / 1000));
  return { ...clock, ...changes, since, revision };
}
