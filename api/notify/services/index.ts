import type { Service } from "../service.ts";
import { discord } from "./discord.ts";
import { ntfy } from "./ntfy.ts";
import { push } from "./push.ts";
import { slack } from "./slack.ts";
import { webhook } from "./webhook.ts";

export const CHANNEL_KINDS = ["discord", "slack", "ntfy", "webhook", "push"] as const;
export type ChannelKind = (typeof CHANNEL_KINDS)[number];

export const SERVICES: Record<ChannelKind, Service> = { discord, slack, ntfy, webhook, push };
