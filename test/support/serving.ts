import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";

export interface Serving {
  /** The `athanor` to run. */
  command: string;
  data: string;
  port?: number;
  flags?: string[];
  env?: Record<string, string>;
}

export interface Server {
  /** With no trailing slash. */
  url: string;
  port: number;
  /** Of the command, and of its process group. */
  pid: number;
  data: string;
  /** All that it has printed, on either stream. */
  output(): string;
  /** Signals the command alone, and gives its exit code. */
  stop(signal?: NodeJS.Signals): Promise<number | null>;
  /** A crash: SIGKILL to the command and its workerd. */
  kill(): Promise<void>;
}

const running = new Map<ChildProcess, Promise<unknown>>();

async function kill(child: ChildProcess): Promise<void> {
  const closed = running.get(child);
  running.delete(child);
  try {
    if (closed && child.pid) process.kill(-child.pid, "SIGKILL");
  } catch {
    // Every process of the group has already ended.
  }
  await closed;
}

/** Each signal is sent before the first wait, so this also serves as an exit handler. */
export async function killServers(): Promise<void> {
  await Promise.all([...running.keys()].map(kill));
}

/** Runs the command in a process group of its own. */
export async function serve({ command, data, port = 0, flags = [], env }: Serving): Promise<Server> {
  const child = spawn(process.execPath, [command, "serve", "--port", String(port), "--data", data, ...flags], {
    detached: true,
    env: { ...process.env, ...env },
  });
  const closed = once(child, "close");
  running.set(child, closed);
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));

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
    pid: child.pid!,
    data,
    output: () => output,
    async stop(signal = "SIGTERM") {
      const exited = once(child, "exit");
      child.kill(signal);
      await exited;
      if (child.exitCode === 0) running.delete(child);
      return child.exitCode;
    },
    kill: () => kill(child),
  };
}
