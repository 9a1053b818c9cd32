import { useState } from "preact/hooks";
import { type Lab, useLab } from "../../client/lab.ts";
import { type Loading, useLoaded } from "../../ui/on-demand.tsx";

export type Fetched<T> = Loading<T> & { refresh(): void };

/** Links, seats' keys and channels aren't in the log. This reads them again whenever they may have changed. */
export function useBesideLog<T>(read: (lab: Lab) => Promise<T>, inputs: readonly unknown[] = []): Fetched<T> {
  const lab = useLab();
  const [turn, setTurn] = useState(0);
  return {
    ...useLoaded(() => read(lab), [turn, lab.stream.revision.value, ...inputs]),
    refresh: () => setTurn((last) => last + 1),
  };
}
