import { isIPv6 } from "node:net";
import { networkInterfaces } from "node:os";
import { renderANSI } from "uqr";

const EVERYWHERE: Record<string, string> = { "0.0.0.0": "127.0.0.1", "::": "::1" };

const urlOf = (host: string, port: number): string => `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;

/** Where this computer itself reaches the server. */
export function localUrl(host: string, port: number): string {
  return urlOf(EVERYWHERE[host] ?? host, port);
}

/** What the rest of the table opens, if they can. */
export function lanAdvice(host: string, port: number): string | undefined {
  if (!EVERYWHERE[host]) return undefined;
  const urls = Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ family, internal }) => family === "IPv4" && !internal)
    // A home network before a container's or a VPN's.
    .sort((a, b) => Number(b.address.startsWith("192.168.")) - Number(a.address.startsWith("192.168.")))
    .map(({ address }) => urlOf(address, port));
  if (!urls[0]) return "This computer is on no network, so no other device can reach it.";
  return `On this network it is at ${urls.join(" or ")}\nOpen that address yourself too, so that the links you share hold it.\n\n${renderANSI(urls[0], { border: 2 })}\n`;
}
