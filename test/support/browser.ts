import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { type Browser, chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "chrome.exe"];

// Without these, Chromium calls its maker's servers at every start.
const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** A name for loopback that the browser doesn't trust, as it doesn't trust plain http on a LAN. */
export const LAN_HOST = "athanor.lan";

const executablePath = findBrowser();

/** For `describe.skipIf(noBrowser)`. */
export const noBrowser: boolean = executablePath === undefined;

export const NO_BROWSER_REASON = "no Chrome or Chromium was found on PATH or in CHROME_BIN";

export function launchBrowser(): Promise<Browser> {
  if (noBrowser) throw new Error(`Can't launch a browser: ${NO_BROWSER_REASON}.`);
  return chromium.launch({
    executablePath,
    args: [...FLAGS, "--no-proxy-server", `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1`],
  });
}

function findBrowser(): string | undefined {
  const chosen = process.env.CHROME_BIN;
  if (!chosen) return NAMES.map(findOnPath).find(Boolean);
  const path = findOnPath(chosen) ?? resolve(chosen);
  if (!existsSync(path)) throw new Error(`CHROME_BIN names ${chosen}, which doesn't exist.`);
  return path;
}

function findOnPath(name: string): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}
