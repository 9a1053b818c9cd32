import { cloudflare } from "@cloudflare/vite-plugin";
import { defineConfig } from "vite";
import { offlineList } from "./scripts/offline-list.ts";
import { stateVersion } from "./scripts/state-version.ts";

// Miniflare otherwise asks Cloudflare for a sample `request.cf` at every start.
process.env.CLOUDFLARE_CF_FETCH_ENABLED = "false";

export default defineConfig({
  root: "web",
  cacheDir: "../node_modules/.vite",
  build: { outDir: "../dist", emptyOutDir: true, modulePreload: { polyfill: false } },
  // The service worker keeps one name at the root, which is what gives it the whole site and lets it be updated.
  worker: {
    rolldownOptions: {
      output: { entryFileNames: ({ name }) => (name === "service-worker" ? "[name].js" : "assets/[name]-[hash].js") },
    },
  },
  server: { headers: { "Service-Worker-Allowed": "/" } },
  // Its other build asks for Node's streams.
  resolve: { alias: { papaparse: "papaparse/papaparse.min.js" } },
  plugins: [
    stateVersion(),
    offlineList(),
    cloudflare({
      configPath: "../wrangler.toml",
      viteEnvironment: { name: "worker" },
      persistState: { path: "../.wrangler/state" },
      remoteBindings: false,
    }),
  ],
});
