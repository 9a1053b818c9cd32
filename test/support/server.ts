import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";
import { seedRandomness } from "./seeded-random.js";
import { killServers, type Server, type Serving, serve } from "./serving.ts";
import { wrappedBuild } from "./wrapped-build.ts";

export type { Server };

export const CLI = fileURLToPath(new URL("../../dist/cli/athanor.js", import.meta.url));

let scratch: string | undefined;

// Whatever a test file leaves behind goes when the file ends.
afterAll(async () => {
  await killServers();
  if (scratch) rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
});

export function temporaryFolder(): string {
  scratch ??= mkdtempSync(join(tmpdir(), "athanor-test-"));
  return mkdtempSync(join(scratch, "folder-"));
}

/** This checkout's command on loopback, with a new folder, unless told otherwise. */
export function startServer({ env, ...serving }: Partial<Serving> = {}): Promise<Server> {
  // A killed Miniflare can't remove its own temporary files.
  return serve({ command: CLI, data: temporaryFolder(), ...serving, env: { TMPDIR: temporaryFolder(), ...env } });
}

/** A copy of the command whose labs have the same seeds and ids at every run. The build itself has no such switch. */
export function seededCommand(seed: string): string {
  const entry = `export * from "./built.js"; export { default } from "./built.js"; (${seedRandomness})(${JSON.stringify(seed)});`;
  return wrappedBuild(temporaryFolder(), entry);
}
