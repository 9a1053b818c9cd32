import type { Locator, Page } from "playwright-core";
import { describe, test } from "vitest";
import { EVERYTHING } from "../../core/rulebooks/house/files.ts";
import { noBrowser } from "../../support/browser.ts";
import { answer, DESK, fill, press, roll, shown, turnTo, unfold, useVenue } from "../support/people.ts";

async function add(within: Page | Locator, noun: string, name: string): Promise<void> {
  await press(within, noun);
  await within.getByLabel(/^What is the new/).fill(name);
  await press(within, "Add it");
}

describe.skipIf(noBrowser)("house rules in the browser", () => {
  const venue = useVenue();

  test("a preset is chosen on the home page, and a player joins with its sheet and reads its rules", async () => {
    const referee = await venue.visit(venue.server.url, DESK);
    await referee.getByRole("radio", { name: /^Fifth edition/ }).check();
    await referee.getByLabel("Begin with the starter book").waitFor();
    await press(referee, "Light the furnace");
    await turnTo(referee, "Grimoire");
    await shown(referee).toContain("Potion of Greater Healing");

    const lab = await venue.found({ rulebook: "house", rules: "fifth-edition" });
    const player = await venue.visit(lab.link(lab.keys.invite));
    await player.getByLabel("Proficient with the tools").waitFor();
    const reader = await venue.visit(lab.link(lab.keys.spectator, "rules"));
    await shown(reader).toMatch(/SRD 5\.2\.1[\s\S]*It costs .*the materials[\s\S]*Very rare\s+62\.5 days/);
    await shown(reader).toContain("only if every helper's “Proficient with the tools” is ticked");
    await shown(reader).toContain("rounded up times 1 day, but at least 1 day");
  });

  test("an unsealed potion says what the catalogue says that it does", async () => {
    const page = await venue.visit(venue.server.url);
    await page.getByRole("radio", { name: /^Fifth edition/ }).check();
    await page.getByLabel("Begin with the starter book").waitFor();
    await press(page, "Try a demo of this rulebook");
    await press(page.locator(".dock"), "Open Maerwen's work");
    await shown(page.getByRole("dialog")).toMatch(/Potion of Healing\s+It restores hit points/);
  });

  test("three successes before three failures is built in forms alone, and then played", async () => {
    const lab = await venue.found({ rulebook: "house", rules: "simple-check", starterBook: false });
    const page = await venue.visit(lab.link(lab.keys.referee, "rules"), DESK);
    await page.getByRole("link", { name: "Edit" }).click();
    await fill(page, { "Start again from": "A blank page" });
    await unfold(page, "The sheet");
    await add(page.getByRole("region", { name: "The sheet" }), "Add a field", "Bonus");
    await unfold(page, "A recipe");
    await add(page.getByRole("region", { name: "A recipe" }), "Add a field", "DC");
    for (const counter of ["Successes", "Failures"]) await add(page, "Add a counter", counter);
    await fill(page, { "When that time is up": "Dice are rolled" });
    await fill(page, { "Put a name in “Roll”": "the alchemist's bonus" });

    const [outcomes, after] = ["Outcomes", "After that"].map((name) => page.getByRole("region", { name }));
    const nth = (list: Locator, place: number) => list.getByRole("group", { name: `Outcome ${place}` });
    await press(outcomes!, "Remove outcome 1");
    await press(outcomes!, "Add an outcome");
    await fill(nth(outcomes!, 1), { "Add what happens": "Add to failures" });
    await press(outcomes!, "Add an outcome");
    await fill(nth(outcomes!, 1), {
      "Put a name in “with”": "the recipe's DC",
      "Add what happens": "Add to successes",
    });
    await shown(page.getByRole("alert")).toContain("must say what comes next");
    await press(after!, "Add a next step");
    await fill(nth(after!, 1), { "And then": "Go to “Working”" });
    for (const [place, ending] of ["success", "failure"].entries()) {
      await press(after!, "Add a next step");
      const When = `the count of ${ending === "success" ? "successes" : "failures"}`;
      await fill(nth(after!, place + 1), { When, with: 3, "And then": `End in ${ending}` });
    }
    await fill(nth(after!, 1), { "Add what happens": "Make the product" });
    await shown(outcomes!).toContain("When the total is at least the recipe's DC: Add 1 to successes.");

    const sample = page.getByRole("region", { name: "A sample" });
    await fill(sample, { Bonus: 6, DC: 15 });
    await shown(sample).toMatch(/Success\s+68\.26%/);
    await press(sample, "Roll a trial run");
    await shown(sample).toMatch(/1d20\+6 shows[\s\S]*It ends in (success|failure)/);
    await page.reload();
    await press(page, "Save the rules");
    await shown(page).toContain("These are the rules that the table is playing");

    await lab.send({ type: "character.add", name: "Hermes", sheet: { bonus: 6 } });
    await lab.send({ type: "recipe.add", name: "Salve", dc: 15 });
    await turnTo(page, "Bench");
    await press(page, "Start work");
    await shown(page.getByRole("dialog")).toContain("About 7 in 10 succeed");
    await answer(page);
    await shown(page).toContain("Working (successes: 0, failures: 0)");
  });

  test("a mistake in the text is told by its line, and can't be saved", async () => {
    const lab = await venue.found({ rulebook: "house", rules: "clocks" });
    const page = await venue.visit(lab.link(lab.keys.referee, "rules?show=file"));
    await page.getByText("Text", { exact: true }).click();
    const text = await page.getByLabel("The rule file").inputValue();
    await page.getByLabel("The rule file").fill(text.replace("go: tinkering", "go: tinker"));
    await shown(page.getByRole("alert")).toMatch(/^Line \d+: .* which are tinkering/);
    await press(page, "Undo my last change");
    await shown(page).toContain("These are the rules that the table is playing");
  });

  test("a player is asked to choose, with the odds of each option", async () => {
    const lab = await venue.found({ rulebook: "house", rules: EVERYTHING, settings: { dice: "table" } });
    const key = await lab.seat("A player");
    const character = await lab.send({ type: "character.add", name: "Hermes", sheet: {} }, key);
    await lab.send({ type: "house.start", character, work: "gamble" }, key);
    await lab.send({ type: "clock.next" });
    const page = await venue.visit(lab.link(key));
    await roll(page, "Boiling", "2");
    const choice = page.getByRole("region", { name: "A choice" });
    await shown(choice).toMatch(/The heat is 1[\s\S]*Take it off\s+Success: 0%[\s\S]*Push on\s+Success: 75%/);
    await press(choice, "Push on");
    await shown(page).toContain("Boiling (heat: 1)");
  });
});
