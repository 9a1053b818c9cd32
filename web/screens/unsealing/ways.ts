import type { Finished } from "../../client/tidings.ts";

export type Stage = "sealed" | "rolling" | "open";

/** Where an unsealing can lead. */
export interface Ways {
  open(finished: Finished, from: Stage): void;
  openAll(works: readonly Finished[]): void;
  startWork?(): void;
}
