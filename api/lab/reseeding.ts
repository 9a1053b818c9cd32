import { commitOf } from "../../core/engine/play.ts";
import { type Lane, revealEvents } from "../../core/features/seeds/seeds.ts";
import type { Commit } from "../../core/state/commit.ts";
import { newSeed } from "../shared/keys.ts";
import type { Receipt } from "../store/commits.ts";
import { setSeed } from "../store/labs.ts";
import type { Ledger } from "./ledger.ts";

/** The old seed is revealed and replaced in one batch, so it is never both known and in use. */
export async function reseed(
  ledger: Ledger,
  wanted: { lane: Lane; publish: boolean },
  id: string,
  seat: string,
  receipt: Receipt,
): Promise<Commit> {
  const column = wanted.lane === "open" ? "openSeed" : "secretSeed";
  const next = newSeed();
  const commit = commitOf(ledger.context(), id, seat, revealEvents(wanted, ledger.lab[column], next));
  ledger.stage(commit, receipt);
  await ledger.writeBesideLog([setSeed(ledger.deps.db, ledger.lab.id, { [column]: next })], () => {
    ledger.lab[column] = next;
  });
  return commit;
}
