// Only a real connection can carry these: fetch sends no body with a GET, and hides a reset by dialling again.
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { beforeAll, expect, test } from "vitest";
import { foundLab, type Lab } from "../support/lab.ts";
import { type Server, startServer, temporaryFolder } from "../support/server.ts";
import { wrappedBuild } from "../support/wrapped-build.ts";

const ROLL = JSON.stringify({ type: "dice.roll", notation: "3d6" });

let server: Server;
let lab: Lab;
beforeAll(async () => {
  server = await startServer();
  lab = await foundLab(server.url, { rulebook: "opera" });
});

const cases = [
  { what: "a command", method: "POST", path: "/commands", body: ROLL, status: 200 },
  { what: "a GET with a body", method: "GET", path: "/me", body: "{}", status: 200 },
  { what: "a HEAD with a body", method: "HEAD", path: "/me", body: "{}", status: 200 },
  { what: "a body for no route", method: "POST", path: "/nowhere", body: ROLL, status: 404 },
  { what: "too large a body", method: "POST", path: "/commands", body: "x".repeat(2_000_000), status: 413 },
];

test.each(cases.flatMap((sent) => [true, false].map((chunked) => ({ ...sent, chunked }))))(
  "$what (chunked: $chunked) gets $status, and so does the same again on its connection",
  async ({ method, path, body, chunked, status }) => {
    const agent = new Agent({ keepAlive: true, maxSockets: 1 });
    const framing = chunked ? { "Transfer-Encoding": "chunked" } : { "Content-Length": body.length };
    const headers = { Authorization: `Bearer ${lab.keys.referee}`, ...framing };
    const send = () =>
      new Promise((resolve, reject) =>
        request(`${server.url}/api/v1/labs/${lab.id}${path}`, { method, headers, agent }, (response) =>
          text(response).then(() => resolve(response.statusCode), reject),
        )
          .on("error", reject)
          .end(body),
      );
    expect([await send(), await send(), await send()]).toEqual([status, status, status]);
    agent.destroy();
  },
);

/** Gives the status, and whether the connection had been used before. */
function sendOn(agent: Agent, url: string, body = "", headers = {}): Promise<[number | undefined, boolean]> {
  return new Promise((resolve, reject) => {
    const sending = request(url, { method: "POST", agent, headers }, (response) =>
      text(response).then(() => resolve([response.statusCode, sending.reusedSocket]), reject),
    );
    sending.on("error", reject).end(body);
  });
}

test.each([
  ["/labs", 413],
  ["/labs/no-such-id/commands", 401],
  ["/nowhere", 404],
])("a large body for %s is heard out, and gets %i", async (path, status) => {
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  const send = () => sendOn(agent, `${server.url}/api/v1${path}`, "x".repeat(6_000_000));
  expect([await send(), await send()]).toEqual([
    [status, false],
    [status, true],
  ]);
  agent.destroy();
});

test("a connection outlives a request that keeps the server busy for longer than its idle limit", async () => {
  const entry = `import { Laboratory as Built } from "./built.js";
    export { default } from "./built.js";
    export class Laboratory extends Built {
      fetch(request) {
        for (const end = Date.now() + Number(request.headers.get("Busy")); Date.now() < end; );
        return super.fetch(request);
      }
    }`;
  const { url } = await startServer({ command: wrappedBuild(temporaryFolder(), entry) });
  const { id, keys } = await foundLab(url, { rulebook: "opera" });
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  const send = (Busy: number) =>
    sendOn(agent, `${url}/api/v1/labs/${id}/commands`, ROLL, { Authorization: `Bearer ${keys.referee}`, Busy });
  await send(5200);
  await setTimeout(100);
  expect(await send(0)).toEqual([200, true]);
  agent.destroy();
});
