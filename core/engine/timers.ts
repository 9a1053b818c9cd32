import type { State, Timer } from "../state/state.ts";
import type { TimerKind } from "./feature.ts";
import type { Rulebook } from "./rulebook.ts";

/** At one moment they fire in this order, so what runs out does so before any work is judged. */
export function timerKinds(book: Rulebook): TimerKind[] {
  return [book, ...book.features].flatMap(({ timers = [] }) => timers);
}

export function timerKind(book: Rulebook, timer: Timer): TimerKind {
  const found = timerKinds(book).find(({ kind }) => kind === timer.kind);
  if (!found) throw new Error(`No timer is called ${timer.kind}`);
  return found;
}

/** In due order, ties by start order. */
export function timersOf(book: Rulebook, state: State): Timer[] {
  return timerKinds(book)
    .flatMap((timer) =>
      timer.due(state).map(({ subject, due, beat = 0 }) => ({ kind: timer.kind, subject, due, beat })),
    )
    .sort((a, b) => a.due - b.due);
}

export function nextTimer(book: Rulebook, state: State): Timer | undefined {
  return timersOf(book, state)[0];
}
