import { commitOf } from "../../core/engine/play.ts";
import { keptBy, rewindEvents, rewoundForTable } from "../../core/engine/rewind.ts";
import { isPlay } from "../../core/engine/voiding.ts";
import { type Commit, project } from "../../core/state/commit.ts";
import { Problem } from "../shared/problem.ts";
import { dropNews } from "../store/channels.ts";
import { type CommitRow, findCommit, lastForTable, type Receipt, readPage } from "../store/commits.ts";
import type { Ledger } from "./ledger.ts";

async function tableSawPlayAfter(ledger: Ledger, row: number): Promise<boolean> {
  // Nearly always, the first few rows tell.
  for (let after = row, limit = 20; ; limit = 2000) {
    const { rows, more } = await readPage(ledger.deps.db, ledger.lab.id, "table", after, limit);
    if (rows.some((commit) => !ledger.isVoid(commit) && isPlay(ledger.book, commit))) return true;
    if (!more) return false;
    after = rows.at(-1)?.row ?? after;
  }
}

export function isSecretRewind({ keptRow, forTable }: CommitRow): boolean {
  return keptRow !== null && !forTable;
}

async function commitToKeep(ledger: Ledger, id: string): Promise<CommitRow> {
  const kept = await findCommit(ledger.deps.db, ledger.lab.id, id);
  if (!kept) throw new Problem(409, "unknown-commit", "The log has no such entry to go back to.");
  if (ledger.liesInVoid(kept.row))
    throw new Problem(409, "rewound", "That entry is in a part of the log that has been undone. Choose another.");
  if (kept.row === ledger.head) throw new Problem(409, "nothing-to-undo", "Nothing has happened since that entry.");
  // A secret rewind is never published, so no other may name it. What it went back to is the same state.
  const earlier = isSecretRewind(kept) ? keptBy(kept) : undefined;
  return earlier === undefined ? kept : commitToKeep(ledger, earlier);
}

/** The ledger is spent afterwards: the next one replays the log without the voided part. */
export async function rewindTo(
  ledger: Ledger,
  to: string,
  id: string,
  seat: string,
  receipt: Receipt,
): Promise<Commit> {
  const { db } = ledger.deps;
  const kept = await commitToKeep(ledger, to);
  const seen = (await tableSawPlayAfter(ledger, kept.row))
    ? await lastForTable(db, ledger.lab.id, kept.row)
    : undefined;
  const events = rewindEvents(kept, seen && project([seen], "table")[0]);
  const made = commitOf(ledger.context(), id, seat, events);
  const commit = { ...made, gameTime: events.find(rewoundForTable.is)?.gameTime ?? made.gameTime };
  await ledger.writeRewind(commit, { ...receipt, keptRow: kept.row }, [
    dropNews(db, ledger.lab.id, kept.row, ledger.head),
  ]);
  return commit;
}
