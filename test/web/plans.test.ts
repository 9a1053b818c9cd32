import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { DAY } from "../../core/text/time.ts";
import { noBrowser } from "../support/browser.ts";
import { pushDevice } from "../support/push-device.ts";
import { type Receiver, startReceiver } from "../support/receiver.ts";
import { answer, DESK, fill, press, shown, useVenue } from "./support/people.ts";

describe.skipIf(noBrowser)("plans", () => {
  let receiver: Receiver;
  beforeAll(async () => {
    receiver = await startReceiver();
  });
  afterAll(() => receiver.close());
  const venue = useVenue(() => ({ flags: ["--webhook-host", receiver.host] }));

  /** Its salve takes a day and 10 gp, and can't fail. */
  async function brewery(purseCp: number, ingredient: object = { name: "Wax", priceCp: 1000 }) {
    const lab = await venue.found({ rulebook: "forge", starterBook: false });
    const key = await lab.seat("Player one");
    const sheet = { slots: 10, intellect: 7, insight: 7 };
    const character = await lab.send({ type: "character.add", name: "Hermes", sheet, purseCp }, key);
    const page = { name: "Salve", level: "apprentice", seconds: DAY, ingredients: [ingredient], knownBy: [character] };
    await lab.send({ type: "recipe.add", ...page });
    const lefts = async () =>
      (await lab.call("/plans", key)).plans.flatMap(({ entries }: any) => entries.map(({ left }: any) => left));
    return { lab, key, character, lefts, page: await venue.visit(lab.link(key)) };
  }

  test("a plan that starts after an advance doesn't make that advance one to undo", async () => {
    const { lab, page } = await brewery(10_000);
    await lab.send({ type: "clock.advance", seconds: DAY });
    await press(page, "Start work");
    await page.getByRole("radio", { name: "Three" }).check();
    await answer(page);
    const referee = await venue.visit(lab.link(lab.keys.referee, "referee"), DESK);
    await shown(referee).toContain("Send everyone away");
    await shown(referee).not.toContain("Undo the last advance");
    await lab.send({ type: "clock.advance", seconds: DAY });
    await shown(referee).toContain("Undo the last advance");
  });

  test("two players plan a month and close their phones; it runs by turns, and each gets one summary and one push", async () => {
    const founding = { settings: { longestUnit: "day", gentleDisasters: true }, lab: { valueCp: 1e9, squares: 10 } };
    const lab = await venue.found({ rulebook: "opera", ...founding });
    const players = [];
    for (const name of ["Hermes", "Maria"]) {
      const key = await lab.seat(`${name}'s player`);
      const character = await lab.send({ type: "character.add", name, sheet: { skill: 3 }, purseCp: 100_000 }, key);
      const opus = await lab.send({
        type: "opera.handOut",
        character,
        dice: { result: 1 },
        rating: 2,
        numberRoll: 4,
        unitRoll: 4,
      });
      await lab.send({ type: "opera.decipher", character, opus }, key);
      await lab.send({ type: "clock.advance", seconds: 7 * DAY });
      // What ended before a player last acted is not under wax.
      await lab.send({ type: "note.add", text: "I have read it." }, key);
      players.push({ name, key, character, device: pushDevice() });
    }
    const head = (await lab.call("/commits", lab.keys.spectator)).commits.at(-1).id;
    const phones = [];
    for (const { name, key, device } of players) {
      await lab.call("/channels", key, {
        kind: "push",
        scope: "mine",
        url: `http://${receiver.host}/${name}`,
        keys: device.keys,
      });
      const page = await venue.visit(lab.link(key));
      await press(page, "Start work");
      await page.getByRole("radio", { name: /Execute/ }).check();
      await page.getByRole("radio", { name: "More…" }).check();
      await shown(page.getByRole("region", { name: "Forecast" })).toMatch(
        /In all, expect .* successes[\s\S]*Time\s+12 days 12 hours/,
      );
      await answer(page, { "How many times": 10 });
      await shown(page.getByRole("article").first()).toMatch(/then execute .*, (9|10) times/);
      phones.push(page.context());
      await page.close();
    }

    const referee = await venue.visit(lab.link(lab.keys.referee, "referee"), DESK);
    await press(referee, "A month");
    await shown(referee.getByRole("region", { name: "Who has a plan" })).toMatch(
      /Hermes has a plan[\s\S]*Maria has a plan/,
    );
    await answer(referee);

    const { commits } = await lab.call(`/commits?after=${head}`, lab.keys.spectator);
    const when = (type: string) =>
      commits.flatMap(({ gameTime, events }: any) =>
        events.flatMap((event: any) => (event.type === type ? { gameTime, who: event.character } : [])),
      );
    const [starts, ends] = [when("activity.started"), when("activity.finished")];
    expect(starts.map(({ who }: any) => who)).toEqual(
      Array(10)
        .fill(players.map(({ character }) => character))
        .flat(),
    );
    expect(starts.slice(1).map(({ gameTime }: any) => gameTime)).toEqual(
      ends.slice(0, -1).map(({ gameTime }: any) => gameTime),
    );

    for (const [place, { name, key, device }] of players.entries()) {
      const page = await phones[place]!.newPage();
      await page.goto(lab.link(key));
      await shown(page.getByRole("region", { name: "While you were away" })).toContain(
        "10 pieces of work · still sealed",
      );
      await press(page, `Open ${name}'s work`);
      await shown(page.getByRole("region", { name: `${name}'s summary` })).toMatch(
        /worked[\s\S]*× \d+[\s\S]*Spent\s+\d/,
      );
      await page.getByText("Each result, and its dice").click();
      await expect.poll(() => page.locator("details.opened").count()).toBe(10);
      const pushes = () => receiver.received.filter(({ path }) => path === `/${name}`);
      await vi.waitUntil(() => pushes().length > 0);
      expect(pushes().map(({ body }) => JSON.parse(device.decrypt(body)).body)).toEqual([
        expect.stringMatching(new RegExp(`^${name} finished 10 pieces of work\\..*plan has run out\\.$`)),
      ]);
    }
  });

  test("five potions take one tap more than one, and work started while busy goes next and can be put in order", async () => {
    const { page, lefts } = await brewery(100_000);
    await press(page, "Start work");
    await page.getByRole("radio", { name: "Five" }).check();
    await press(page, "Begin the first of 5");
    await expect.poll(lefts).toEqual([4]);
    await press(page, "Plan more work");
    await press(page, "Add to the plan");
    await press(page, /^Hermes's plan/);
    await shown(page.getByRole("dialog")).toContain("It will all be done on Day 7, 00:00.");
    await press(page, "Do it sooner");
    await expect.poll(lefts).toEqual([1, 4]);
    await press(page.getByRole("dialog").getByRole("listitem").last(), "Change");
    await fill(page, { "How many times": 2 });
    await press(page, "Change this part of the plan");
    await press(page, "Remove");
    await expect.poll(lefts).toEqual([2]);
  });

  test("a plan that can't start says why, with the button that mends it", async () => {
    const { page, lefts } = await brewery(0, { name: "Moss" });
    await press(page, "Start work");
    await answer(page, { "Put it in the plan, to wait until it can start": true });
    await shown(page.getByRole("article")).toContain("The plan is stuck. It needs a measure of Moss");
    await press(page.getByRole("article"), "Add gathered ingredients");
    await answer(page);
    await expect.poll(lefts).toEqual([]);
  });

  test("a plan that is short of money takes it from the stash, and the referee undoes the advance from the clock", async () => {
    const { lab, page, lefts } = await brewery(1000);
    await lab.send({ type: "companion.add", name: "The party stash", shared: true, purseCp: 5000 });
    await press(page, "Start work");
    await page.getByRole("radio", { name: "Three" }).check();
    await answer(page);
    await lab.send({ type: "clock.advance", seconds: DAY });
    await press(page.getByRole("article"), "Take money from the stash");
    await answer(page, { "How much": "20 gp" });
    await expect.poll(lefts).toEqual([1]);
    const referee = await venue.visit(lab.link(lab.keys.referee, "referee"), DESK);
    await press(referee, "Undo the last advance…");
    await shown(referee.getByRole("dialog")).toContain("This takes back 1 thing done by Player one.");
    await shown(referee.getByRole("dialog")).not.toContain("undo the move of the clock too");
    await answer(referee);
    await expect.poll(lefts).toEqual([2]);
  });

  test("one press lets a stuck plan run up the debt that it needs", async () => {
    const { lab, page, lefts } = await brewery(1500);
    await press(page, "Start work");
    await page.getByRole("radio", { name: "Three" }).check();
    await answer(page);
    await lab.send({ type: "clock.advance", seconds: DAY });
    await press(page.getByRole("article"), "Go 15 gp into debt for it");
    await expect.poll(lefts).toEqual([1]);
  });

  test("a player who opens their link in a new browser finds their work still sealed", async () => {
    const { lab, key, page } = await brewery(1000);
    await press(page, "Start work");
    await answer(page);
    await lab.send({ type: "clock.advance", seconds: DAY });
    await shown(await venue.visit(lab.link(key))).toContain("still sealed");
  });

  test("an advance that waits for real dice says where it is going, and one press leaves the plan to the server", async () => {
    const { lab, key, character, page, lefts } = await brewery(10_000);
    await lab.send({ type: "settings.edit", dice: "table" });
    const [recipe] = Object.keys((await lab.call("/state", key)).open.recipes);
    await lab.send({ type: "plan.add", character, work: { type: "forge.brew", recipe }, times: 4 }, key);
    await lab.send({ type: "clock.advance", seconds: 7 * DAY });
    const referee = await venue.visit(lab.link(lab.keys.referee, "referee"), DESK);
    await shown(referee).toContain("Then it goes on by itself to Day 8, 00:00.");
    await press(page, "Let it roll for the whole plan");
    await expect.poll(lefts).toEqual([]);
    await shown(page).toContain("4 pieces of work");
  });

  test("an adventure holds the work where it was, and one tick lets a plan run into debt", async () => {
    const { lab, page, lefts } = await brewery(0);
    await press(page, "Start work");
    await page.getByRole("radio", { name: "Three" }).check();
    await answer(page, { "Go 30 gp into debt for it": true });
    const referee = await venue.visit(lab.link(lab.keys.referee, "referee"), DESK);
    await press(referee, "A week");
    await referee.getByRole("radio", { name: /^Adventure/ }).check();
    await answer(referee);
    await shown(page.getByRole("article")).toContain("Ready in 1 day, on Day 9");
    expect(await lefts()).toEqual([2]);
  });
});
