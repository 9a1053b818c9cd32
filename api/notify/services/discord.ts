import { jsonRequest, linesOf, type Message, type Service } from "./service.ts";

const MAX_CHARACTERS = 2000;
const SUPPRESS_EMBEDS = 4;

/** Markdown, mentions, and the colons of links and emoji. A line that opens like a list would become one. */
function escaped(text: string): string {
  return text.replace(/[\\*_~`|<>#[\]@]|:(?=\S)|^-|(?<=^\d+)\./gm, "\\$&");
}

function contentOf(message: Message): string {
  return `**${escaped(message.lab.name)}**\n${escaped(linesOf(message))}\n<${message.link}>`;
}

export const discord: Service = {
  name: "Discord",
  home: {
    pattern: /^((ptb|canary)\.)?discord(app)?\.com\/api\/(v\d+\/)?webhooks\/\d+\/[\w-]+\/?$/,
    example: "https://discord.com/api/webhooks/…",
  },
  gapMs: 500,
  fits: (message) => contentOf(message).length <= MAX_CHARACTERS,
  toRequest(message, channel) {
    const url = new URL(channel.url);
    // Without it, Discord says yes before it knows.
    url.searchParams.set("wait", "true");
    return jsonRequest(url, { content: contentOf(message), allowed_mentions: { parse: [] }, flags: SUPPRESS_EMBEDS });
  },
};
