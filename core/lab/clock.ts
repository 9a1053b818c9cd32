import * as v from "valibot";
import { command } from "./command.ts";
import { tableEvent } from "./event.ts";
import { decimal, integer, span } from "./field.ts";
import { LIMITS } from "./limits.ts";
import { refuse } from "./refusal.ts";
import type { Vocabulary } from "./rulebook.ts";
import type { Clock } from "./state.ts";
import type { Step } from "./step.ts";
import { formatMoment, formatRate, formatSpan } from "./time.ts";
import { nextTimer } from "./timers.ts";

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

export const clockAdvanced = tableEvent(
  "clock.advanced",
  { seconds: integer, to: integer },
  {
    evolve(open, { to }, { at }) {
      open.clock = { ...open.clock, gameTime: to, since: Date.parse(at) };
    },
    describe: ({ seconds, to }) => `The clock moves on ${formatSpan(seconds)}, to ${formatMoment(to)}.`,
  },
);

export const clockSet = tableEvent(
  "clock.set",
  { rate: v.pipe(v.number(), v.minValue(0), v.maxValue(LIMITS.rate)) },
  {
    evolve(open, { rate }, { at, gameTime }) {
      open.clock = { ...open.clock, gameTime: Math.max(open.clock.gameTime, gameTime), since: Date.parse(at), rate };
    },
    describe: ({ rate }) => (rate === 0 ? "The clock is paused." : `The clock runs at ${formatRate(rate)}.`),
  },
);

function advance(step: Step, seconds: number): void {
  // While the clock is held, an earlier advance may still be owed: this one adds to it.
  step.emit(clockAdvanced, { seconds, to: Math.max(step.now, step.open.clock.gameTime) + seconds });
}

const advanceClock = command(
  "clock.advance",
  { seconds: span({ label: "By" }) },
  { title: "Advance the clock", refereeOnly: true, resolve: (step, { seconds }) => advance(step, seconds) },
);

const advanceToNext = command(
  "clock.next",
  {},
  {
    title: "To the next due time",
    refereeOnly: true,
    checkAsReferee(state, _command, book) {
      if (state.open.clock.heldAt !== null)
        return refuse("clock-held", "The clock is waiting for a roll. Enter it first.");
      return nextTimer(book, state) ? undefined : refuse("nothing-due", "Nothing is due. Advance by a span instead.");
    },
    resolve: (step) => advance(step, Math.max(0, (nextTimer(step.book, step)?.due ?? step.now) - step.now)),
  },
);

const runClock = command(
  "clock.run",
  { rate: decimal(0.001, LIMITS.rate, { label: "Times as fast as real time" }) },
  { title: "Run the clock", refereeOnly: true, resolve: (step, { rate }) => step.emit(clockSet, { rate }) },
);

const pauseClock = command(
  "clock.pause",
  {},
  { title: "Pause the clock", refereeOnly: true, resolve: (step) => step.emit(clockSet, { rate: 0 }) },
);

export const clock: Vocabulary = {
  commands: [advanceClock, advanceToNext, runClock, pauseClock],
  events: [clockAdvanced, clockSet],
};
