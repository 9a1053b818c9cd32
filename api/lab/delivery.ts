import { type Digest, digestFor, messageOf } from "../notify/digest.ts";
import { HEALTHY, retryStateAfter } from "../notify/retry.ts";
import { type Outcome, SEND_TIMEOUT_MS, send } from "../notify/send.ts";
import { newId } from "../shared/keys.ts";
import { logFault } from "../shared/log.ts";
import { type ChannelRow, readNews } from "../store/channels.ts";
import { changeChannel, removeChannels } from "./channels.ts";
import type { Ledger } from "./ledger.ts";

/** A message is sent outside the lab's turn, and its outcome is recorded in a new one. */
interface Turns {
  run(work: (ledger: Ledger) => Promise<void>): Promise<unknown>;
}

/** One invocation may hold six connections. The channels left over get an alarm, and six more, at once. */
const CHANNELS_PER_ROUND = 6;
const LEASE_MS = 3 * SEND_TIMEOUT_MS;

/** The channel is looked up afresh, for it may have changed or gone while its message was out. */
async function record(
  ledger: Ledger,
  id: string,
  outcome: Outcome,
  changes: (channel: ChannelRow) => Partial<ChannelRow>,
): Promise<void> {
  const channel = ledger.outbox.channels.find((held) => held.id === id);
  if (!channel) return;
  if (channel.kind === "push" && outcome.result === "gone") await removeChannels(ledger, [channel]);
  else await changeChannel(ledger, channel, changes(channel));
}

async function deliver(queue: Turns, { deps, outbox, state }: Ledger, channel: ChannelRow): Promise<void> {
  const { latest } = outbox;
  const rows = await readNews(deps.db, channel);
  const { message, through }: Digest =
    rows.length > 0 ? digestFor(channel, state.open.name, rows) : { through: channel.retryThrough ?? latest };
  const outcome: Outcome = message
    ? await send(deps.db, channel, message, deps.operatorHosts)
    : { result: "delivered" };
  await queue.run((ledger) => {
    deps.inFlight.delete(channel.id);
    return record(ledger, channel.id, outcome, (current) =>
      message ? retryStateAfter(current, outcome, through, Date.now()) : { cursor: through, retryThrough: null },
    );
  });
}

/**
 * Starts a message to each channel that is due one. It doesn't wait for them, so that no receiver can hold up the
 * queue or the next alarm. If the object dies meanwhile, the lease runs out and the message goes again.
 */
export function dispatch(queue: Turns, ledger: Ledger): Promise<unknown> {
  const { outbox } = ledger;
  const now = Date.now();
  const due = outbox.channels.filter((channel) => (outbox.nextFor(channel) ?? Number.POSITIVE_INFINITY) <= now);
  const deliveries = due.slice(0, CHANNELS_PER_ROUND).map((channel) => {
    outbox.inFlight.set(channel.id, now + LEASE_MS);
    return deliver(queue, ledger, channel).catch(logFault);
  });
  return Promise.all(deliveries);
}

/** Call it outside the lab's turn. A test that arrives turns a dead channel on again, and what it missed follows. */
export async function sendTest(queue: Turns, { deps, state }: Ledger, channel: ChannelRow): Promise<Outcome> {
  const text = "This is a test. News of finished work will come here.";
  const test = messageOf(channel, state.open.name, [{ commit: "", gameTime: 0, text }]);
  const outcome = await send(deps.db, channel, { ...test, id: `msg_${newId()}` }, deps.operatorHosts);
  await queue.run((ledger) =>
    record(ledger, channel.id, outcome, ({ retryThrough }) => {
      if (outcome.result !== "delivered") return { lastError: outcome.error };
      return { ...HEALTHY, retryThrough, notBefore: 0, deliveredAt: Date.now() };
    }),
  );
  return outcome;
}
