import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Miniflare } from "miniflare";
import WebSocket from "ws";

/** The built Worker on a folder, with the inspector that `athanor serve` leaves off. */
export async function inspected(folder: string) {
  const config = JSON.parse(readFileSync("dist/worker/wrangler.json", "utf8"));
  const runtime = new Miniflare({
    cf: false,
    inspectorPort: 0,
    name: config.name,
    compatibilityDate: config.compatibility_date,
    scriptPath: `dist/worker/${config.main}`,
    modules: true,
    modulesRoot: "dist/worker",
    modulesRules: [{ type: "ESModule", include: ["**/*.js"] }],
    bindings: { ...config.vars, IMPORT_MAX_COMMITS: "1000000", IMPORT_DAILY_COMMITS: "1000000" },
    ratelimits: { NEW_LABS: { simple: { limit: 100, period: 60 } } },
    d1Persist: `${folder}/database`,
    d1Databases: ["DB"],
    durableObjectsPersist: `${folder}/objects`,
    durableObjects: { LABORATORY: { className: "Laboratory", useSQLite: true } },
  });
  const url = (await runtime.ready).origin;
  const socket = new WebSocket(`${await runtime.getInspectorURL()}core:user:${config.name}`);
  await once(socket, "open");

  /** What the Worker's own isolate holds, garbage included. This is what Cloudflare's 128 MB is a limit on. */
  async function megabytes(): Promise<number> {
    socket.send(JSON.stringify({ id: 1, method: "Runtime.getHeapUsage" }));
    for (;;) {
      const { result } = JSON.parse(String((await once(socket, "message"))[0]));
      if (result) return (result.usedSize + result.embedderHeapUsedSize + result.backingStorageSize) / 1e6;
    }
  }

  return { url, megabytes, stop: () => runtime.dispose() };
}
