import { cloudflareTest } from "@cloudflare/vitest-pool-workers";
import { defineConfig } from "vitest/config";
import { stateVersion } from "./scripts/state-version.ts";

export default defineConfig({
  plugins: [stateVersion()],
  test: {
    // Most test files bring a workerd with them, and some a browser too.
    maxWorkers: 2,
    testTimeout: 30_000,
    hookTimeout: 60_000,
    projects: [
      { extends: true, test: { name: "core", include: ["test/core/**/*.test.ts"] } },
      {
        extends: true,
        plugins: [
          cloudflareTest({
            wrangler: { configPath: "wrangler.toml" },
            remoteBindings: false,
            miniflare: { bindings: { WEBHOOK_HOSTS: "receiver.test,narrow.test:8443" } },
          }),
        ],
        test: { name: "api", include: ["test/api/**/*.test.ts"], setupFiles: "test/api/support/setup.ts" },
      },
      { extends: true, test: { name: "cli", include: ["test/cli/**/*.test.ts"] } },
      { extends: true, test: { name: "package", include: ["test/package/*.test.ts"], testTimeout: 600_000 } },
      {
        extends: true,
        test: {
          name: "web",
          include: ["test/web/**/*.test.ts"],
          globalSetup: "test/support/report-missing-browser.ts",
          testTimeout: 90_000,
          expect: { poll: { timeout: 10_000 } },
        },
      },
    ],
  },
});
