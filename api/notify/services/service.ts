import type { News } from "../../../core/engine/news.ts";
import { utf8 } from "../../../core/text/utf8.ts";
import type { ChannelRow } from "../../store/channels.ts";
import type { Database } from "../../store/database.ts";

export interface Message {
  /** The same for every retry. */
  id: string;
  lab: { id: string; name: string };
  news: readonly Pick<News, "commit" | "gameTime" | "text">[];
  /** Holds no key. */
  link: string;
}

export interface OutgoingRequest {
  url: string;
  headers?: Record<string, string>;
  body: BodyInit;
}

export interface Service {
  name: string;
  /** Its own addresses, as host and path, and how to tell people of them. */
  home?: { pattern: RegExp; example: string };
  /** The least time between two messages. */
  gapMs: number;
  fits(message: Message): boolean;
  toRequest(message: Message, channel: ChannelRow, db: Database): OutgoingRequest | Promise<OutgoingRequest>;
}

export function linesOf({ news }: Message): string {
  return news.map(({ text }) => (news.length > 1 ? `• ${text}` : text)).join("\n");
}

export function bytesIn(text: string): number {
  return utf8(text).length;
}

export function jsonRequest(url: URL | string, payload: object): OutgoingRequest {
  return { url: String(url), headers: { "Content-Type": "application/json" }, body: JSON.stringify(payload) };
}
