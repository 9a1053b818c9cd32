import { seatTaken } from "../../core/lab/charter.ts";
import { LIMITS } from "../../core/lab/limits.ts";
import { commitOf } from "../../core/lab/play.ts";
import { eventOf } from "../../core/lab/step.ts";
import { hashKey, newId, newKey } from "../keys.ts";
import { Problem } from "../problem.ts";
import { insertKey, type KeyRow } from "../store/labs.ts";
import { assertCaughtUp } from "./commands.ts";
import type { Ledger } from "./ledger.ts";

export async function takeSeat(ledger: Ledger, name: string): Promise<{ seat: string; key: string }> {
  assertCaughtUp(ledger);
  if (Object.keys(ledger.state.open.seats).length >= LIMITS.seats) {
    throw new Problem(409, "too-many-seats", `A lab has ${LIMITS.seats} seats, and all are taken.`);
  }
  const [seat, key] = [newId(), newKey()];
  const row: KeyRow = { lab: ledger.lab.id, hash: hashKey(key), role: "player", seat, plain: null };
  ledger.stage(commitOf(ledger.table(), newId(), seat, [eventOf(seatTaken, { seat, name, role: "player" })]));
  await ledger.amend([insertKey(ledger.around.db, row)], () => ledger.keys.push(row));
  return { seat, key };
}
