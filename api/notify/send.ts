import * as v from "valibot";
import type { ChannelRow } from "../store/channels.ts";
import type { Database } from "../store/database.ts";
import { addressMistake } from "./address.ts";
import { SERVICES } from "./services/index.ts";
import type { Message } from "./services/service.ts";

export const SEND_TIMEOUT_MS = 10_000;

/** `error` is in our own words: nothing that a receiver says is passed on. */
export type Outcome =
  | { result: "delivered" }
  | { result: "retry"; error: string; waitMs?: number }
  | { result: "gone" | "refused"; error: string };

const discordsWait = v.fallback(v.object({ retry_after: v.number() }), { retry_after: 0 });

async function waitAskedBy(response: Response, { kind }: ChannelRow): Promise<number> {
  const header = response.headers.get("Retry-After") ?? "";
  const asked = (/^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now()) || 0;
  if (kind !== "discord" || response.status !== 429) return asked;
  return Math.max(asked, v.parse(discordsWait, await response.json().catch(() => undefined)).retry_after * 1000);
}

async function outcomeOf(response: Response, channel: ChannelRow): Promise<Outcome> {
  const { ok, status } = response;
  if (ok) return { result: "delivered" };
  if (status === 404 || status === 410) return { result: "gone", error: `The address no longer exists (${status}).` };
  if (status < 400)
    return { result: "refused", error: `It answered with a redirect (${status}), which isn't followed.` };
  if (status < 500 && status !== 408 && status !== 429) {
    return { result: "refused", error: `It refused the message (${status}).` };
  }
  const error = status === 429 ? "It asked for fewer messages (429)." : `It had a fault of its own (${status}).`;
  return { result: "retry", error, waitMs: await waitAskedBy(response, channel) };
}

export async function send(
  db: Database,
  channel: ChannelRow,
  message: Message,
  operatorHosts: string,
): Promise<Outcome> {
  // The operator may have struck the host off since the channel was added.
  if (addressMistake(channel.kind, channel.url, operatorHosts)) {
    return { result: "refused", error: "This server no longer sends to that host." };
  }
  const { url, headers, body } = await SERVICES[channel.kind].toRequest(message, channel, db);
  const signal = AbortSignal.timeout(SEND_TIMEOUT_MS);
  const response = await fetch(url, { method: "POST", headers, body, redirect: "manual", signal }).catch(
    () => undefined,
  );
  if (!response)
    return { result: "retry", error: signal.aborted ? "It took too long to answer." : "It couldn't be reached." };
  const outcome = await outcomeOf(response, channel);
  if (!response.bodyUsed) await response.body?.cancel();
  return outcome;
}
