import { spawnSync } from "node:child_process";

/**
 * Runs a shell command, and ends this process if it fails.
 * @param {string} command
 */
export function run(command) {
  const { status } = spawnSync(command, { shell: true, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}
