import { bytesIn, jsonRequest, linesOf, type Service } from "./service.ts";

/** Under ntfy's 4,096, past which a message becomes an attachment, with room for the title and link on a phone. */
const MAX_BYTES = 3000;

export const TOPIC = /\/([\w-]{1,64})\/?$/;

export const ntfy: Service = {
  name: "ntfy",
  home: { pattern: /^ntfy\.sh\/[\w-]{1,64}\/?$/, example: "https://ntfy.sh/your-topic" },
  gapMs: 1000,
  fits: (message) => bytesIn(linesOf(message)) <= MAX_BYTES,
  toRequest(message, channel) {
    const root = new URL(channel.url);
    const topic = TOPIC.exec(root.pathname)?.[1];
    root.pathname = root.pathname.replace(TOPIC, "/");
    return jsonRequest(root, { topic, title: message.lab.name, message: linesOf(message), click: message.link });
  },
};
