import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const WRANGLER = fileURLToPath(new URL("../node_modules/wrangler/bin/wrangler.js", import.meta.url));

// Miniflare otherwise asks Cloudflare for a sample `request.cf`, even for work on a local database.
process.env.CLOUDFLARE_CF_FETCH_ENABLED = "false";

/** A folder that only this user can read, and that goes when the script ends. */
export const scratch = mkdtempSync(join(tmpdir(), "athanor-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
process.on("SIGINT", () => process.exit(1));

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(1);
}

/**
 * With the terminal, so that Wrangler can ask for a login, unless its output is to be read.
 * @param {string[]} args
 * @param {{ read?: boolean, env?: Record<string, string> }} options
 * @returns {{ ok: boolean, output: string }}
 */
export function wrangler(args, { read = false, env = {} } = {}) {
  const { status, stdout } = spawnSync(process.execPath, [WRANGLER, ...args], {
    stdio: ["inherit", read ? "pipe" : "inherit", "inherit"],
    env: { ...process.env, ...env },
    encoding: "utf8",
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  return { ok: status === 0, output: stdout ?? "" };
}

/**
 * The arguments that name the database to `wrangler d1`.
 * @param {boolean} local
 * @returns {Promise<string[]>}
 */
export async function database(local) {
  if (local) return ["DB", "--local"];
  const { unstable_readConfig: readConfig } = await import("wrangler");
  const { name, account_id, d1_databases } = readConfig({ config: "wrangler.toml" });
  const [{ database_name, database_id }] = d1_databases;
  if (database_id) return ["DB", "--remote"];
  // Wrangler refuses a database that its config lists without an id, but looks up by name one that isn't listed.
  const config = join(scratch, "wrangler.json");
  writeFileSync(config, JSON.stringify({ name, account_id, send_metrics: false }));
  return [database_name, "--remote", "--config", config];
}

/**
 * At most one file, and only these flags.
 * @param {string[]} known
 * @param {string} usage
 * @returns {{ file: string | undefined, flags: string[] }}
 */
export function readArguments(known, usage) {
  const args = process.argv.slice(2);
  const flags = args.filter((arg) => arg.startsWith("-"));
  const [file, ...more] = args.filter((arg) => !flags.includes(arg));
  if (more.length > 0 || flags.some((flag) => !known.includes(flag))) fail(usage);
  // npm runs a script in the project's folder, wherever it was typed.
  return { file: file && resolve(process.env.INIT_CWD ?? ".", file), flags };
}
