import { describe, expect, test } from "vitest";
import { noBrowser } from "../support/browser.ts";
import { answer, fill, press, shown, turnTo, useVenue } from "./support/people.ts";

describe.skipIf(noBrowser)("a book of 200 pages", () => {
  const venue = useVenue();

  async function opened() {
    const lab = await venue.found({ rulebook: "oldworld", starterBook: false });
    const recipes = Array.from({ length: 200 }, (_, n) => ({ name: `Elixir ${n}`, priceCp: 100, level: 1, dc: 10 }));
    await lab.send({ type: "recipe.import", recipes });
    await lab.send({ type: "character.add", name: "Hermes", purseCp: 1000, sheet: { ranks: 4, bonus: 8 } });
    return venue.visit(lab.link(lab.keys.referee, "grimoire"));
  }

  test("is drawn as it is scrolled, and the keyboard goes on from its button to the next card", async () => {
    const page = await opened();
    // So that the first entries end up several screens away.
    await page.setViewportSize({ width: 390, height: 400 });
    const cards = page.locator(".listed");
    const more = page.getByRole("button", { name: /^Show more/ });
    await shown(page).toContain("Elixir 0");
    expect(await cards.count()).toBeLessThan(25);

    await expect
      .poll(async () => {
        await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
        return more.innerText();
      })
      .toBe("Show more (170 left)");
    await shown(page).not.toContain("Elixir 0");

    await more.press("Enter");
    await shown(page).toContain("Elixir 30");
    await page.keyboard.press("Tab");
    await shown(cards.filter({ has: page.locator(":focus") })).toContain("Elixir 30");

    await page.evaluate(() => scrollTo(0, 0));
    await shown(page).toContain("Elixir 0");
  });

  test("is searched when work is started, in a sheet that lists only some of it", async () => {
    const page = await opened();
    await turnTo(page, "Bench");
    await press(page, "Start work");
    await press(page, "See all");
    await shown(page.getByRole("dialog")).toContain("Elixir 5");
    await shown(page.getByRole("dialog")).not.toContain("Elixir 199");
    await fill(page, { "Search these 200 choices": "ir 199" });
    await press(page, /^Elixir 199/);
    await answer(page);
    await shown(page).toContain("Crafting a measure of Elixir 199");
  });
});
