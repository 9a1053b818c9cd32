import { bytesIn, errorBodyOf, HOUR_MS, jsonRequest, linesOf, type Service } from "./service.ts";

/** Under ntfy's 4,096, past which a message becomes an attachment, with room for the title and link on a phone. */
const MAX_BYTES = 3000;
const DAILY_QUOTA_REACHED = 42908;
const QUOTA_ADVICE =
  "ntfy takes no more messages from this server's address today (429). On Cloudflare that address is shared with strangers, so push or Discord is surer.";

export const TOPIC = /\/([\w-]{1,64})\/?$/;

export const ntfy: Service = {
  name: "ntfy",
  home: { pattern: /^ntfy\.sh\/[\w-]{1,64}\/?$/, example: "https://ntfy.sh/your-topic" },
  // The pace at which ntfy gives an address its requests back.
  gapMs: 5000,
  // ntfy.sh counts by the day, and bans an address that keeps on trying.
  backoff: { firstMs: 60_000, longestMs: 6 * HOUR_MS },
  fits: (message) => bytesIn(linesOf(message)) <= MAX_BYTES,
  toRequest(message, channel) {
    const root = new URL(channel.url);
    const topic = TOPIC.exec(root.pathname)?.[1];
    root.pathname = root.pathname.replace(TOPIC, "/");
    return jsonRequest(root, { topic, title: message.lab.name, message: linesOf(message), click: message.link });
  },
  async outcomeOf(response) {
    const { code } = await errorBodyOf(response);
    return code === DAILY_QUOTA_REACHED ? { result: "retry", error: QUOTA_ADVICE, waitMs: 3 * HOUR_MS } : undefined;
  },
};
