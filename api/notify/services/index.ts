import type { ChannelKind } from "../../store/schema.ts";
import { discord } from "./discord.ts";
import { ntfy } from "./ntfy.ts";
import { push } from "./push.ts";
import type { Service } from "./service.ts";
import { slack } from "./slack.ts";
import { webhook } from "./webhook.ts";

export const SERVICES: Record<ChannelKind, Service> = { discord, slack, ntfy, webhook, push };
