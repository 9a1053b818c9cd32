import { NO_BROWSER_REASON, noBrowser } from "./browser.ts";

export function setup(): void {
  if (noBrowser && process.env.REQUIRE_BROWSER) throw new Error(`REQUIRE_BROWSER is set, but ${NO_BROWSER_REASON}.`);
}

// After the summary, where it will be read.
export function teardown(): void {
  if (noBrowser) console.warn(`The browser tests were skipped: ${NO_BROWSER_REASON}.`);
}
