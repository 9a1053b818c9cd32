import { createECDH, randomBytes } from "node:crypto";
import ece from "http_ece";

/** A browser's half of a push subscription, on a library that the server doesn't use. */
export function pushDevice(): { keys: { p256dh: string; auth: string }; decrypt(body: Buffer): string } {
  const privateKey = createECDH("prime256v1");
  const keys = { p256dh: privateKey.generateKeys("base64url"), auth: randomBytes(16).toString("base64url") };
  return {
    keys,
    decrypt: (body) => ece.decrypt(body, { version: "aes128gcm", privateKey, authSecret: keys.auth }).toString(),
  };
}
