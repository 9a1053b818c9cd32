import { activityTimer } from "../features/bench/bench.ts";
import { conditionTimer } from "../features/conditions/conditions.ts";
import { repairTimer } from "../features/repairs/repairs.ts";
import type { State, Timer } from "../state/state.ts";
import type { Rulebook, TimerKind } from "./rulebook.ts";

/** At one moment, what runs out does so before any work is judged. */
export function timerKinds(book: Rulebook): TimerKind[] {
  return [conditionTimer, repairTimer, ...(book.timers ?? []), activityTimer];
}

/** In due order, ties by start order. */
export function timersOf(book: Rulebook, state: State): Timer[] {
  const timers: Timer[] = [];
  for (const timer of timerKinds(book))
    for (const { subject, due, beat = 0 } of timer.due(state)) timers.push({ kind: timer.kind, subject, due, beat });
  return timers.sort((a, b) => a.due - b.due);
}

export function nextTimer(book: Rulebook, state: State): Timer | undefined {
  return timersOf(book, state)[0];
}
