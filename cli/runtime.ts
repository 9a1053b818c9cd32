import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Miniflare } from "miniflare";
import * as v from "valibot";
import type { ServeOptions } from "./arguments.ts";

// Relative to the bundle, which is in dist/cli.
const WORKER_FOLDER = fileURLToPath(new URL("../worker", import.meta.url));

/** A laptop has no daily quota to spend. */
const ROOMY_IMPORTS = {
  IMPORT_MAX_COMMITS: process.env.IMPORT_MAX_COMMITS ?? "1000000",
  IMPORT_DAILY_COMMITS: process.env.IMPORT_DAILY_COMMITS ?? "10000000",
};

/** What the build made of wrangler.toml, so that a self-hosted Worker runs as a deployed one does. */
const BuiltConfig = v.object({
  name: v.string(),
  main: v.string(),
  compatibility_date: v.string(),
  compatibility_flags: v.array(v.string()),
  vars: v.record(v.string(), v.string()),
  ratelimits: v.array(v.object({ name: v.string(), simple: v.object({ limit: v.number(), period: v.number() }) })),
  assets: v.object({
    directory: v.string(),
    not_found_handling: v.literal("none"),
    run_worker_first: v.array(v.string()),
  }),
});

export async function startRuntime(
  { host, port, data, webhookHosts, passphrase }: ServeOptions,
  operatorKey: string,
): Promise<Miniflare> {
  // It takes half a second to load, which --help and a mistyped flag needn't wait for.
  const { Miniflare } = await import("miniflare");
  const config = v.parse(BuiltConfig, JSON.parse(readFileSync(join(WORKER_FOLDER, "wrangler.json"), "utf8")));
  return new Miniflare({
    host,
    port,
    // Miniflare otherwise asks Cloudflare for a sample `request.cf` at every start.
    cf: false,

    name: config.name,
    compatibilityDate: config.compatibility_date,
    compatibilityFlags: config.compatibility_flags,
    scriptPath: join(WORKER_FOLDER, config.main),
    modules: true,
    modulesRoot: WORKER_FOLDER,
    modulesRules: [{ type: "ESModule", include: ["**/*.js"] }],
    bindings: {
      ...config.vars,
      ...ROOMY_IMPORTS,
      WEBHOOK_HOSTS: webhookHosts.join(","),
      OPERATOR_KEY: operatorKey,
      PASSPHRASE: passphrase,
      ...(process.env.REQUESTS_A_MINUTE && { REQUESTS_A_MINUTE: process.env.REQUESTS_A_MINUTE }),
    },
    ratelimits: Object.fromEntries(config.ratelimits.map(({ name, simple }) => [name, { simple }])),
    assets: {
      directory: join(WORKER_FOLDER, config.assets.directory),
      routerConfig: { has_user_worker: true, static_routing: { user_worker: config.assets.run_worker_first } },
      assetConfig: { not_found_handling: config.assets.not_found_handling },
    },

    // A stored format: these folders, the database's id and the objects' key all name files. Change one and labs vanish.
    d1Persist: join(data, "database"),
    d1Databases: { DB: "athanor" },
    durableObjectsPersist: join(data, "objects"),
    durableObjects: { LABORATORY: { className: "Laboratory", useSQLite: true, unsafeUniqueKey: "laboratory" } },
  });
}
