import * as v from "valibot";
import { integer } from "../forms/field.ts";
import { LIMITS } from "../forms/limits.ts";
import type { Clock } from "../state/state.ts";
import { formatRate } from "../text/time.ts";
import { tableEvent } from "./event.ts";

/** A running clock stops at the limit of game time. */
export function gameTimeAt(clock: Clock, wall: number): number {
  const run = Math.floor((Math.max(0, wall - clock.since) * clock.rate) / 1000);
  return clock.heldAt ?? Math.max(clock.gameTime, Math.min(clock.gameTime + run, LIMITS.gameTime));
}

/** When the clock, left alone, reaches a game time; null if it never will. */
export function wallTimeOf(clock: Clock, gameTime: number): number | null {
  if (clock.heldAt !== null) return null;
  if (gameTime <= clock.gameTime) return clock.since;
  if (clock.rate === 0 || gameTime > LIMITS.gameTime) return null;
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

export const clockAdvanced = tableEvent(
  "clock.advanced",
  { seconds: integer, to: integer },
  {
    evolve(open, { to }, { at }) {
      open.clock = restarted(open.clock, at, { gameTime: to });
    },
    routine: true,
    describe: ({ seconds, to }, { moment, stretch }) => `The clock moves on ${stretch(seconds)}, to ${moment(to)}.`,
  },
);

export const clockSet = tableEvent(
  "clock.set",
  { rate: v.number() },
  {
    evolve(open, { rate }, { at, gameTime }) {
      open.clock = restarted(open.clock, at, { gameTime: Math.max(open.clock.gameTime, gameTime), rate });
    },
    routine: true,
    describe: ({ rate }) => (rate === 0 ? "The clock is paused." : `The clock runs at ${formatRate(rate)}.`),
  },
);
