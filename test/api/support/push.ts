import { encodeBase64Url } from "hono/utils/encode";

export const PUSH = "https://fcm.googleapis.com/fcm/send/device";

export async function pushChannel(url = PUSH, more: object = {}): Promise<object> {
  const pair: any = await crypto.subtle.generateKey({ name: "ECDH", namedCurve: "P-256" }, true, ["deriveBits"]);
  const point: any = await crypto.subtle.exportKey("raw", pair.publicKey);
  const keys = { p256dh: encodeBase64Url(point), auth: encodeBase64Url(new ArrayBuffer(16)) };
  return { kind: "push", url, keys, ...more };
}
