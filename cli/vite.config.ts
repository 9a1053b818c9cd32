import { defineConfig } from "vite";

export default defineConfig({
  build: { ssr: "cli/athanor.ts", outDir: "dist/cli", target: "node20.19" },
  ssr: { noExternal: true, external: ["miniflare"] },
});
