import type { Page } from "playwright-core";

/** Call it before the page is opened. Gives a way to wait for the milliseconds from then to the frame after the Bench is drawn. */
export async function watchForBench(page: Page): Promise<() => Promise<number>> {
  await page.addInitScript(() => {
    (window as any).drawn = new Promise((resolve) =>
      new MutationObserver(
        () =>
          document.querySelector(".screen.bench") &&
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now()))),
      ).observe(document, { childList: true, subtree: true }),
    );
  });
  return () => page.evaluate(() => (window as any).drawn);
}
