import { importJWK, jwtVerify } from "jose";
import { Webhook } from "standardwebhooks";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { foundLab, type Lab } from "../support/lab.ts";
import { pushDevice } from "../support/push-device.ts";
import { type Receiver, startReceiver } from "../support/receiver.ts";
import { type Server, startServer } from "../support/server.ts";

let receiver: Receiver;
let server: Server;

beforeAll(async () => {
  receiver = await startReceiver();
  server = await startServer({ flags: ["--webhook-host", receiver.host] });
});
afterAll(() => receiver.close());

async function labWith(kind: string, path: string, more = {}): Promise<{ lab: Lab; channel: any }> {
  const lab = await foundLab(server.url, { rulebook: "opera", settings: { longestUnit: "day" } });
  const channel = await lab.call("/channels", lab.keys.referee, {
    kind,
    url: `http://${receiver.host}${path}`,
    ...more,
  });
  const character = await lab.send({ type: "character.add", name: "Zoë", sheet: { skill: 3 } });
  await lab.send({ type: "opera.experiment", character, substance: "salt", units: 1 });
  await lab.send({ type: "clock.run", rate: 30_000_000 });
  return { lab, channel };
}

function arrivalAt(path: string) {
  return vi.waitUntil(() => receiver.received.find((received) => received.path === path), { timeout: 20_000 });
}

test("a push is decrypted by an independent library, and its VAPID token verifies", async () => {
  const device = pushDevice();
  const { lab } = await labWith("push", "/device", { keys: device.keys });
  const { headers, body } = await arrivalAt("/device");
  expect(JSON.parse(device.decrypt(body))).toMatchObject({
    title: "The laboratory",
    body: expect.stringMatching(/^Zoë (succeeds|fails)/),
    url: expect.stringContaining(`/lab/${lab.id}/log?at=`),
  });
  expect(headers).toMatchObject({ "content-encoding": "aes128gcm", ttl: "604800", urgency: "high" });

  const [, token, key] = /^vapid t=(\S+), k=(\S+)$/.exec(headers.authorization!)!;
  expect(await (await fetch(`${server.url}/api/v1/push-key`)).json()).toEqual({ key });
  const point = Buffer.from(key!, "base64url");
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((half) => half.toString("base64url"));
  const { payload } = await jwtVerify(token!, await importJWK({ kty: "EC", crv: "P-256", x, y }, "ES256"), {
    audience: `http://${receiver.host}`,
  });
  expect(payload.sub).toMatch(/^mailto:/);
  expect(payload.exp! - Date.now() / 1000).toBeLessThan(86_400);
});

test("a webhook's signature is accepted by the scheme's own library, and only for that body", async () => {
  const { channel } = await labWith("webhook", "/hook");
  const { headers, body }: any = await arrivalAt("/hook");
  const verifier = new Webhook(channel.secret);
  expect(verifier.verify(body.toString(), headers)).toMatchObject({ type: "lab.news" });
  expect(() => verifier.verify(body.toString().replace("Zoë", "Zoe"), headers)).toThrow();
});

test("a redirect is not followed", async () => {
  const { lab } = await labWith("webhook", "/moved");
  await expect
    .poll(async () => (await lab.call("/channels", lab.keys.referee)).channels[0].error, { timeout: 20_000 })
    .toContain("redirect");
  expect(receiver.received.map(({ path }) => path)).not.toContain("/elsewhere");
});
