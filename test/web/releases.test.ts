import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { jsonlWriter } from "../../core/stored/export-format.ts";
import { noBrowser } from "../support/browser.ts";
import { PHONE, press, shown, turnTo, useVenue } from "./support/people.ts";

describe.skipIf(noBrowser)("a page that is left open across a release", () => {
  const venue = useVenue();

  /** Until the page has been loaded this many times, the server seems to call a renaming something else. */
  async function openedAcross(loadsBehind: number): Promise<{ page: Page; loads(): number }> {
    const lab = await venue.found({ rulebook: "opera", name: "Before" });
    const page = await venue.visit("about:blank");
    let loads = 0;
    page.on("request", (request) => request.isNavigationRequest() && loads++);
    await page.routeWebSocket(/\/live$/, (socket) =>
      socket
        .connectToServer()
        .onMessage((frame) =>
          socket.send(loads > loadsBehind ? frame : String(frame).replace("lab.renamed", "lab.rechristened")),
        ),
    );
    await page.goto(lab.link(lab.keys.referee));
    await shown(page).toContain("Before");
    await lab.send({ type: "lab.rename", name: "After" });
    return { page, loads: () => loads };
  }

  test("reloads at an event that it doesn't know, and then shows the right lab", async () => {
    const { page, loads } = await openedAcross(1);
    await shown(page).toContain("After");
    expect(loads()).toBe(2);
  });

  test("says so, and shows no lab, if reloading brings the same code", async () => {
    const { page, loads } = await openedAcross(Number.POSITIVE_INFINITY);
    await expect.poll(loads).toBe(2);
    await shown(page).toContain("this page is too old to show the laboratory");
    await shown(page).not.toContain("Before");
  });

  test("is told that an old script is gone, by an answer that no cache keeps", async () => {
    const gone = await fetch(`${venue.server.url}/assets/stores-00000000.js`);
    expect([gone.status, gone.headers.get("Cache-Control")]).toEqual([404, "no-store"]);
    const mistyped = await fetch(`${venue.server.url}/labb`, { headers: { Accept: "text/html" } });
    expect([mistyped.status, new URL(mistyped.url).pathname]).toEqual([200, "/"]);
  });

  test("reloads when a screen's script has gone with its release, and shows that screen", async () => {
    const lab = await venue.found({ rulebook: "opera" });
    const page = await venue.visit(lab.link(lab.keys.referee), { ...PHONE, serviceWorkers: "block" });
    await shown(page).toContain("Your first steps");
    await page.route(/\/assets\/stores-/, (route) => route.fulfill({ status: 404 }), { times: 1 });
    await page.route("**/offline.json", (route) => route.fulfill({ json: ["/assets/index-00000000.js"] }));
    await turnTo(page, "Stores");
    await shown(page).toContain("No characters yet.");
  });
});

describe.skipIf(noBrowser)("work whose rule goes wrong", () => {
  const venue = useVenue();

  /** A copy of a lab in which the opus that is being deciphered has lost its contents. */
  async function brokenLab(): Promise<string> {
    const lab = await venue.found({ rulebook: "opera" });
    const character = await lab.send({ type: "character.add", name: "Hermes", sheet: { skill: 3 } });
    const opus = await lab.send({ type: "opera.handOut", character, name: "A notebook" });
    await lab.send({ type: "opera.decipher", character, opus });
    const { commits } = await lab.call("/commits", lab.keys.referee);
    for (const event of commits.flatMap(({ events }: any) => events))
      if (event.type === "opera.sealed") event.opus = "mislaid";
    const header = { rulebook: "opera", name: "", audience: "referee", exportedAt: new Date().toISOString() } as const;
    const writer = jsonlWriter({ ...header, commits: commits.length });
    const body = writer.start() + writer.page(commits, () => false) + writer.end();
    const { id, keys } = await (await fetch(`${venue.server.url}/api/v1/imports`, { method: "POST", body })).json();
    return `${venue.server.url}/lab/${id}#key=${keys.referee}`;
  }

  test("is set aside on the referee's Bench, to be tried again or ended", async () => {
    const referee = await venue.visit(await brokenLab());
    await press(referee, "Skip to what happens next");
    const card = referee.getByRole("region", { name: /^Set aside/ });
    await press(card, "Try it again");
    await shown(referee).toContain("It went wrong again.");
    await press(card, "End it");
    await press(card, "End it");
    await card.waitFor({ state: "hidden" });
    await shown(referee).toContain("The referee ended it, with no result.");
  });
});
