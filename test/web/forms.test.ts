// What every form and button shares.
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { DAY } from "../../core/text/time.ts";
import { noBrowser } from "../support/browser.ts";
import type { Lab } from "../support/lab.ts";
import { answer, fill, openEntry, press, shown, turnTo, unfold, useVenue } from "./support/people.ts";

describe.skipIf(noBrowser)("forms and buttons", () => {
  const venue = useVenue();
  const stateOf = async (lab: Lab) => (await lab.call("/state", lab.keys.referee)).open;

  async function atReferee(founding: object = { rulebook: "opera" }): Promise<{ lab: Lab; page: Page }> {
    const lab = await venue.found(founding);
    return { lab, page: await venue.visit(lab.link(lab.keys.referee, "referee")) };
  }

  test("a double tap acts once, though the first tap is answered before the second", async () => {
    const { lab, page } = await atReferee();
    const button = page.getByRole("button", { name: "A day", exact: true });
    await button.waitFor();
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 1000);
    await button.tap();
    await expect.poll(async () => (await stateOf(lab)).clock.gameTime).toBe(DAY);
    await page.clock.runFor(300);
    await shown(page).toContain("Day 2, 00:00");
    await button.tap({ force: true });
    await page.clock.resume();
    await press(page, "An hour");
    await shown(page).toContain("Day 2, 01:00");
  });

  test("a command whose answers are all lost acts once, and the same one later acts again", async () => {
    const { lab, page } = await atReferee();
    let lost = 0;
    await page.route("**/commands", async (route) => {
      await route.fetch();
      await route.abort();
      lost++;
    });
    await press(page, "A day");
    await expect.poll(() => lost, { timeout: 20_000 }).toBe(4);
    expect((await stateOf(lab)).clock.gameTime).toBe(DAY);
    await page.unroute("**/commands");
    await press(page, "A day");
    await shown(page).toContain("Day 3, 00:00");
    await shown(page).not.toContain("can't be reached");
  });

  test("an edit leaves alone what someone else changed while its form was open", async () => {
    const { lab, page } = await atReferee({ rulebook: "forge", starterBook: false });
    const character = await lab.send({
      type: "character.add",
      name: "Ann",
      sheet: { slots: 7, intellect: 7, insight: 7 },
    });
    const tea = { name: "Tea", level: "apprentice", seconds: 60 };
    const recipe = await lab.send({ type: "recipe.add", ...tea });
    await turnTo(page, "Stores");
    await unfold(page, "Ann's sheet");
    await press(page, "Edit the sheet");
    await lab.send({ type: "character.edit", character, name: "Anne", sheet: { insight: 9 } });
    await answer(page, { Intellect: 8 });
    expect((await stateOf(lab)).characters[character]).toMatchObject({
      name: "Anne",
      sheet: { slots: 7, intellect: 8, insight: 9 },
    });

    // This command needs every field, so the others go as they now stand.
    await turnTo(page, "Grimoire");
    await openEntry(page);
    await press(page, "Edit");
    await lab.send({ type: "recipe.edit", recipe, ...tea, note: "Serve hot.", seconds: 5 * 3600 });
    await shown(page).toContain("5 hours");
    await answer(page, { Name: "Strong tea" });
    expect((await stateOf(lab)).recipes[recipe]).toMatchObject({ name: "Strong tea", details: { note: "Serve hot." } });
  });

  test("money is typed over what was filled in, in any coin", async () => {
    const { lab, page } = await atReferee();
    await unfold(page, "Laboratory and settings");
    await press(page, "Edit the laboratory");
    for (const label of ["Library value", "Laboratory value"]) {
      await page.getByLabel(label, { exact: true }).tap();
      await page.keyboard.type("150 gp");
    }
    await answer(page);
    expect((await stateOf(lab)).lab).toMatchObject({ libraryCp: 15_000, valueCp: 15_000 });
  });

  test("Back closes a dialog and stays, a closed one costs no press of Back, and a toast shows over one", async () => {
    const { lab, page } = await atReferee();
    await turnTo(page, "Stores");
    await press(page, "Add a character");
    await lab.send({ type: "repair.add", cause: "A cracked flue", billCp: 10 });
    await page.getByRole("dialog").getByRole("link", { name: "See it" }).click({ trial: true });
    await page.evaluate(() => history.back());
    await page.getByRole("dialog").waitFor({ state: "hidden" });
    expect(page.url()).toMatch(/stores$/);
    await press(page, "Add a character");
    await press(page, "Close");
    await page.evaluate(() => history.back());
    await page.waitForURL(/referee$/);
  });

  test("an import says what it will show, and does nothing unasked", async () => {
    const { lab, page } = await atReferee({ rulebook: "challenge" });
    await lab.send({ type: "recipe.add", name: "Venom", priceCp: 100, intensity: 1, hidden: true });
    await turnTo(page, "Grimoire");
    await press(page, "Import");
    const dialog = page.getByRole("dialog");
    const paste = (rows: string) =>
      fill(dialog, { "Or paste cells, with their header": `Name,Price,Intensity,Hidden\n${rows}` });
    await paste("Venom,1 gp,1,no");
    await shown(dialog).toContain("The file says to show 1 page that you have hidden.");
    await shown(dialog).toContain("there is nothing to import");
    await dialog.getByRole("textbox").fill("Name,Price,Intensity,Hidden\nVenom,1 gp,1,no\nSmoke,2 gp,1,");
    await shown(dialog).toMatch(/Smoke new shown to the table/i);
    await dialog.getByLabel("Hide all the new pages").check();
    await answer(page);
    await shown(page).toContain("2 pages hidden from the table");
    expect((await stateOf(lab)).recipes).toEqual({});
  });
});
