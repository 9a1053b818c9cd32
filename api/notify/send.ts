import type { ChannelRow } from "../store/channels.ts";
import type { Database } from "../store/database.ts";
import { addressMistake } from "./address.ts";
import { SERVICES } from "./services/index.ts";
import { type Message, type Outcome, type OutgoingRequest, throttled } from "./services/service.ts";

/** The least that Standard Webhooks advises. */
export const SEND_TIMEOUT_MS = 15_000;

function waitAskedBy({ headers }: Response): number {
  const header = headers.get("Retry-After") ?? "";
  return (/^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now()) || 0;
}

function usualOutcome(status: number): Outcome {
  if (status === 404 || status === 410) return { result: "gone", error: `The address no longer exists (${status}).` };
  if (status < 400)
    return { result: "refused", error: `It answered with a redirect (${status}), which isn't followed.` };
  if (status === 429) return throttled(status);
  if (status < 500 && status !== 408) return { result: "refused", error: `It refused the message (${status}).` };
  return { result: "retry", error: `It had a fault of its own (${status}).` };
}

async function outcomeOf(response: Response, { kind }: ChannelRow): Promise<Outcome> {
  if (response.ok) return { result: "delivered", waitMs: SERVICES[kind].waitAfter?.(response) };
  const outcome = (await SERVICES[kind].outcomeOf?.(response)) ?? usualOutcome(response.status);
  if (outcome.result !== "retry") return outcome;
  return { ...outcome, waitMs: Math.max(outcome.waitMs ?? 0, waitAskedBy(response)) };
}

async function post(
  { url, headers, body }: OutgoingRequest,
  channel: ChannelRow,
  signal: AbortSignal,
): Promise<Outcome> {
  const response = await fetch(url, { method: "POST", headers, body, redirect: "manual", signal }).catch(
    () => undefined,
  );
  if (!response)
    return { result: "retry", error: signal.aborted ? "It took too long to answer." : "It couldn't be reached." };
  const outcome = await outcomeOf(response, channel);
  if (!response.bodyUsed) await response.body?.cancel();
  return outcome;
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
  const request = await SERVICES[channel.kind].toRequest(message, channel, db);
  // Not AbortSignal.timeout: its timer can't be cleared, and an object with a timer pending is charged as awake.
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), SEND_TIMEOUT_MS);
  return post(request, channel, patience.signal).finally(() => clearTimeout(timer));
}
