import type { Plugin } from "vite";
import { hashFiles } from "./hash-files.js";

/** Defines `__STATE_VERSION__`, so that a state folded by one version of core is never read by another. */
export function stateVersion(): Plugin {
  let version: string;
  return {
    name: "athanor:state-version",
    config() {
      version = hashFiles(["core"]);
      return { define: { __STATE_VERSION__: JSON.stringify(version) } };
    },
    // A define is fixed for a dev server's life, so an edit to core needs a new server.
    async handleHotUpdate({ server }) {
      if (hashFiles(["core"]) === version) return;
      await server.restart();
      return [];
    },
  };
}
