import * as v from "valibot";
import { restarted } from "../../engine/clock.ts";
import { command } from "../../engine/command.ts";
import { tableEvent } from "../../engine/event.ts";
import type { Definitions } from "../../engine/rulebook.ts";
import type { Step } from "../../engine/step.ts";
import { nextTimer } from "../../engine/timers.ts";
import { decimal, integer, span } from "../../forms/field.ts";
import { LIMITS } from "../../forms/limits.ts";
import { refuse } from "../../forms/refusal.ts";
import { formatMoment, formatRate, formatSpan } from "../../text/time.ts";

export const clockAdvanced = tableEvent(
  "clock.advanced",
  { seconds: integer, to: integer },
  {
    evolve(open, { to }, { at }) {
      open.clock = restarted(open.clock, at, { gameTime: to });
    },
    describe: ({ seconds, to }) => `The clock moves on ${formatSpan(seconds)}, to ${formatMoment(to)}.`,
  },
);

export const clockSet = tableEvent(
  "clock.set",
  { rate: v.pipe(v.number(), v.minValue(0), v.maxValue(LIMITS.rate)) },
  {
    evolve(open, { rate }, { at, gameTime }) {
      open.clock = restarted(open.clock, at, { gameTime: Math.max(open.clock.gameTime, gameTime), rate });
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

export const clock: Definitions = {
  commands: [advanceClock, advanceToNext, runClock, pauseClock],
  events: [clockAdvanced, clockSet],
};
