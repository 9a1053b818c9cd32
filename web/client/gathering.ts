import type { Commit } from "../../core/state/commit.ts";
import type { Lab } from "./lab.ts";
import { logReader } from "./log-reader.ts";

/** Gives a way to list some of what has been played. It reads only what is new for as long as the lab is open. */
export function gathering<T>(pick: (lab: Lab, commits: readonly Commit[]) => T[]): (lab: Lab) => T[] {
  const readers = new WeakMap<Lab, (log: readonly Commit[], basis: unknown) => T[]>();
  return (lab) => {
    const read =
      readers.get(lab) ??
      logReader<Commit, T[]>(
        (log) => pick(lab, log),
        (sofar, commits) => sofar.concat(pick(lab, commits)),
      );
    readers.set(lab, read);
    return read(lab.played, lab.voided);
  };
}
