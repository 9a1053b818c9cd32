import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";

/**
 * A short hash of the names and contents of these files and folders.
 * @param {string[]} paths
 * @returns {string}
 */
export function hashFiles(paths) {
  const hash = createHash("sha256");
  for (const file of paths.flatMap(filesIn).sort()) hash.update(`\0${file}\0`).update(readFileSync(file));
  return hash.digest("hex").slice(0, 12);
}

/**
 * @param {string} path
 * @returns {string[]}
 */
function filesIn(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .filter((name) => !isToolOutput(name))
    .flatMap((name) => filesIn(`${path}/${name}`));
}

/** @param {string} name */
function isToolOutput(name) {
  return name.startsWith(".") || name.endsWith(".tsbuildinfo");
}
