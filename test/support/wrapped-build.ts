import { cpSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

/** Copies the build into a folder, with `entry` as its Worker and the real one as `./built.js`. Gives its command. */
export function wrappedBuild(folder: string, entry: string): string {
  cpSync("dist", `${folder}/dist`, { recursive: true });
  symlinkSync(resolve("node_modules"), `${folder}/node_modules`, "junction");
  writeFileSync(`${folder}/package.json`, JSON.stringify({ type: "module" }));
  renameSync(`${folder}/dist/worker/index.js`, `${folder}/dist/worker/built.js`);
  writeFileSync(`${folder}/dist/worker/index.js`, entry);
  return `${folder}/dist/cli/athanor.js`;
}
