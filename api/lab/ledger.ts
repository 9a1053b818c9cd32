import { seededRoller } from "../../core/engine/dice-source.ts";
import { blankState, fold } from "../../core/engine/fold.ts";
import { formatterOf } from "../../core/engine/formatter.ts";
import { overdueTimer, type PlayContext, wakeTime } from "../../core/engine/play.ts";
import type { Rulebook } from "../../core/engine/rulebook.ts";
import { isUndoable } from "../../core/engine/voiding.ts";
import { rulebookCalled } from "../../core/rulebooks/index.ts";
import type { Commit } from "../../core/state/commit.ts";
import type { State, Timer } from "../../core/state/state.ts";
import { decode, decodeAll } from "../../core/stored/decode.ts";
import { earliest, Outbox } from "../notify/outbox.ts";
import { hashKey } from "../shared/keys.ts";
import { Problem } from "../shared/problem.ts";
import { readLab } from "../store/cold-start.ts";
import { type CommitRow, insertCommit, type Receipt, type Rewind, readPage } from "../store/commits.ts";
import { type Database, type Statement, writeAll } from "../store/database.ts";
import { type KeyRow, type LabRow, setWakeTime } from "../store/labs.ts";
import type { Alarm } from "./alarm.ts";
import { loadSnapshot, SNAPSHOT_EVERY, type Snapshot, saveSnapshot } from "./snapshot.ts";

export interface Dependencies {
  db: Database;
  storage: DurableObjectStorage;
  alarm: Alarm;
  operatorHosts: string;
  /** Outlives any one ledger, as the messages that it lists do. */
  inFlight: Map<string, number>;
  broadcast(commits: readonly Commit[]): void;
  disconnect(keyHashes: readonly string[]): void;
}

/** The rows were read, and make no sense. Unlike a fault of D1's, this won't pass. */
export class CorruptLog extends Error {}

/**
 * One lab's log, folded in memory. Commits are staged, which folds them, and then written. Between the two, and for
 * good if the write fails, `state` is ahead of D1 and `inSync` is false: load another ledger.
 */
export class Ledger {
  readonly state: State;
  /** The last row that is known to be stored. */
  head: number;
  private snapshotRow: number;
  private latestWall = 0;
  private amending = false;
  private rewound = false;
  private halfFolded = false;
  private staged: { commit: Commit; receipt?: Receipt }[] = [];

  private constructor(
    readonly deps: Dependencies,
    readonly book: Rulebook,
    readonly lab: LabRow,
    public keys: KeyRow[],
    readonly outbox: Outbox,
    private readonly rewinds: readonly Rewind[],
    snapshot: Snapshot | undefined,
  ) {
    this.state = snapshot?.state ?? blankState(book);
    this.head = this.snapshotRow = snapshot?.row ?? 0;
  }

  static async load(deps: Dependencies, lab: string): Promise<Ledger | undefined> {
    return Ledger.loadFrom(deps, lab, await loadSnapshot(deps.storage));
  }

  private static async loadFrom(deps: Dependencies, lab: string, snapshot?: Snapshot): Promise<Ledger | undefined> {
    const { row, keys, channels, latestNews, rewinds, tail } = await readLab(
      deps.db,
      lab,
      snapshot ? snapshot.row - 1 : 0,
    );
    if (!row) return undefined;
    const anchor = snapshot && tail.rows.shift();
    const lastRewind = Math.max(0, ...rewinds.map((rewind) => rewind.row));
    // The database may have been restored from a backup under the object, or the snapshot's play undone.
    if (snapshot && (anchor?.id !== snapshot.commit || lastRewind > snapshot.row)) return Ledger.loadFrom(deps, lab);
    const book = rulebookCalled(row.rulebook);
    if (!book) throw new Error(`This version has no rulebook called ${row.rulebook}`);
    const outbox = new Outbox(lab, channels, latestNews, deps.inFlight);
    const ledger = new Ledger(deps, book, row, keys, outbox, rewinds, snapshot);
    let last: Commit | undefined = anchor;
    for (let page = tail; ; page = await readPage(deps.db, lab, "referee", ledger.head)) {
      ledger.replay(page.rows);
      last = page.rows.at(-1) ?? last;
      if (!page.more) break;
    }
    if (last) await ledger.checkpoint(last, lastRewind > ledger.snapshotRow);
    return ledger;
  }

  private replay(rows: readonly CommitRow[]): void {
    try {
      const standing = rows.filter((commit) => !this.isVoid(commit));
      fold(this.book, this.state, decodeAll(this.book, standing));
    } catch (cause) {
      throw new CorruptLog(`A commit after row ${this.head} can't be folded: ${cause}`);
    }
    this.head += rows.length;
  }

  private liesInVoid(row: number): boolean {
    return this.rewinds.some((rewind) => row > (rewind.keptRow ?? row) && row < rewind.row);
  }

  isVoid(commit: CommitRow): boolean {
    return this.liesInVoid(commit.row) && isUndoable(this.book, commit);
  }

  get inSync(): boolean {
    return this.staged.length === 0 && !this.amending && !this.rewound && !this.halfFolded;
  }

  get overdue(): Timer | undefined {
    return overdueTimer(this.context());
  }

  get wakeAt(): number | null {
    return earliest([wakeTime(this.book, this.state), this.outbox.wakeAt]);
  }

  /** The lab as the rules see it now. Wall time never runs backwards in a log, even if the machine's does. */
  context(): PlayContext {
    const roller = seededRoller({ open: this.lab.openSeed, secret: this.lab.secretSeed });
    return { book: this.book, state: this.state, roller, wall: Math.max(Date.now(), this.latestWall) };
  }

  keyFor(key: string): KeyRow | undefined {
    const hash = hashKey(key);
    return this.keys.find((row) => row.hash === hash);
  }

  /** If it throws, nothing is staged. So what can't be read back is never stored. */
  stage(commit: Commit, receipt?: Receipt): Commit {
    if (this.halfFolded) throw new Error("A ledger whose fold has failed can take no more");
    const decoded = decode(this.book, commit);
    this.outbox.stage(formatterOf(this.book, this.state.open), decoded, this.head + this.staged.length + 1);
    this.halfFolded = true;
    fold(this.book, this.state, [decoded]);
    this.halfFolded = false;
    this.staged.push({ commit, receipt });
    return commit;
  }

  /** One batch. The alarm is set first, so that no stored commit can be left without its wake-up. */
  async write(alongside: readonly Statement[] = []): Promise<void> {
    const { db, alarm } = this.deps;
    const { wakeAt } = this;
    await alarm.noLaterThan(wakeAt);
    await writeAll(db, [
      ...this.staged.map(({ commit, receipt }, index) =>
        insertCommit(db, this.lab.id, this.head + index + 1, commit, receipt),
      ),
      ...(wakeAt === this.lab.wakeAt ? [] : [setWakeTime(db, this.lab.id, wakeAt)]),
      ...this.outbox.flush(db),
      ...alongside,
    ]);
    this.lab.wakeAt = wakeAt;
    const stored = this.staged.splice(0).map(({ commit }) => commit);
    const last = stored.at(-1);
    this.head += stored.length;
    if (last && !this.rewound) await this.checkpoint(last, false);
    this.deps.broadcast(stored);
  }

  /** For what is kept beside the log, such as keys and channels. `inMemory` makes the same change here. */
  async writeBesideLog(statements: readonly Statement[], inMemory: () => void): Promise<void> {
    this.amending = true;
    inMemory();
    await this.write(statements);
    this.amending = false;
  }

  /** A fold can't run backwards, so this ledger is spent. The alarm is for whatever the next one finds due. */
  async writeRewind(commit: Commit, receipt: Receipt, alongside: readonly Statement[]): Promise<void> {
    this.rewound = true;
    this.stage(commit, receipt);
    await this.deps.alarm.noLaterThan(Date.now());
    await this.write(alongside);
  }

  private async checkpoint(last: Commit, mustSnapshot: boolean): Promise<void> {
    this.latestWall = Date.parse(last.at);
    if (!mustSnapshot && this.head - this.snapshotRow < SNAPSHOT_EVERY) return;
    this.snapshotRow = this.head;
    await saveSnapshot(this.deps.storage, { row: this.head, commit: last.id, state: this.state });
  }
}

export function assertCaughtUp(ledger: Ledger): void {
  if (ledger.overdue)
    throw new Problem(429, "catching-up", "The laboratory is catching up with its clock. Try again in a moment.");
}
