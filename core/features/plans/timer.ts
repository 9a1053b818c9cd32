import type { TimerKind } from "../../engine/feature.ts";
import { commandKind } from "../../engine/registry.ts";
import type { Rulebook } from "../../engine/rulebook.ts";
import { idOf, type Step } from "../../engine/step.ts";
import { must } from "../../state/register.ts";
import type { Open } from "../../state/state.ts";
import { supervisedBy } from "../bench/activities.ts";
import { entryRemoved, entryStarted, planEnded, planWaits } from "./events.ts";
import { judgeEntry, livePlans, waitingFor } from "./judging.ts";
import type { Plan } from "./state.ts";

const KIND = "plan";

/** Whether it has work to start, or something to tell. */
function isReady(book: Rulebook, open: Open, plan: Plan): boolean {
  if (supervisedBy(open, plan.character)) return false;
  try {
    const refusal = waitingFor(book, open, plan);
    return !refusal || (!refusal.temporary && refusal.code !== plan.stuckOn);
  } catch {
    // Thrown from here, a fault in the rules would block the lab. In the timer's step it is set aside.
    return true;
  }
}

/** One that is set aside keeps its time, or each later commit would make it a new timer. */
function dueTime({ setAside, plansAt }: Open, { character, beat }: Plan): number {
  const timers = Object.values(setAside).map(({ timer }) => timer);
  return (
    timers.find((timer) => timer.kind === KIND && timer.subject === character && timer.beat === beat)?.due ?? plansAt
  );
}

function moveOn(step: Step, character: string): void {
  const [head, next] = must(step.open.plans, character).entries;
  if (!head) {
    step.emit(planEnded, { character });
    return;
  }
  const { id: entry, title, serverDice } = head;
  const judged = judgeEntry(step.book, step.open, character, head);
  if (judged.refusal?.done) {
    step.emit(entryRemoved, { character, entry, title, done: true });
    if (!next) step.emit(planEnded, { character });
    return;
  }
  if (judged.refusal) {
    // It is only for the time being if the lab changed while this step waited for real dice.
    const { code, detail: reason, temporary } = judged.refusal;
    step.emit(planWaits, { character, entry, title, code, reason, stuck: !temporary });
    return;
  }
  const { command, costCp } = judged.value;
  commandKind(step.book, command.type).resolve(step, command);
  step.emit(entryStarted, { character, entry, activity: idOf(step.id, "activity", 0), costCp, serverDice });
}

export const planTimer: TimerKind = {
  kind: KIND,
  due: ({ open }, book) =>
    livePlans(open)
      .filter((plan) => isReady(book, open, plan))
      .map((plan) => ({ subject: plan.character, due: dueTime(open, plan), beat: plan.beat })),
  fire: moveOn,
  title: (open, character) => `The next step of ${must(open.characters, character).name}'s plan`,
  abandon(step, character) {
    const [head] = must(step.open.plans, character).entries;
    if (head) step.emit(entryRemoved, { character, entry: head.id, title: head.title });
    else step.emit(planEnded, { character });
  },
  reserves: (open, character) => ({
    character,
    lot: must(open.plans, character).entries[0]?.work.lot ?? null,
    holdsSlot: true,
  }),
};
