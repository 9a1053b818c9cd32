import type { KeyRole } from "../shared/keys.ts";
import { Problem } from "../shared/problem.ts";
import type { KeyRow } from "../store/labs.ts";
import type { Ledger } from "./ledger.ts";

/** One request's turn with the lab, once its key is known to be good. */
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

export function assertRole<R extends KeyRole>(
  caller: KeyRow,
  roles: readonly R[],
): asserts caller is KeyRow & { role: R } {
  if (!roles.some((role) => role === caller.role)) throw new Problem(403, "wrong-key", WRONG_ROLE[caller.role]);
}
