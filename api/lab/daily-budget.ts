import { type Commit, project } from "../../core/state/commit.ts";
import { find } from "../../core/state/register.ts";
import type { Open } from "../../core/state/state.ts";
import { utf8 } from "../../core/text/utf8.ts";
import { Problem } from "../shared/problem.ts";

const MB = 1_000_000;
const DAY_MS = 24 * 60 * 60 * 1000;

/** Every new page downloads the whole log. A long day's play adds well under 1 MB to it. */
export const DAILY_BYTES = { player: 5 * MB, players: 20 * MB, referee: 50 * MB };

/** What each seat has added to the log on one day, by UTC. It is worked out from the log, so it costs no writes. */
export interface Usage {
  day: string;
  bytes: Record<string, number>;
}

const dayOf = (wall: number): string => new Date(wall).toISOString().slice(0, 10);

const isReferee = (open: Open, seat: string): boolean => find(open.seats, seat)?.role === "referee";

export const noUsage = (): Usage => ({ day: dayOf(Date.now()), bytes: {} });

export function countUsage(usage: Usage, open: Open, commit: Commit): void {
  const { at, by } = commit;
  const day = at.slice(0, 10);
  if (by === null || day < usage.day) return;
  if (day > usage.day) Object.assign(usage, { day, bytes: {} });
  // A player who counted their way to the limit mustn't learn the size of a secret.
  const seen = project([commit], isReferee(open, by) ? "referee" : "table");
  usage.bytes[by] = (find(usage.bytes, by) ?? 0) + utf8(JSON.stringify(seen)).length;
}

export function assertBudget({ day, bytes }: Usage, open: Open, seat: string, wall: number): void {
  if (day !== dayOf(wall)) return;
  const spent = (who: string, most: number): Problem => {
    const detail = `${who} added ${most / MB} MB to the log today, which is the most in one day. Try again after midnight UTC.`;
    return new Problem(429, "daily-budget", detail).after(Math.ceil((DAY_MS - (wall % DAY_MS)) / 1000));
  };
  const referee = isReferee(open, seat);
  const most = referee ? DAILY_BYTES.referee : DAILY_BYTES.player;
  if ((find(bytes, seat) ?? 0) >= most) throw spent("Your seat has", most);
  const byPlayers = Object.entries(bytes).reduce((sum, [by, added]) => (isReferee(open, by) ? sum : sum + added), 0);
  if (!referee && byPlayers >= DAILY_BYTES.players) throw spent("The players have", DAILY_BYTES.players);
}
