// Only a real connection can carry these: fetch sends no body with a GET, and hides a reset by dialling again.
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import { beforeAll, expect, test } from "vitest";
import { foundLab, type Lab } from "../support/lab.ts";
import { type Server, startServer } from "../support/server.ts";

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
