import { blankState, fold } from "../../core/engine/fold.ts";
import type { Rulebook } from "../../core/engine/rulebook.ts";
import { isUndoable } from "../../core/engine/voiding.ts";
import { rulebookCalled } from "../../core/rulebooks/index.ts";
import type { Commit } from "../../core/state/commit.ts";
import type { State } from "../../core/state/state.ts";
import { decode } from "../../core/stored/decode.ts";
import { logFault } from "../shared/log.ts";
import { readLab, type StoredLab } from "../store/cold-start.ts";
import { type CommitRow, pagesBetween, type Rewind } from "../store/commits.ts";
import type { Database } from "../store/database.ts";
import type { LabRow } from "../store/labs.ts";
import { countUsage, noUsage } from "./daily-budget.ts";
import type { Snapshot } from "./packing.ts";
import { isMilestone, type Place, SNAPSHOT_EVERY, Snapshots } from "./snapshot.ts";

/** The rows were read, and make no sense. Unlike a fault of D1's, this won't pass. */
export class CorruptLog extends Error {}

/** A lab as D1 has it, with its log folded to the end. */
export interface LoadedLab extends Omit<StoredLab, "row" | "tail">, Snapshot {
  lab: LabRow;
  book: Rulebook;
  snapshots: Snapshots;
  /** The wall time of its last commit. */
  latestWall: number;
}

export function isVoid({ book, rewinds }: Pick<LoadedLab, "book" | "rewinds">, commit: CommitRow): boolean {
  const { row } = commit;
  return rewinds.some((rewind) => row > (rewind.keptRow ?? row) && row < rewind.row) && isUndoable(book, commit);
}

function lastRewindOf(rewinds: readonly Rewind[], row: number): number {
  return rewinds.reduce((last, rewind) => ((rewind.keptRow ?? row) < row ? Math.max(last, rewind.row) : last), 0);
}

/** Saves a snapshot of the lab, whose fold has reached this commit, unless there is one close behind. */
export async function checkpoint(
  { snapshots, rewinds, state, usage }: LoadedLab,
  row: number,
  { id }: Commit,
): Promise<void> {
  if (row - (snapshots.newest?.row ?? 0) < SNAPSHOT_EVERY) return;
  await snapshots.save({ row, commit: id, rewind: lastRewindOf(rewinds, row) }, { state, usage }).catch(logFault);
}

function foldRow(loaded: LoadedLab, commit: CommitRow): void {
  const { book, state, usage } = loaded;
  try {
    if (!isVoid(loaded, commit)) fold<State>(book, state, [decode(book, commit)]);
  } catch (cause) {
    throw new CorruptLog(`Row ${commit.row} can't be folded: ${cause}`);
  }
  countUsage(usage, state.open, commit);
}

async function replay(loaded: LoadedLab, rows: readonly CommitRow[]): Promise<void> {
  for (const commit of rows) {
    foldRow(loaded, commit);
    if (isMilestone(loaded.head - commit.row)) await checkpoint(loaded, commit.row, commit);
  }
}

/** Reads the lab from the newest snapshot that can be used, and forgets those that can't. */
async function readFromSnapshot(db: Database, lab: string, snapshots: Snapshots): Promise<[StoredLab, Snapshot?]> {
  const { newest } = snapshots;
  const stored = await readLab(db, lab, newest?.row ?? 1, SNAPSHOT_EVERY + 1);
  if (!newest || !stored.row) return [stored];
  // Its play may have been undone, or the database restored from a backup under the object.
  const stands = ({ row, rewind }: Place): boolean =>
    row <= stored.head && rewind === lastRewindOf(stored.rewinds, row);
  const snapshot = stands(newest) && stored.tail[0]?.id === newest.commit && snapshots.readNewest();
  if (snapshot) return [stored, snapshot];
  await snapshots.keep((place) => place !== newest && stands(place));
  return readFromSnapshot(db, lab, snapshots);
}

export async function loadLab(db: Database, storage: DurableObjectStorage, id: string): Promise<LoadedLab | undefined> {
  const snapshots = await Snapshots.open(storage);
  const [{ row: lab, tail, ...stored }, snapshot] = await readFromSnapshot(db, id, snapshots);
  if (!lab) return undefined;
  const book = rulebookCalled(lab.rulebook);
  if (!book) throw new Error(`This version has no rulebook called ${lab.rulebook}`);
  const start = snapshot ?? { state: blankState(book), usage: noUsage() };
  const loaded = { ...stored, ...start, lab, book, snapshots, latestWall: 0 };
  let last = tail.at(-1);
  await replay(loaded, snapshot ? tail.slice(1) : tail);
  for await (const rows of pagesBetween(db, id, last?.row ?? 0, stored.head)) {
    await replay(loaded, rows);
    last = rows.at(-1);
  }
  return { ...loaded, latestWall: last ? Date.parse(last.at) : 0 };
}
