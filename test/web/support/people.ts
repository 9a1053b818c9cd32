import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { launchBrowser } from "../../support/browser.ts";
import { foundLab, type Lab } from "../../support/lab.ts";
import { seedRandomness } from "../../support/seeded-random.js";
import { type Server, seededCommand, startServer } from "../../support/server.ts";
import type { Serving } from "../../support/serving.ts";

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true };
export const DESK = { viewport: { width: 1280, height: 800 } };

export interface Venue {
  server: Server;
  browser: Browser;
  /** Someone with a browser of their own. A script error or a breach of the content security policy fails the test. */
  visit(url: string, device?: BrowserContextOptions): Promise<Page>;
  /** Through the API, for tests that are about something else. */
  found(founding: object): Promise<Lab>;
}

/** A command's idempotency key goes into its dice. Each load of a page has its own, or the server would see retries. */
const seededPage = (visitor: number): string => `if (location.protocol === "http:") {
  localStorage.loads = Number(localStorage.loads ?? 0) + 1;
  (${seedRandomness})("visitor ${visitor}, load " + localStorage.loads);
}`;

/** A server and a browser for the tests of one `describe`. */
export function useVenue(options: () => Partial<Serving> = () => ({})): Venue {
  const faults: Error[] = [];
  let visitors = 0;
  const venue = {
    async visit(url, device = PHONE) {
      const context = await venue.browser.newContext({ ...device, reducedMotion: "reduce" });
      await context.addInitScript(seededPage(++visitors));
      const page = await context.newPage();
      page.setDefaultTimeout(15_000);
      page.on("pageerror", (fault) => faults.push(fault));
      page.on(
        "console",
        (message) => /Content Security Policy/i.test(message.text()) && faults.push(new Error(message.text())),
      );
      await page.goto(url);
      return page;
    },
    found: (founding) => foundLab(venue.server.url, founding),
  } as Venue;
  beforeAll(async () => {
    [venue.server, venue.browser] = await Promise.all([
      startServer({ command: seededCommand("venue"), ...options() }),
      launchBrowser(),
    ]);
  });
  afterEach(async () => {
    await Promise.all(venue.browser.contexts().map((context) => context.close()));
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(() => venue.browser?.close());
  return venue;
}

export function press(within: Page | Locator, name: string | RegExp): Promise<void> {
  return within.getByRole("button", { name, exact: true }).first().click();
}

/** Opens the entry of the Grimoire whose name begins so. */
export function openEntry(within: Page | Locator, name = ""): Promise<void> {
  return within
    .locator(".entry-of-book", { hasText: new RegExp(`^${name}`) })
    .first()
    .click();
}

export function turnTo(page: Page, screen: string): Promise<void> {
  return page.getByRole("navigation", { name: "Screens" }).getByRole("link", { name: screen }).click();
}

export async function fill(within: Page | Locator, answers: Record<string, string | number | boolean>): Promise<void> {
  for (const [label, answer] of Object.entries(answers)) {
    const control = within.getByLabel(label, { exact: true });
    if (typeof answer === "boolean") await control.setChecked(answer);
    else if (await control.evaluate((element) => element.tagName === "SELECT")) await control.selectOption(`${answer}`);
    else await control.fill(`${answer}`);
  }
}

/** Fills in the open dialog, sends it, and waits for it to close. */
export async function answer(page: Page, answers: Parameters<typeof fill>[1] = {}): Promise<void> {
  const dialog = page.getByRole("dialog");
  await fill(dialog, answers);
  await dialog.locator("button[type=submit]").click();
  await dialog.waitFor({ state: "hidden" });
}

export function shown(within: Page | Locator): ReturnType<typeof expect.poll<string>> {
  return expect.poll(() => ("goto" in within ? within.locator("body") : within).innerText());
}

/** Types in the real dice that are asked for. */
export async function roll(page: Page, purpose: string, faces: string): Promise<void> {
  const wanted = page
    .getByRole("region", { name: "A roll is wanted" })
    .filter({ has: page.getByRole("heading", { name: purpose }) });
  await fill(wanted, { "What each die shows": faces });
  await press(wanted, "Enter the roll");
}

/** Opens the fold with this title, unless it is open. */
export async function unfold(page: Page, title: string): Promise<void> {
  const summary = page.locator("summary", { has: page.getByText(title, { exact: true }) });
  if ((await summary.locator("..").getAttribute("open")) === null) await summary.click();
}

/** Taps a thing on the shelves, and gives its sheet. */
export async function takeDown(page: Page, name: string): Promise<Locator> {
  await page.locator(".cabinet").getByRole("button", { name }).first().click();
  return page.locator("dialog[open], .beside");
}
