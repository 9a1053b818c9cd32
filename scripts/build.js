// Builds the site, the Worker and the command into dist. With --if-stale, only if a source has changed.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { hashFiles } from "./hash-files.js";
import { run } from "./run.js";

const STAMP = "dist/.sources";
const FOLDERS = ["api", "cli", "core", "migrations", "scripts", "web"];
const SETTINGS = ["package.json", "package-lock.json", "tsconfig.base.json", "vite.config.ts", "wrangler.toml"];

const sources = hashFiles([...FOLDERS, ...SETTINGS]);
const upToDate = existsSync(STAMP) && readFileSync(STAMP, "utf8") === sources;

if (!upToDate || !process.argv.includes("--if-stale")) {
  rmSync("dist", { recursive: true, force: true });
  run("vite build");
  run("vite build --config cli/vite.config.ts");
  writeFileSync(STAMP, sources);
}
