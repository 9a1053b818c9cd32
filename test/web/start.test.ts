import { describe, expect, test } from "vitest";
import { fileWith } from "../core/rulebooks/house/workshop.ts";
import { noBrowser } from "../support/browser.ts";
import { answer, fill, press, shown, useVenue } from "./support/people.ts";

const SMALL_PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true };
const FORGE_SHEET = { slots: 7, intellect: 7, insight: 7 };

const HOPELESS = fileWith(
  { takes: "1 day", outcomes: [{ end: "ruined" }] },
  { inputs: { heat: { label: "Heat", type: "number", default: 1 } } },
);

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

  test("the whole list leads with the table's own recipes, and follows the stores while it is open", async () => {
    const lab = await venue.found({ rulebook: "house", rules: "fifth-edition" });
    const key = await lab.seat("Player one");
    const character = await lab.send({ type: "character.add", name: "Hermes", sheet: {}, purseCp: 100_000 }, key);
    await lab.send({ type: "recipe.add", name: "Bog tonic", rarity: "common", ingredients: [{ name: "Reed" }] });
    const page = await venue.visit(lab.link(key), SMALL_PHONE);
    await press(page, "Start work");
    await press(page, /^See all/);
    const first = page.locator(".everything .listed").first();
    await shown(first).toMatch(/^Bog tonic[\s\S]*Reed/);
    await lab.send({ type: "lot.add", character, name: "Reed" });
    await shown(first).not.toContain("Reed");
  });

  test.each(["One", "Three"])("work that was begun as %s is tried again as it was", async (times) => {
    const rules = JSON.stringify(HOPELESS);
    const lab = await venue.found({ rulebook: "house", rules });
    const key = await lab.seat("Player one");
    await lab.send({ type: "character.add", name: "Hermes", sheet: {} }, key);
    const page = await venue.visit(lab.link(key));
    await press(page, "Start work");
    await page.getByRole("radio", { name: times }).check();
    await answer(page, { Heat: 7 });
    await lab.send({ type: "clock.next" });
    await press(page.locator(".dock"), /^Open/);
    await press(page, "Try again");
    expect(await page.getByLabel("Heat").inputValue()).toBe("7");
  });

  test("a plan keeps to the real dice that the referee chose", async () => {
    const lab = await venue.found({ rulebook: "opera", settings: { dice: "table" } });
    const key = await lab.seat("Player one");
    await lab.send({ type: "character.add", name: "Hermes", sheet: { skill: 3 }, purseCp: 100_000 }, key);
    const page = await venue.visit(lab.link(key));
    await press(page, "Start work");
    await page.getByRole("radio", { name: "Three" }).check();
    await answer(page);
    expect((await lab.call("/plans", key)).plans).toMatchObject([{ entries: [{ serverDice: false }] }]);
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
