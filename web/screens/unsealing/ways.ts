import type { Command } from "../../../core/state/state.ts";
import type { Finished, Stage } from "../../client/tidings.ts";

/** Where an unsealing can lead. */
export interface Ways {
  open(finished: Finished, from: Stage): void;
  openAll(works: readonly Finished[]): void;
  /** With a command, the sheet opens on that. */
  startWork?(command?: Command): void;
}
