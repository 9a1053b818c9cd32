import { computed, type ReadonlySignal } from "@preact/signals";
import type { Commit } from "../../core/state/commit.ts";
import type { Lab } from "./lab.ts";
import { logReader } from "./log-reader.ts";

/** Gives a way to list some of what has been played. It reads only what is new for as long as the lab is open. */
export function gathering<T>(pick: (lab: Lab, commits: readonly Commit[]) => T[]): (lab: Lab) => T[] {
  const lists = new WeakMap<Lab, ReadonlySignal<T[]>>();
  function listFor(lab: Lab): ReadonlySignal<T[]> {
    const read = logReader<Commit, T[]>(
      (log) => pick(lab, log),
      (sofar, commits) => {
        // While the list is the same one, nothing that shows it is drawn again.
        const more = pick(lab, commits);
        return more.length === 0 ? sofar : sofar.concat(more);
      },
    );
    return computed(() => read(lab.played, lab.voided));
  }
  return (lab) => {
    const list = lists.get(lab) ?? listFor(lab);
    lists.set(lab, list);
    return list.value;
  };
}
