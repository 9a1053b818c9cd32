import { sign } from "hono/jwt";
import { decodeBase64Url, encodeBase64Url } from "hono/utils/encode";
import * as v from "valibot";
import type { Database } from "../../store/database.ts";
import { passingSecret, serverSecret } from "../../store/server-secrets.ts";

const TOKEN_SECONDS = 12 * 60 * 60;
/** Apple asks that a token serve for an hour at least. An object forgets within seconds, so it is kept in D1. */
const REUSE_MS = 6 * 60 * 60 * 1000;
const UNCOMPRESSED_POINT = 4;

const privateKey = v.object({ kty: v.string(), crv: v.string(), x: v.string(), y: v.string(), d: v.string() });
type Key = v.InferOutput<typeof privateKey>;

async function newKey(): Promise<string> {
  const pair = await crypto.subtle.generateKey({ name: "ECDSA", namedCurve: "P-256" }, true, ["sign", "verify"]);
  return JSON.stringify(await crypto.subtle.exportKey("jwk", "privateKey" in pair ? pair.privateKey : pair));
}

async function keyOf(db: Database): Promise<Key> {
  return v.parse(privateKey, JSON.parse(await serverSecret(db, "vapid", newKey)));
}

function publicHalf({ x, y }: Key): string {
  const point = Uint8Array.of(UNCOMPRESSED_POINT, ...decodeBase64Url(x), ...decodeBase64Url(y));
  return encodeBase64Url(point.buffer).replaceAll("=", "");
}

/** What a browser subscribes with. */
export async function vapidPublicKey(db: Database): Promise<string> {
  return publicHalf(await keyOf(db));
}

/** RFC 8292. Apple refuses a contact on localhost, so a laptop gives one on the domain that is kept for examples. */
export async function vapidAuthorization(db: Database, endpoint: string, origin: string): Promise<string> {
  const isPublic = /^https:\/\/(?!.*(localhost|\.local)(:|$))[\w.-]+\.[a-z]+(:\d+)?$/.test(origin);
  const sub = isPublic ? origin : "mailto:athanor@example.com";
  const aud = new URL(endpoint).origin;
  return passingSecret(db, `vapid ${aud} ${sub}`, REUSE_MS, async () => {
    const key = await keyOf(db);
    const claims = { aud, exp: Math.floor(Date.now() / 1000) + TOKEN_SECONDS, sub };
    return `vapid t=${await sign(claims, key, "ES256")}, k=${publicHalf(key)}`;
  });
}
