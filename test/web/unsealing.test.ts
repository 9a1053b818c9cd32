import axe from "axe-core";
import { describe, expect, test } from "vitest";
import { YEAR } from "../../core/text/time.ts";
import { noBrowser } from "../support/browser.ts";
import { press, shown, turnTo, useVenue } from "./support/people.ts";

describe.skipIf(noBrowser)("the unsealing", () => {
  const venue = useVenue();

  test("keeps results out of toasts, opens one or all, and remembers", async () => {
    const lab = await venue.found({ rulebook: "opera", lab: { valueCp: 5_000_000, squares: 50 } });
    const key = await lab.seat("Ada");
    for (const name of ["Hermes", "Maria", "M".repeat(80)]) {
      const character = await lab.send({ type: "character.add", name, sheet: { skill: 2 } }, key);
      await lab.send({ type: "opera.experiment", character, substance: "salt", units: 10 }, key);
    }
    const page = await venue.visit(lab.link(key, "rules"), { viewport: { width: 320, height: 640 } });
    await page.waitForFunction(() => localStorage["athanor.passes"]?.includes('"seen"'));
    await lab.send({ type: "clock.advance", seconds: 20 * YEAR });
    await shown(page.locator(".toasts")).toContain("still sealed");
    await turnTo(page, "Bench");
    await shown(page).toContain("3 seals to break");
    expect(await page.locator("body").innerText()).not.toMatch(/succeeds|fails/);

    const dialog = page.getByRole("dialog");
    async function expectFit(): Promise<void> {
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => (window as any).axe.run() as axe.AxeResults);
      expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);
      expect(await dialog.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
    }
    await page
      .getByRole("button", { name: /sealed work$/ })
      .first()
      .click();
    await shown(dialog).toMatch(/Needs \d+ or less/);
    await press(page, "Break the seal");
    await shown(dialog).toMatch(/Needed \d+ or less, rolled \d+/);
    await expectFit();
    await dialog.getByRole("button", { name: "Open all" }).click();
    await shown(dialog).toMatch(/Every seal is broken[\s\S]*rolled \d+[\s\S]*rolled \d+/);
    await expectFit();
    await page.reload();
    await shown(page.locator(".briefing")).toMatch(/succeeds|fails/);
    expect(await page.locator("main").innerText()).not.toContain("still sealed");
  });
});
