import type { ChannelRow } from "../store/channels.ts";
import { SERVICES } from "./services/index.ts";
import { HOUR_MS, type Outcome } from "./services/service.ts";

const USUAL_BACKOFF = { firstMs: 2000, longestMs: HOUR_MS };
const LONGEST_WAIT_ASKED_MS = 24 * HOUR_MS;
export const GIVE_UP_AFTER_MS = 72 * HOUR_MS;

export const HEALTHY = { enabled: true, failures: 0, failingSince: null, retryThrough: null, lastError: null };

/** How a channel stands once the message that ends at the row `through` has met this outcome. */
export function retryStateAfter(
  channel: ChannelRow,
  outcome: Outcome,
  through: number,
  now: number,
): Partial<ChannelRow> {
  if (outcome.result === "delivered") {
    return { ...HEALTHY, cursor: through, deliveredAt: now, notBefore: now + SERVICES[channel.kind].gapMs };
  }
  const failingSince = channel.failingSince ?? now;
  const failed = { failures: channel.failures + 1, failingSince, lastError: outcome.error };
  if (outcome.result !== "retry" || now - failingSince >= GIVE_UP_AFTER_MS) return { ...failed, enabled: false };
  const { firstMs, longestMs } = SERVICES[channel.kind].backoff ?? USUAL_BACKOFF;
  const backoff = Math.min(longestMs, firstMs * 2 ** channel.failures);
  const wait = Math.max(backoff, Math.min(LONGEST_WAIT_ASKED_MS, outcome.waitMs ?? 0));
  return { ...failed, retryThrough: through, notBefore: now + Math.ceil(wait) };
}
