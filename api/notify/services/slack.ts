import { jsonRequest, linesOf, type Message, type Service } from "./service.ts";

const MAX_CHARACTERS = 4000;

function textOf(message: Message): string {
  const text = `${message.lab.name}\n${linesOf(message)}\n${message.link}`;
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

export const slack: Service = {
  name: "Slack",
  home: { pattern: /^hooks\.slack\.com\/services\/[\w/]+$/, example: "https://hooks.slack.com/services/…" },
  gapMs: 1000,
  fits: (message) => textOf(message).length <= MAX_CHARACTERS,
  // Slack's markup has no escape for * or _, so it is turned off.
  toRequest: (message, { url }) =>
    jsonRequest(url, { text: textOf(message), mrkdwn: false, link_names: false, unfurl_links: false }),
};
