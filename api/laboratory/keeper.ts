import type { Commit } from "../../core/lab/commit.ts";
import type { KeyRole } from "../keys.ts";
import { logFault } from "../log.ts";
import { Problem, unknownKey } from "../problem.ts";
import { readPage } from "../store/commits.ts";
import { openDatabase } from "../store/database.ts";
import type { KeyRow } from "../store/labs.ts";
import { Alarm } from "./alarm.ts";
import { Ledger } from "./ledger.ts";
import { settle } from "./settle.ts";

/** The platform gives up on a failing alarm after two minutes; this goes on trying. */
const RETRY_ALARM_MS = 30_000;

export interface Visit<R extends KeyRole = KeyRole> {
  ledger: Ledger;
  caller: KeyRow & { role: R };
}

const WRONG_ROLE: Record<KeyRole, string> = {
  referee: "The referee has a seat already. Share the invitation with the players instead.",
  player: "A player's link can't do that.",
  spectator: "This link only watches. Ask the referee for an invitation.",
  invite: "An invitation only claims a seat. Join first, and use the link that you get.",
};

function hasRole<R extends KeyRole>(caller: KeyRow, roles: readonly R[]): caller is KeyRow & { role: R } {
  return roles.some((role) => role === caller.role);
}

/** Gives one caller at a time the lab's ledger. An object lets other requests in while it awaits D1; this doesn't. */
export class Keeper {
  private queue: Promise<unknown> = Promise.resolve();
  private loaded?: Ledger;
  private readonly alarm: Alarm;

  constructor(
    readonly lab: string,
    private readonly binding: D1Database,
    private readonly storage: DurableObjectStorage,
    private readonly broadcast: (commits: readonly Commit[]) => void,
  ) {
    this.alarm = new Alarm(storage, lab);
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const turn = this.queue.then(work);
    this.queue = turn.catch(() => {});
    return turn;
  }

  /** For whoever has the turn. After a write of unknown outcome it reads D1 again. */
  async ledger(): Promise<Ledger | undefined> {
    if (this.loaded?.sound) return this.loaded;
    const { storage, alarm, broadcast } = this;
    const db = await openDatabase(this.binding);
    const ledger = await Ledger.load({ db, storage, alarm, broadcast }, this.lab);
    // A write that seemed to fail may have landed, and open pages have not heard of it.
    if (ledger && this.loaded && ledger.head > this.loaded.head) {
      broadcast((await readPage(db, this.lab, "referee", this.loaded.head)).rows);
    }
    this.loaded = ledger;
    return ledger;
  }

  /** Any visit settles what is overdue, so a lost alarm is made good by the next person to look. */
  visit<R extends KeyRole, T>(key: string, roles: readonly R[], work: (visit: Visit<R>) => T | Promise<T>): Promise<T> {
    return this.inTurn(async () => {
      const ledger = await this.ledger();
      const caller = ledger?.keyFor(key);
      if (!ledger || !caller) throw unknownKey();
      if (!hasRole(caller, roles)) throw new Problem(403, "wrong-key", WRONG_ROLE[caller.role]);
      // A timer that can't be settled must not stop people from reading.
      await settle(ledger).catch(logFault);
      return work({ ledger: (await this.ledger()) ?? ledger, caller });
    });
  }

  wake(rang: boolean): Promise<void> {
    return this.inTurn(async () => {
      if (rang) this.alarm.rang();
      try {
        const ledger = await this.ledger();
        if (ledger) await settle(ledger);
      } catch (fault) {
        logFault(fault);
        this.alarm.rang();
        await this.alarm.noLaterThan(Date.now() + RETRY_ALARM_MS);
      }
    });
  }

  /** For whoever has the turn, once the lab's rows are gone. */
  async forget(): Promise<void> {
    this.loaded = undefined;
    await this.alarm.rearm(null);
    await this.storage.deleteAll();
  }
}
