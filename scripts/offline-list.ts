import type { Plugin } from "vite";

/** Lists the site's files for the service worker, which keeps them for when there is no network. */
export function offlineList(): Plugin {
  return {
    name: "athanor:offline-list",
    applyToEnvironment: ({ name }) => name === "client",
    generateBundle(_options, bundle) {
      const files = Object.keys(bundle).flatMap((name) => (name.startsWith("assets/") ? `/${name}` : []));
      this.emitFile({ type: "asset", fileName: "offline.json", source: JSON.stringify(files) });
    },
  };
}
