import { digestOf } from "../../core/engine/ids.ts";
import type { News } from "../../core/engine/news.ts";
import type { ChannelRow, OutboxRow } from "../store/channels.ts";
import { SERVICES } from "./services/index.ts";
import type { Message } from "./services/service.ts";

export interface Digest {
  /** Undefined when none of the rows is for this channel. */
  message?: Message;
  /** The last row that it accounts for. */
  through: number;
}

function newsFor({ kind, audience, scope, seat }: ChannelRow, row: OutboxRow): News | undefined {
  const news = row.news[audience];
  if (kind === "push" && news?.by === seat) return undefined;
  return scope === "all" || news?.concerns.includes(seat) ? news : undefined;
}

export function messageOf({ lab, id, origin }: ChannelRow, name: string, news: Message["news"]): Message {
  const commits = news.map(({ commit }) => commit);
  const link = `${origin}/lab/${lab}${commits[0] ? `/log?at=${commits[0]}` : ""}`;
  return { id: `msg_${digestOf(id, commits)}`, lab: { id: lab, name }, news, link };
}

/** As much of what waits as the service takes in one message. */
export function digestFor(channel: ChannelRow, labName: string, rows: readonly OutboxRow[]): Digest {
  const fits = (news: readonly News[]): boolean => SERVICES[channel.kind].fits(messageOf(channel, labName, news));
  const taken: News[] = [];
  let through = channel.cursor;
  for (const row of rows) {
    let news = newsFor(channel, row);
    if (news && taken.length > 0 && !fits([...taken, news])) break;
    // Too long even by itself: the link leads to the rest.
    while (news && news.text.length > 20 && !fits([news])) {
      const letters = [...news.text];
      news = { ...news, text: `${letters.slice(0, Math.floor(letters.length * 0.9)).join("")}…` };
    }
    if (news) taken.push(news);
    through = row.row;
  }
  return { message: taken.length > 0 ? messageOf(channel, labName, taken) : undefined, through };
}
