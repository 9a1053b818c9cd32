// Runs the named benchmarks of this folder. Each is bundled, as Node 20 can't run TypeScript, and has its own process.
import { spawnSync } from "node:child_process";
import { build } from "vite";

const outDir = "node_modules/.cache/bench";

for (const name of process.argv.slice(2)) {
  await build({
    configFile: false,
    logLevel: "warn",
    build: { ssr: `test/bench/${name}.ts`, outDir, rolldownOptions: { output: { entryFileNames: "[name].mjs" } } },
  });
  if (spawnSync(process.execPath, [`${outDir}/${name}.mjs`], { stdio: "inherit" }).status !== 0) process.exitCode = 1;
}
