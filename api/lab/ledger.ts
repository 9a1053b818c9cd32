import { wallTimeOf } from "../../core/engine/clock.ts";
import { seededRoller } from "../../core/engine/dice-source.ts";
import { changesState, fold } from "../../core/engine/fold.ts";
import { formatterOf } from "../../core/engine/formatter.ts";
import { isOverdue, type PlayContext } from "../../core/engine/play.ts";
import { bookAt, type Rulebook } from "../../core/engine/rulebook.ts";
import { nextTimer } from "../../core/engine/timers.ts";
import type { Commit } from "../../core/state/commit.ts";
import type { State, Timer } from "../../core/state/state.ts";
import { decodeAll } from "../../core/stored/decode.ts";
import { partsOf } from "../../core/stored/splitting.ts";
import { earliest, Outbox } from "../notify/outbox.ts";
import { hashKey } from "../shared/keys.ts";
import { Problem } from "../shared/problem.ts";
import { type CommitRow, insertCommit, type Receipt } from "../store/commits.ts";
import { type Database, type Statement, writeAll } from "../store/database.ts";
import { type KeyRow, type LabRow, setWakeTime } from "../store/labs.ts";
import type { Alarm } from "./alarm.ts";
import { countUsage, type Usage } from "./daily-budget.ts";
import { checkpoint, isVoid, type LoadedLab, loadLab } from "./loading.ts";

export interface Dependencies {
  db: Database;
  storage: DurableObjectStorage;
  alarm: Alarm;
  operatorHosts: string;
  /** Outlives any one ledger, as the messages that it lists do. */
  inFlight: Map<string, number>;
  broadcast(commits: readonly Commit[]): void;
  makeRoomForSocket(keyHash: string): void;
  disconnect(keyHashes: readonly string[]): void;
}

/**
 * One lab's log, folded in memory. Commits are staged, which folds them, and then written. Between the two, and for
 * good if the write fails, `state` is ahead of D1 and `inSync` is false: load another ledger.
 */
export class Ledger {
  readonly lab: LabRow;
  readonly state: State;
  readonly outbox: Outbox;
  keys: KeyRow[];
  /** The last row that is known to be stored. */
  head: number;
  private latestWall: number;
  private amending = false;
  private rewound = false;
  private halfFolded = false;
  /** A visit asks for it several times, and working it out may judge the rules. It holds until the state changes. */
  private next?: { timer: Timer | undefined };
  private staged: { commit: Commit; receipt?: Receipt }[] = [];

  private constructor(
    readonly deps: Dependencies,
    private readonly loaded: LoadedLab,
  ) {
    this.lab = loaded.lab;
    this.state = loaded.state;
    this.outbox = new Outbox(loaded.lab.id, loaded.channels, loaded.latestNews, deps.inFlight);
    this.keys = loaded.keys;
    this.head = loaded.head;
    this.latestWall = loaded.latestWall;
  }

  static async load(deps: Dependencies, lab: string): Promise<Ledger | undefined> {
    const loaded = await loadLab(deps.db, deps.storage, lab);
    return loaded && new Ledger(deps, loaded);
  }

  get book(): Rulebook {
    return bookAt(this.loaded.book, this.state.open);
  }

  isVoid(commit: CommitRow): boolean {
    return isVoid(this.loaded, commit);
  }

  get usage(): Usage {
    return this.loaded.usage;
  }

  get inSync(): boolean {
    const spent = this.rewound || this.halfFolded || this.loaded.snapshots.damaged;
    return this.staged.length === 0 && !this.amending && !spent;
  }

  private get nextTimer(): Timer | undefined {
    this.next ??= { timer: nextTimer(this.book, this.state) };
    return this.next.timer;
  }

  get overdue(): Timer | undefined {
    const { nextTimer: timer } = this;
    return timer && isOverdue(timer, this.state.open.clock, this.wall) ? timer : undefined;
  }

  get wakeAt(): number | null {
    const { nextTimer: timer } = this;
    return earliest([timer ? wallTimeOf(this.state.open.clock, timer.due) : null, this.outbox.wakeAt]);
  }

  /** Wall time never runs backwards in a log, even if the machine's does. */
  private get wall(): number {
    return Math.max(Date.now(), this.latestWall);
  }

  /** The lab as the rules see it now. */
  context(): PlayContext {
    const roller = seededRoller({ open: this.lab.openSeed, secret: this.lab.secretSeed });
    return { book: this.book, state: this.state, roller, wall: this.wall };
  }

  keyFor(key: string): KeyRow | undefined {
    const hash = hashKey(key);
    return this.keys.find((row) => row.hash === hash);
  }

  /**
   * Gives the commits that it will be stored as: several, if it is too large for a row. If it throws, nothing is
   * staged. So what can't be read back is never stored.
   */
  stage(commit: Commit, receipt?: Receipt): Commit[] {
    if (this.halfFolded) throw new Error("A ledger whose fold has failed can take no more");
    const parts = partsOf(commit);
    const decoded = decodeAll(this.book, parts);
    const whole = { ...commit, events: decoded.flatMap(({ events }) => events) };
    this.outbox.stage(formatterOf(this.book, this.state.open), whole, this.head + this.staged.length + 1);
    this.halfFolded = true;
    if (decoded.some((part) => changesState(this.book, part))) this.next = undefined;
    fold(this.book, this.state, decoded);
    this.halfFolded = false;
    for (const part of parts) {
      countUsage(this.usage, this.state.open, part);
      this.staged.push({ commit: part, receipt });
    }
    return parts;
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
    if (last) this.latestWall = Date.parse(last.at);
    if (last && !this.rewound) await checkpoint(this.loaded, this.head, last);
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
}

export function assertCaughtUp(ledger: Ledger): void {
  if (ledger.overdue)
    throw new Problem(429, "catching-up", "The laboratory is catching up with its clock. Try again in a moment.");
}
