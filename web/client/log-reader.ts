import type { Commit } from "../../core/state/commit.ts";

/**
 * Works something out from a log, and next time reads only the commits that have been added. It starts again if the log
 * isn't the one that it read, or if `basis`, which stands for whatever else the answer depends on, has changed.
 */
export function logReader<C extends Commit, T>(
  start: (log: readonly C[]) => T,
  add: (sofar: T, commits: readonly C[]) => T,
): (log: readonly C[], basis?: unknown) => T {
  let last: { log: readonly C[]; basis: unknown; value: T } | undefined;
  return (log, basis) => {
    const read = last && last.basis === basis && log[last.log.length - 1] === last.log.at(-1) ? last : undefined;
    const value = !read ? start(log) : log === read.log ? read.value : add(read.value, log.slice(read.log.length));
    last = { log, basis, value };
    return value;
  };
}
