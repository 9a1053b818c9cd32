import type { HonoRequest } from "hono";
import { tryDecode } from "hono/utils/url";
import { hashKey } from "../shared/keys.ts";
import { Problem } from "../shared/problem.ts";
import type { Env } from "./env.ts";

/** Who may make a lab, new or imported. The rate is counted first, so that it also slows guessing. */
export async function authorizeNewLab({ env, req }: { env: Env; req: HonoRequest }): Promise<void> {
  const address = req.header("CF-Connecting-IP");
  if (address && !(await env.NEW_LABS.limit({ key: address })).success) {
    throw new Problem(
      429,
      "too-fast",
      "Too many laboratories have been made from this address just now. Wait a minute.",
    ).after(60);
  }
  if (!env.PASSPHRASE) return;
  // A header can't hold every letter, so it may come percent-encoded.
  const given = (req.header("Authorization") ?? "").replace(/^Bearer +/i, "");
  const wanted = hashKey(env.PASSPHRASE.normalize().trim());
  if ([given, tryDecode(given, decodeURIComponent)].some((guess) => hashKey(guess.normalize().trim()) === wanted))
    return;
  throw new Problem(
    401,
    "passphrase-needed",
    `${given ? "That isn't this server's passphrase" : "This server needs a passphrase to make a laboratory"}. Whoever runs it has it.`,
  );
}
