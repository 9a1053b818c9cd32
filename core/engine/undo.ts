import type { Parsed } from "../forms/parse.ts";
import type { Verdict } from "../forms/refusal.ts";
import { refuse } from "../forms/refusal.ts";
import type { Commit, LabEvent } from "../state/commit.ts";
import { isForTable } from "../state/commit.ts";
import { clockAdvanced } from "./clock.ts";
import type { PlayContext } from "./play.ts";
import { commitOf } from "./play.ts";
import { isSecretRewind, rewindTarget, rewoundForReferee, rewoundForTable } from "./rewind.ts";
import type { Rulebook } from "./rulebook.ts";
import { eventOf } from "./step.ts";
import { isUndoable, VoidTracker } from "./voiding.ts";

export interface Undo<Entry> {
  /** The last commit that stands. */
  kept: Entry;
  events: LabEvent[];
}

export const NO_SUCH_COMMIT = refuse("unknown-commit", "The log has no such entry to go back to.");

/**
 * Decides an undo. Hand it the log backwards, from the newest commit, until it gives an answer. That way a server reads
 * little more than what is undone. If the log runs out first, the answer is `NO_SUCH_COMMIT`.
 */
export class UndoSearch<Entry extends Commit> {
  private readonly voids = new VoidTracker();
  private kept?: Entry;
  private passed = 0;
  private tableSawPlay = false;

  constructor(
    private readonly book: Rulebook,
    private target: string,
  ) {}

  take(commit: Entry): Parsed<Undo<Entry>> | undefined {
    const refusal = this.kept ? undefined : this.seek(commit);
    if (refusal) return { refusal };
    const { kept } = this;
    if (!kept) return undefined;
    const secret = eventOf(rewoundForReferee, { to: kept.id, secretsOnly: !this.tableSawPlay });
    if (!this.tableSawPlay) return { value: { kept, events: [secret] } };
    // The table is told of its own last commit, for the id or time of a secret one would give it away.
    if (!isForTable(commit)) return undefined;
    const gameTime = commit.events.find(clockAdvanced.is)?.to ?? commit.gameTime;
    return { value: { kept, events: [eventOf(rewoundForTable, { to: commit.id, gameTime }), secret] } };
  }

  private seek(commit: Entry): Verdict {
    const inVoid = this.voids.take(commit);
    if (commit.id === this.target) {
      if (inVoid) return refuse("rewound", "That entry is in a part of the log that has been undone. Choose another.");
      if (this.passed === 0) return refuse("nothing-to-undo", "Nothing has happened since that entry.");
      // A secret rewind is never published, so no other may name it. What it went back to is the same state.
      if (isSecretRewind(commit)) this.target = rewindTarget(commit) ?? this.target;
      else this.kept = commit;
    }
    if (!this.kept) this.tableSawPlay ||= !inVoid && isForTable(commit) && isUndoable(this.book, commit);
    this.passed++;
    return undefined;
  }
}

/** The commit carries the game time that it goes back to, if the table is told of it. */
export function undoCommit(
  context: Pick<PlayContext, "state" | "wall">,
  id: string,
  by: string,
  { events }: Undo<Commit>,
): Commit {
  const commit = commitOf(context, id, by, events);
  return { ...commit, gameTime: events.find(rewoundForTable.is)?.gameTime ?? commit.gameTime };
}
