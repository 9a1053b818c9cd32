import type { Commit } from "../../core/state/commit.ts";
import type { Env } from "../env.ts";
import type { KeyRole } from "../keys.ts";
import { logFault } from "../log.ts";
import { dispatch } from "../notify/courier.ts";
import { Problem, unknownKey } from "../problem.ts";
import type { Founded } from "../routes/founding.ts";
import { readPage } from "../store/commits.ts";
import { openDatabase, writeAll } from "../store/database.ts";
import { deleteLab, type KeyRow } from "../store/labs.ts";
import { importLab } from "../transfer/import.ts";
import { Alarm } from "./alarm.ts";
import { Ledger, type Surroundings } from "./ledger.ts";
import { Pace } from "./pace.ts";
import { settle } from "./settle.ts";
import type { Sockets } from "./sockets.ts";

/** The platform gives up on a failing alarm after two minutes; this goes on trying. */
const RETRY_ALARM_MS = 30_000;

const CLEAR_UP_MS = 10 * 60 * 1000;

export interface Visit<R extends KeyRole = KeyRole> {
  ledger: Ledger;
  caller: KeyRow & { role: R };
}

const WRONG_ROLE: Record<KeyRole, string> = {
  referee: "The referee has a seat already. Share the invitation with the players instead.",
  player: "A player's link can't do that.",
  spectator: "This link only watches. Ask the referee for an invitation.",
  invite: "An invitation only claims a seat. Join first, and use the link that you get.",
  calendar: "A calendar's link opens only its calendar.",
  "referee-calendar": "A calendar's link opens only its calendar.",
};

function hasRole<R extends KeyRole>(caller: KeyRow, roles: readonly R[]): caller is KeyRow & { role: R } {
  return roles.some((role) => role === caller.role);
}

/** Gives one caller at a time the lab's ledger. An object lets other requests in while it awaits D1; this doesn't. */
export class Keeper {
  private queue: Promise<unknown> = Promise.resolve();
  private loaded?: Ledger;
  private readonly alarm: Alarm;
  private readonly pace: Pace;
  private readonly underWay = new Map<string, number>();

  constructor(
    readonly lab: string,
    private readonly env: Env,
    private readonly ctx: DurableObjectState,
    private readonly sockets: Sockets,
  ) {
    this.alarm = new Alarm(ctx.storage, lab);
    this.pace = new Pace(Number(env.REQUESTS_A_MINUTE));
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const turn = this.queue.then(work);
    this.queue = turn.catch(() => {});
    return turn;
  }

  /** For whoever has the turn. After a write of unknown outcome it reads D1 again. */
  async ledger(): Promise<Ledger | undefined> {
    if (this.loaded?.sound) return this.loaded;
    const db = await openDatabase(this.env.DB);
    const around: Surroundings = {
      db,
      storage: this.ctx.storage,
      alarm: this.alarm,
      operatorHosts: this.env.WEBHOOK_HOSTS,
      underWay: this.underWay,
      broadcast: (commits) => this.sockets.broadcast(commits),
      shutOut: (keyHashes) => this.sockets.shutOut(keyHashes),
    };
    const ledger = await Ledger.load(around, this.lab);
    // A write that seemed to fail may have landed, and open pages have not heard of it.
    if (ledger && this.loaded && ledger.head > this.loaded.head) {
      around.broadcast((await readPage(db, this.lab, "referee", this.loaded.head)).rows);
    }
    this.loaded = ledger;
    return ledger;
  }

  /** For whoever has the turn. Gives the timers that it fired. */
  async catchUp(): Promise<Commit[]> {
    const ledger = await this.ledger();
    if (!ledger) return [];
    const fired = await settle(ledger);
    await this.alarm.rearm(ledger.wakeAt);
    return fired;
  }

  /** For whoever has the turn. What is due after a rewind is known only once the log has been replayed. */
  async recordWakeTime(): Promise<void> {
    await (await this.ledger())?.write();
  }

  /** Any visit settles what is overdue, so a lost alarm is made good by the next person to look. */
  visit<R extends KeyRole, T>(key: string, roles: readonly R[], work: (visit: Visit<R>) => T | Promise<T>): Promise<T> {
    return this.inTurn(async () => {
      const ledger = await this.ledger();
      const caller = ledger?.keyFor(key);
      if (!ledger || !caller) throw unknownKey();
      this.pace.admit(caller.hash);
      if (!hasRole(caller, roles)) throw new Problem(403, "wrong-key", WRONG_ROLE[caller.role]);
      // A timer that can't be settled must not stop people from reading.
      await this.catchUp().catch(logFault);
      return work({ ledger: (await this.ledger()) ?? ledger, caller });
    });
  }

  /** A turn for the object's own errands. */
  attend<T>(work: (ledger: Ledger) => Promise<T>): Promise<T | undefined> {
    return this.inTurn(async () => {
      const ledger = await this.ledger();
      if (!ledger) return undefined;
      const result = await work(ledger);
      await this.alarm.rearm(ledger.wakeAt);
      return result;
    });
  }

  /** Makes this object's lab from an export. If it dies on the way, the alarm clears up. */
  restore(body: ReadableStream<Uint8Array>): Promise<Founded> {
    return this.inTurn(async () => {
      await this.alarm.noLaterThan(Date.now() + CLEAR_UP_MS);
      const db = await openDatabase(this.env.DB);
      const founded = await importLab(
        { lab: this.lab, db, variables: this.env, load: () => this.ledger() },
        body,
      ).catch(async (fault) => {
        await this.erase();
        throw fault;
      });
      await this.catchUp().catch(logFault);
      return founded;
    });
  }

  wake(rang: boolean): Promise<void> {
    return this.inTurn(async () => {
      if (rang) this.alarm.rang();
      try {
        const ledger = await this.ledger();
        if (!ledger?.keys.length) return await this.erase();
        await settle(ledger);
        await this.recordWakeTime();
        // News waits for the end of a catch-up, so that one advance makes one digest.
        if (!ledger.overdue) this.ctx.waitUntil(dispatch(this, ledger));
        await this.alarm.rearm(ledger.wakeAt);
      } catch (fault) {
        logFault(fault);
        this.alarm.rang();
        await this.alarm.noLaterThan(Date.now() + RETRY_ALARM_MS);
      }
    });
  }

  /** For whoever has the turn. Nothing of the lab is left. */
  async erase(): Promise<void> {
    const db = await openDatabase(this.env.DB);
    this.loaded = undefined;
    await writeAll(db, deleteLab(db, this.lab));
    this.sockets.closeAll();
    await this.alarm.rearm(null);
    await this.ctx.storage.deleteAll();
  }
}
