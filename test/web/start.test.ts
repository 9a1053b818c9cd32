import { describe, expect, test } from "vitest";
import { noBrowser } from "../support/browser.ts";
import { answer, fill, press, shown, useVenue } from "./support/people.ts";

const SMALL_PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true };
const FORGE_SHEET = { slots: 7, intellect: 7, insight: 7 };

describe.skipIf(noBrowser)("starting work", () => {
  const venue = useVenue();

  test.each([
    ["opera", { skill: 3 }],
    ["forge", FORGE_SHEET],
    ["oldworld", { ranks: 4, bonus: 8 }],
    ["challenge", { alchemy: 5 }],
  ])("in %s takes three taps, with the stakes in sight above the button", async (rulebook, sheet) => {
    const lab = await venue.found({ rulebook, settings: { mishapChart: true } });
    const key = await lab.seat("Player one");
    const characters = [];
    for (const name of ["Hermes", "Maria"])
      characters.push(await lab.send({ type: "character.add", name, sheet }, key));
    const recipes = Object.keys((await lab.call("/state", key)).open.recipes);
    if (rulebook === "forge") await lab.send({ type: "recipe.grantMany", characters, recipes });
    const page = await venue.visit(lab.link(key), SMALL_PHONE);
    await press(page, "Start work");
    await page.getByRole("radio", { name: /^Maria/ }).check();
    const forecast = page.getByRole("region", { name: "Forecast" });
    await shown(forecast).toMatch(/^It [\s\S]*Cost\s+\S[\s\S]*Time\s+\S[\s\S]*Worst case\s+\S/);
    const [what, stakes, button] = await Promise.all(
      [page.getByRole("group", { name: "What?" }), forecast, page.getByRole("button", { name: "Begin" })].map(
        async (part) => (await part.boundingBox())!,
      ),
    );
    expect(what!.y + what!.height).toBeLessThanOrEqual(stakes!.y);
    expect(stakes!.y + stakes!.height).toBeLessThanOrEqual(button!.y);
    expect(button!.y + button!.height).toBeLessThanOrEqual(700);
    await answer(page);
    expect(Object.values((await lab.call("/state", key)).open.activities)).toMatchObject([
      { character: characters[1] },
    ]);
  });

  test("a plan of dangerous work keeps its stakes in sight, and leaves the questions room", async () => {
    const lab = await venue.found({ rulebook: "opera", settings: { mishapChart: true } });
    const key = await lab.seat("Player one");
    await lab.send({ type: "character.add", name: "Hermes", sheet: { skill: 3 }, purseCp: 0 }, key);
    const page = await venue.visit(lab.link(key), SMALL_PHONE);
    await press(page, "Start work");
    await page.getByRole("radio", { name: "Five" }).check();
    const forecast = page.getByRole("region", { name: "Forecast" });
    await shown(forecast).toMatch(/^Each [\s\S]*Worst case[\s\S]*waits for money/);
    const [questions, stakes, button] = await Promise.all(
      [page.locator(".asks"), forecast, page.locator("dialog button[type=submit]")].map(
        async (part) => (await part.boundingBox())!,
      ),
    );
    expect(questions!.height).toBeGreaterThan(200);
    expect(stakes!.y + stakes!.height).toBeLessThanOrEqual(button!.y);
    expect(button!.y + button!.height).toBeLessThanOrEqual(700);
  });

  test("choosing the same recipe again keeps what was filled in", async () => {
    const lab = await venue.found({ rulebook: "oldworld" });
    const key = await lab.seat("Player one");
    await lab.send({ type: "character.add", name: "Hermes", sheet: { ranks: 4, bonus: 8 } }, key);
    const page = await venue.visit(lab.link(key), SMALL_PHONE);
    await press(page, "Start work");
    await fill(page, { "In each batch": 3 });
    await press(page, /^See all/);
    await press(page.locator(".everything"), /^Strike-anywhere taper/);
    await answer(page);
    expect(Object.values((await lab.call("/state", key)).open.activities)).toMatchObject([
      { title: "Crafting 3 Strike-anywhere tapers" },
    ]);
  });

  test("the referee grants a whole book to everyone, and what can't start says why", async () => {
    const lab = await venue.found({ rulebook: "forge" });
    for (const name of ["Hermes", "Maria"]) await lab.send({ type: "character.add", name, sheet: FORGE_SHEET });
    const page = await venue.visit(lab.link(lab.keys.referee, "grimoire"));
    await press(page, "Grant recipes");
    await fill(page.getByRole("dialog"), { Hermes: true, Maria: true });
    await answer(page, { "All 15": true });
    await press(page, /^Glowworm ink.*Known by Hermes and Maria/);
    await press(page, "Brew");
    expect(await page.getByRole("radio", { name: "Glowworm ink" }).isChecked()).toBe(true);
    await press(page, "See all 15");
    await shown(page.locator(".everything .refused").first()).toMatch(/needs|no chance/);
  });
});
