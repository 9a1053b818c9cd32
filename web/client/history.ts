import { folded } from "../../core/engine/fold.ts";
import { rewindTarget } from "../../core/engine/rewind.ts";
import type { Rulebook } from "../../core/engine/rulebook.ts";
import { replay } from "../../core/engine/voiding.ts";
import type { DecodedCommit } from "../../core/state/commit.ts";
import type { View } from "../../core/state/state.ts";

const CHECKPOINT_EVERY = 250;

/** The lab as it stood after any number of commits, quickly enough to drag a slider through. */
export class History {
  private readonly checkpoints: View[];

  constructor(
    private readonly book: Rulebook,
    private readonly blank: () => View,
  ) {
    this.checkpoints = [blank()];
  }

  after(log: readonly DecodedCommit[], count: number): View {
    const wanted = Math.floor(count / CHECKPOINT_EVERY);
    while (this.checkpoints.length <= wanted)
      this.checkpoints.push(this.onFrom(log, this.checkpoints.length - 1, this.checkpoints.length * CHECKPOINT_EVERY));
    return this.onFrom(log, wanted, count);
  }

  private onFrom(log: readonly DecodedCommit[], checkpoint: number, count: number): View {
    const between = log.slice(checkpoint * CHECKPOINT_EVERY, count);
    const start = this.checkpoints[checkpoint];
    return start && !between.some(rewindTarget)
      ? folded(this.book, start, between)
      : replay(this.book, this.blank(), log.slice(0, count));
  }
}
