import { command, startsWork } from "../../engine/command.ts";
import type { Feature, TimerKind } from "../../engine/feature.ts";
import { commandKind } from "../../engine/registry.ts";
import { id } from "../../forms/field.ts";
import { proposeFor } from "../../forms/proposal.ts";
import { refuse, type Verdict } from "../../forms/refusal.ts";
import { find, must } from "../../state/register.ts";
import type { Open } from "../../state/state.ts";
import { retireCharacter, seatsOf } from "../characters/characters.ts";
import {
  activityFinished,
  activityProgressed,
  activityStarted,
  activityTimed,
  activityUpdated,
  finish,
} from "./activities.ts";

/** An activity whose step waits for dice stands still until that step ends. */
const activityTimer: TimerKind = {
  kind: "activity",
  due({ open, secret }) {
    const waiting = Object.values(open.waits).map((wait) => wait.activity);
    return Object.values(open.activities).flatMap(({ id, dueAt, beat }) => {
      const due = find(secret.dueAt, id) ?? dueAt;
      return due === null || waiting.includes(id) ? [] : [{ subject: id, due, beat }];
    });
  },
  fire: (step, activity) => step.book.onDue(step, must(step.open.activities, activity)),
  title(open, activity) {
    const { title, character } = must(open.activities, activity);
    return `${title} (${must(open.characters, character).name})`;
  },
  abandon: (step, activity) =>
    finish(step, must(step.open.activities, activity), "interrupted", "The referee ended it, with no result."),
  reserves: (open, activity) => ({ activity, character: must(open.activities, activity).character }),
};

const interrupt = command(
  "activity.interrupt",
  { activity: id },
  {
    title: "Give up",
    check: (open, { activity }, book) => book.checkInterruption?.(must(open.activities, activity)),
    resolve: (step, { activity }) => step.book.onInterrupt(step, must(step.open.activities, activity)),
    forecast: (open, { activity }, book) => book.forecastInterruption(open, must(open.activities, activity)),
  },
);

function checkSlot(open: Open, slots: number | null): Verdict {
  const held = Object.values(open.waits).filter((wait) => wait.holdsSlot).length;
  return slots === null || Object.keys(open.activities).length + held < slots
    ? undefined
    : refuse("no-free-slot", `The bench is full: it has room for ${slots} at a time. Wait for some work to end.`);
}

function checkIdle(open: Open, character: string): Verdict {
  const involved =
    Object.values(open.activities).some((work) => work.character === character || work.helpers.includes(character)) ||
    Object.values(open.waits).some((wait) => wait.character === character);
  return involved ? refuse("character-busy", "They have work on the bench. Let it end, or give it up.") : undefined;
}

export const bench: Feature = {
  commands: [interrupt],
  events: [activityStarted, activityProgressed, activityUpdated, activityTimed, activityFinished],
  timers: [activityTimer],
  blank: () => ({ open: { activities: {} }, secret: { dueAt: {}, inHand: {} } }),
  proposals: (open, activity, book) =>
    proposeFor(find(open.activities, activity), (work) => [
      !book.checkInterruption?.(work) && interrupt.draft({ activity }),
    ]),
  ownerOf: (open, { activity }) => find(open.activities, activity)?.character,
  checkBefore: ({ open }, { activity }) =>
    activity === undefined || find(open.activities, activity)
      ? undefined
      : refuse("unknown-activity", "That work is not on the bench. It may have ended."),
  checkAfter({ open }, command, book) {
    if (retireCharacter.is(command)) return checkIdle(open, command.character);
    return startsWork(commandKind(book, command.type)) ? checkSlot(open, book.slots(open)) : undefined;
  },
  refereeRolls: ({ secret }, cause) =>
    !!find(secret.inHand, "timer" in cause ? cause.timer.subject : cause.command.activity),
  seatsConcerned: (open, { activity }) => seatsOf(open, find(open.activities, activity)?.helpers ?? []),
};
