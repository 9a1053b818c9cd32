import { playTimer } from "../../core/engine/play.ts";
import { afterTimerFault } from "../../core/features/set-aside/recovery.ts";
import type { Commit } from "../../core/state/commit.ts";
import type { Timer } from "../../core/state/state.ts";
import { logFault } from "../shared/log.ts";
import type { Ledger } from "./ledger.ts";

const TIMERS_PER_BATCH = 50;
/** A command settles before and after itself, and all of that must stay under D1's 50 queries an invocation. */
const BATCHES_PER_TURN = 10;

function fire(ledger: Ledger, timer: Timer): Commit[] {
  const context = ledger.context();
  try {
    return ledger.stage(playTimer(context, timer));
  } catch (fault) {
    logFault(fault);
    return ledger.stage(afterTimerFault(context, timer));
  }
}

/** Fires what is overdue, each timer seeing what the last one did. The caller re-arms the alarm for what is left. */
export async function settle(ledger: Ledger): Promise<Commit[]> {
  const fired: Commit[] = [];
  for (let batch = 0; batch < BATCHES_PER_TURN; batch++) {
    for (let count = 0; count < TIMERS_PER_BATCH; count++) {
      const timer = ledger.overdue;
      if (!timer) break;
      fired.push(...fire(ledger, timer));
    }
    if (ledger.inSync) break;
    await ledger.write();
  }
  return fired;
}
