import type { ChannelKind } from "../store/schema.ts";
import { SERVICES } from "./services/index.ts";
import { TOPIC } from "./services/ntfy.ts";

/** A host that is listed without a port may be reached on any. */
function isListed({ hostname, port, protocol }: URL, operatorHosts: string): boolean {
  const names = [hostname, `${hostname}:${port || (protocol === "https:" ? 443 : 80)}`];
  return operatorHosts.split(/[\s,]+/).some((listed) => listed !== "" && names.includes(listed.toLowerCase()));
}

/** Why the server won't send there, if it won't. It is judged from the text alone, with no connection. */
export function addressMistake(kind: ChannelKind, address: string, operatorHosts: string): string | undefined {
  const { name, home } = SERVICES[kind];
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !["https:", "http:"].includes(url.protocol)) return "must be a whole address, starting with https://";
  if (url.username || url.password) return "can't hold a user name or password";
  if (kind === "ntfy" && !TOPIC.test(url.pathname)) return "must end in the name of a topic";
  if (isListed(url, operatorHosts)) return undefined;
  const allowing = "Whoever runs this server can allow another host, with --webhook-host or WEBHOOK_HOSTS";
  if (!home) return `is on a host that this server doesn't send to. ${allowing}`;
  if (!home.pattern.test(url.host + url.pathname)) return `must be one for ${name} (${home.example}). ${allowing}`;
  return url.protocol === "https:" ? undefined : "must start with https://";
}
