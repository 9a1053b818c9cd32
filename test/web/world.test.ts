import { describe, expect, test } from "vitest";
import { DAY } from "../../core/text/time.ts";
import { noBrowser } from "../support/browser.ts";
import { answer, DESK, fill, openEntry, press, shown, turnTo, useVenue } from "./support/people.ts";
import { workbookOf } from "./support/workbook.ts";

describe.skipIf(noBrowser)("the referee's own world", () => {
  const venue = useVenue();

  test("a workbook with its own headings and words is mapped, mended and imported", async () => {
    const lab = await venue.found({ rulebook: "forge", starterBook: false });
    const page = await venue.visit(lab.link(lab.keys.referee, "grimoire"));
    await press(page, "Import");
    const dialog = page.getByRole("dialog");
    const buffer = workbookOf([
      ["Potion", "Rarity", "Cost", "Smell", "GM only"],
      ["Ink", "Common", 12.5, "Tar", ""],
      ["Venom", "Legendary", "priceless", "", "x"],
      ["Tea", "Common", "ask", "", ""],
    ]);
    await dialog.locator("input[type=file]").setInputFiles({ name: "brews.xlsx", mimeType: "application/zip", buffer });
    await fill(dialog, { Smell: "Add it to the note, which players read", "Time, for every row": "a tenday" });
    await fill(dialog, {
      "Level: “Common” means": "Novice",
      "Level: “Legendary” means": "Master",
      "Price in row 3": "900 gp",
    });
    await press(dialog, "Mend it");
    await press(dialog, "Leave row 4 out");
    await shown(dialog).toContain("Look at the guesses above");
    await answer(page, { "I have looked, and the columns are as I want them": true });

    const { open, secret } = await lab.call("/state", lab.keys.referee);
    expect([open.recipes, secret.recipes].map(Object.values)).toMatchObject([
      [{ name: "Ink", details: { level: "novice", seconds: 10 * DAY, priceCp: 1250, note: "Smell: Tar" } }],
      [{ name: "Venom", details: { level: "master", priceCp: 90_000 } }],
    ]);
  });

  test("an imported potion rolls the one roll that its words name, unless its page is hidden", async () => {
    const lab = await venue.found({ rulebook: "house", rules: "fifth-edition", starterBook: false });
    const page = await venue.visit(lab.link(lab.keys.referee, "grimoire"));
    await press(page, "Import");
    const rows = ["Tonic,Heals 2d4+2,", "Bomb,1d6 for 1d4 rounds,", "Tea,Calms,", "Bane,Deals 3d6,x"];
    await answer(page, {
      "Or paste cells, with their header": ["Name,Effect,Hidden,Rarity", ...rows.map((row) => `${row},Common`)].join(
        "\n",
      ),
    });
    expect(Object.values((await lab.call("/state", lab.keys.referee)).open.catalogue)).toMatchObject([
      { name: "Tonic", note: "Heals 2d4+2", roll: "2d4+2" },
    ]);
  });

  test("a table is pasted and mended, and a player rolls on it and forages there", async () => {
    const lab = await venue.found({ rulebook: "forge", starterBook: false });
    const key = await lab.seat("A player");
    await lab.send({ type: "character.add", name: "Hermes", sheet: { slots: 5, intellect: 7, insight: 7 } }, key);
    const referee = await venue.visit(lab.link(lab.keys.referee, "referee"), DESK);
    await referee.getByRole("link", { name: "Roll tables" }).click();
    await press(referee, "Paste or import");
    await fill(referee, { "Or paste it from a book or a wiki": "The wood (d6)\n1-5 Moss\n7. A wolf" });
    await shown(referee.getByRole("dialog")).toContain("No row has 6");
    await fill(referee.getByRole("group", { name: "Row 2" }), { From: 6, To: 6, "Goods, if any": "Pelt" });
    await fill(referee.getByRole("group", { name: "Row 1" }), { "Goods, if any": "2 x Moss" });
    await answer(referee, { "Foraging on it takes": 1 });

    const player = await venue.visit(lab.link(key, "rules"));
    await player.getByRole("link", { name: "Tables" }).click();
    await openEntry(player, "The wood");
    await shown(player.getByRole("dialog")).toContain("16.67%");
    await press(player, "Roll on it");
    await shown(player.getByRole("dialog")).toMatch(/\d gives: (Moss|A wolf)/);
    await press(player, "Forage");
    await press(player, "Begin");
    await player.getByRole("dialog").waitFor({ state: "hidden" });
    await lab.send({ type: "clock.next" });
    expect((await lab.call("/stores", key)).holders[0].lots).toHaveLength(1);
  });

  test("a calendar is set, shows what falls due, and is advanced by", async () => {
    const lab = await venue.found({ rulebook: "forge" });
    const character = await lab.send({ type: "companion.add", name: "Brute" });
    await lab.send({ type: "condition.add", character, name: "Bold", seconds: 14 * DAY });
    const page = await venue.visit(lab.link(lab.keys.referee, "rules"));
    await page.getByRole("link", { name: "Calendar" }).click();
    await press(page, "Twelve months of thirty days");
    await answer(page, { Year: 1492, "Letters after the year": "DR" });
    await press(page, "15, 1 thing due");
    await shown(page.getByRole("region", { name: "The day chosen" })).toContain("The end of Brute's condition");
    await press(page, "Advance to this day");
    await answer(page, { Day: 16, Hour: 22 });
    await turnTo(page, "Bench");
    await shown(page).toContain("16 Thaw 1492 DR, 22:00");
    expect(await page.locator(".room [role=img]").getAttribute("aria-label")).toContain(
      "spring night. The moon is full.",
    );
    await turnTo(page, "Referee");
    await press(page, "The next dawn");
    await shown(page).toContain("17 Thaw 1492 DR, 06:00");
  });
});
