// Installs the locked dependencies if any is missing. Plain JavaScript, since it runs before there are any tools.
import { existsSync, readFileSync } from "node:fs";
import { run } from "./run.js";

/**
 * @param {string} lockfile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(lockfile) {
  return existsSync(lockfile) ? JSON.parse(readFileSync(lockfile, "utf8")).packages : {};
}

const installed = packagesIn("node_modules/.package-lock.json");
const upToDate = Object.entries(packagesIn("package-lock.json")).every(
  ([path, { version, optional }]) => path === "" || optional || installed[path]?.version === version,
);

// The build tools are dev dependencies, which NODE_ENV=production would leave out.
if (!upToDate) run("npm ci --include=dev --no-audit --no-fund");
