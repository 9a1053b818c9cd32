import { activityStarted } from "../../../core/features/bench/activities.ts";
import type { Commit } from "../../../core/state/commit.ts";
import { find } from "../../../core/state/register.ts";
import type { Open } from "../../../core/state/state.ts";

/** A step that waits for real dice is spread over many commits, and most of them name nothing but the step. */
function stepOf({ id, events }: Commit): string {
  for (const event of events) if ("step" in event && typeof event.step === "string") return event.step;
  return id;
}

/** The work, characters and seats that each commit is about, whether or not its own events name them. */
export function subjectsIn(log: readonly Commit[], { characters, seats }: Open): Map<Commit, ReadonlySet<string>> {
  const crews = new Map<string, string[]>();
  for (const { events } of log) {
    for (const { activity, character, helpers } of events.filter(activityStarted.is))
      crews.set(activity, [character, ...helpers]);
  }
  const withTheirs = (id: unknown): string[] => {
    if (typeof id !== "string") return [];
    const [crew, character] = [crews.get(id), find(characters, id)];
    if (crew) return [id, ...crew.flatMap(withTheirs)];
    if (character) return [id, character.seat];
    return find(seats, id) ? [id] : [];
  };
  const steps = new Map<string, string[]>();
  for (const commit of log) {
    const named = commit.events.flatMap((event) => Object.values(event).flat()).flatMap(withTheirs);
    const step = stepOf(commit);
    steps.set(step, [...new Set([...(steps.get(step) ?? []), ...named])]);
  }
  return new Map(
    log.map((commit) => [commit, new Set([...withTheirs(commit.by), ...(steps.get(stepOf(commit)) ?? [])])]),
  );
}
