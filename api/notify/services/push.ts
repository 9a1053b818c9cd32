import { encryptNotification } from "@block65/webcrypto-web-push";
import * as v from "valibot";
import { utf8 } from "../../../core/text/utf8.ts";
import { bytesIn, linesOf, type Message, type Service, throttled } from "./service.ts";
import { vapidAuthorization } from "./vapid.ts";

/** Firefox on Android is reached through a bridge that takes far less than the standard's 4,096, padding included. */
const MAX_BYTES = 2400;
/** How Edge's service says 429. */
const THROTTLED = 406;
/** A phone that is off for a weekend still hears. */
const TTL_SECONDS = 7 * 24 * 60 * 60;

export const pushKeys = v.object({
  p256dh: v.pipe(v.string("must be text"), v.maxLength(100, "is too long")),
  auth: v.pipe(v.string("must be text"), v.regex(/^[\w+/-]{22}(==)?$/, "must be 16 bytes in base64")),
});

function payloadOf(message: Message): string {
  return JSON.stringify({ title: message.lab.name, body: linesOf(message), url: message.link, tag: message.id });
}

export function encrypt(endpoint: string, keys: v.InferOutput<typeof pushKeys>, text: string): Promise<Uint8Array> {
  return encryptNotification({ endpoint, expirationTime: null, keys }, utf8(text), { pad: false });
}

export const push: Service = {
  name: "Push",
  home: {
    pattern:
      /^(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com|[\w-]+\.push\.apple\.com|[\w-]+\.notify\.windows\.com)\//,
    example: "one from Chrome, Edge, Firefox or Safari",
  },
  gapMs: 0,
  fits: (message) => bytesIn(payloadOf(message)) <= MAX_BYTES,
  toRequest: async (message, { url, secret, origin }, db) => ({
    url,
    body: await encrypt(url, v.parse(pushKeys, JSON.parse(secret)), payloadOf(message)),
    headers: {
      Authorization: await vapidAuthorization(db, url, origin),
      "Content-Encoding": "aes128gcm",
      "Content-Type": "application/octet-stream",
      TTL: String(TTL_SECONDS),
      // A dozing phone holds back anything less.
      Urgency: "high",
    },
  }),
  outcomeOf: ({ status }) => (status === THROTTLED ? throttled(status) : undefined),
};
