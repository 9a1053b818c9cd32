import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { Agent, request } from "node:http";
import { resolve } from "node:path";
import { text } from "node:stream/consumers";
import { killServers, type Server, type Serving, serve } from "../../support/serving.ts";

import { wrappedBuild } from "../../support/wrapped-build.ts";

export const scratch = mkdtempSync(resolve("node_modules/.cache/bench/run-"));

process.on("SIGINT", () => process.exit(1));
process.on("exit", () => {
  killServers();
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});

/** `athanor serve` on a folder of that name. With a `worker` of the folder beside this, that is what it serves. */
export function host(
  name: string,
  { worker, ...serving }: { worker?: string } & Partial<Serving> = {},
): Promise<Server> {
  mkdirSync(`${scratch}/${name}`, { recursive: true });
  const command = worker
    ? wrappedBuild(`${scratch}/${name}`, readFileSync(`test/bench/workers/${worker}.js`, "utf8"))
    : "dist/cli/athanor.js";
  const env = { TMPDIR: scratch, REQUESTS_A_MINUTE: "1000000" };
  return serve({ command, data: `${scratch}/${name}/data`, env, ...serving });
}

const agent = new Agent({ keepAlive: true, timeout: 2000 });

/** Node's own client, for the overhead of `fetch` would flatter every ratio. */
export function post(url: string, body: unknown = "", headers: Record<string, string> = {}): Promise<any> {
  return new Promise((resolve, reject) => {
    const sending = request(url, { method: "POST", agent, headers }, (response) =>
      text(response).then(
        (answer) => (response.statusCode! < 300 ? resolve(JSON.parse(answer)) : reject(new Error(answer))),
        reject,
      ),
    );
    sending
      .on("error", (cause) => reject(new Error(`No answer from ${url}`, { cause })))
      .end(typeof body === "string" ? body : JSON.stringify(body));
  });
}

export interface Hosted {
  id: string;
  key: string;
  send(command: object, idempotencyKey?: string): Promise<any>;
  evict(): Promise<void>;
}

export function hosted(url: string, id: string, key: string): Hosted {
  return {
    id,
    key,
    send: (command, idempotencyKey = String(Math.random())) =>
      post(`${url}/api/v1/labs/${id}/commands`, command, {
        Authorization: `Bearer ${key}`,
        "Idempotency-Key": idempotencyKey,
      }),
    evict: () => post(`${url}/api/evict/${id}`),
  };
}

/** A new lab from a charter, or an imported one from an export's text. */
export async function labOn({ url }: Pick<Server, "url">, source: string | object): Promise<Hosted> {
  const route = typeof source === "string" ? "imports" : "labs";
  const { id, keys } = await post(`${url}/api/v1/${route}`, source);
  return hosted(url, id, keys.referee);
}
