import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";

export const CLI = fileURLToPath(new URL("../../dist/cli/athanor.js", import.meta.url));

export interface ServerOptions {
  /** An earlier server's folder, to restart it. By default a new one. */
  data?: string;
  port?: number;
  flags?: string[];
  /** An installed `athanor`, in place of this checkout's. */
  command?: string;
  env?: Record<string, string>;
}

export interface Server {
  /** With no trailing slash. */
  url: string;
  port: number;
  data: string;
  /** All that it has printed, on either stream. */
  output(): string;
  /** Signals the command alone, and gives its exit code. */
  stop(signal?: NodeJS.Signals): Promise<number | null>;
  /** A crash: SIGKILL to the command and its workerd. */
  kill(): Promise<void>;
}

const running = new Set<() => Promise<void>>();
let scratch: string | undefined;

// Whatever a test file leaves behind goes when the file ends.
afterAll(async () => {
  await Promise.all([...running].map((kill) => kill()));
  if (scratch) rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
});

export function temporaryFolder(): string {
  scratch ??= mkdtempSync(join(tmpdir(), "athanor-test-"));
  return mkdtempSync(join(scratch, "folder-"));
}

/** Runs the built command on loopback, in a process group of its own. */
export async function startServer({
  data = temporaryFolder(),
  port = 0,
  flags = [],
  command = CLI,
  env,
}: ServerOptions = {}): Promise<Server> {
  const child = spawn(process.execPath, [command, "serve", "--port", String(port), "--data", data, ...flags], {
    detached: true,
    // A killed Miniflare can't remove its own temporary files.
    env: { ...process.env, TMPDIR: temporaryFolder(), ...env },
  });
  const closed = once(child, "close");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));

  async function kill(): Promise<void> {
    if (running.delete(kill)) killGroup(child);
    await closed;
  }
  running.add(kill);

  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.on("data", () => {
      const address = /serving at (\S+)\n/.exec(output)?.[1];
      if (address) resolve(address);
    });
    closed.then(() => reject(new Error(`The server ended before it was ready:\n${output}`)), reject);
  });

  return {
    url,
    port: Number(new URL(url).port),
    data,
    output: () => output,
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      await closed;
      if (child.exitCode === 0) running.delete(kill);
      return child.exitCode;
    },
    kill,
  };
}

function killGroup({ pid }: ChildProcessWithoutNullStreams): void {
  try {
    if (pid) process.kill(-pid, "SIGKILL");
  } catch {
    // Every process of the group has already ended.
  }
}
