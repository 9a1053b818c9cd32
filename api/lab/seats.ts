import { commitOf } from "../../core/engine/play.ts";
import { eventOf } from "../../core/engine/step.ts";
import { checkSeat, seatRekeyed, seatTaken } from "../../core/features/seats/seats.ts";
import { LIMITS } from "../../core/forms/limits.ts";
import type { LabEvent } from "../../core/state/commit.ts";
import { must } from "../../core/state/register.ts";
import type { Seat } from "../../core/state/state.ts";
import { hashKey, newId, newKey } from "../shared/keys.ts";
import { Problem } from "../shared/problem.ts";
import type { KeyRow } from "../store/labs.ts";
import { removeChannels } from "./channels.ts";
import type { Ledger } from "./ledger.ts";
import { assertCaughtUp } from "./ledger.ts";
import { reissueLink, replaceKeys } from "./links.ts";

export function seatKey(lab: string, { id, role }: Pick<Seat, "id" | "role">, key: string): KeyRow {
  return { lab, hash: hashKey(key), role, seat: id, plain: null };
}

function log(ledger: Ledger, by: string, event: LabEvent): void {
  assertCaughtUp(ledger);
  ledger.stage(commitOf(ledger.context(), newId(), by, [event]));
}

export async function takeSeat(
  ledger: Ledger,
  name: string,
  role: Seat["role"],
): Promise<{ seat: string; key: string }> {
  if (Object.keys(ledger.state.open.seats).length >= LIMITS.seats) {
    throw new Problem(
      409,
      "too-many-seats",
      `A lab has ${LIMITS.seats} seats, and all are taken. The referee can give one a new link.`,
    );
  }
  const [seat, key] = [newId(), newKey()];
  log(ledger, seat, eventOf(seatTaken, { seat, name, role }));
  await replaceKeys(ledger, [], [seatKey(ledger.lab.id, { id: seat, role }, key)]);
  return { seat, key };
}

/** With no `key`, the seat is left without one. Its devices hear no more either way. */
async function rekey(ledger: Ledger, seat: string, by: string, key?: string): Promise<void> {
  const refusal = checkSeat(ledger.state.open, { seat });
  if (refusal) throw Problem.of(refusal);
  // Before any channel goes, for a refused request changes nothing.
  assertCaughtUp(ledger);
  for (const channel of ledger.outbox.channels) {
    if (channel.seat === seat && (channel.kind === "push" || (key === undefined && channel.audience === "referee")))
      await removeChannels(ledger, [channel]);
  }
  const old = ledger.keys.filter((held) => held.seat === seat);
  const fresh = key === undefined ? [] : [seatKey(ledger.lab.id, must(ledger.state.open.seats, seat), key)];
  log(ledger, by, eventOf(seatRekeyed, { seat, revoked: key === undefined }));
  await replaceKeys(ledger, old, fresh);
}

export async function reissueSeat(ledger: Ledger, seat: string, by: string): Promise<string> {
  const key = newKey();
  await rekey(ledger, seat, by, key);
  return key;
}

export async function revokeSeat(ledger: Ledger, seat: string, by: string): Promise<void> {
  if (seat === by) throw new Problem(409, "own-seat", "You can't revoke your own link. Replace it instead.");
  await rekey(ledger, seat, by);
  // They may have kept the address of the feed with the secret times.
  if (must(ledger.state.open.seats, seat).role === "referee") await reissueLink(ledger, "referee-calendar");
}

export function firstReferee({ state }: Ledger): Seat | undefined {
  return Object.values(state.open.seats).find(({ role }) => role === "referee");
}
