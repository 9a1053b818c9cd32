import { expect, test } from "vitest";
import { seedRandomness } from "../support/seeded-random.js";
import { rowsOf } from "./support/backstage.ts";
import { makeLab } from "./support/client.ts";
import { exportOf, importedLab } from "./support/files.ts";

test("a batch that needs more of an ingredient than a form would take is exported and imported", async () => {
  const { referee } = await makeLab({ rulebook: "oldworld" });
  const { created: character } = await referee.send({
    type: "character.add",
    name: "Ann",
    sheet: { ranks: 5, bonus: 12 },
  });
  const special = [{ name: "Soot", units: 200, priceCp: 1 }];
  const { created: recipe } = await referee.send({
    type: "recipe.add",
    name: "Ink",
    priceCp: 1000,
    level: 1,
    dc: 10,
    special,
  });
  await referee.send({ type: "oldworld.craft", character, recipe, quantity: 51 });
  const file = await exportOf(referee);
  expect(file).toContain('"units":10200');
  const copy = await importedLab(file);
  expect((await copy.referee.read("/state")).open.activities).toEqual((await referee.read("/state")).open.activities);
});

test("a command that changes nothing stores nothing, and a retry of one that did gets its first answer", async () => {
  const lab = await makeLab({ rulebook: "forge" });
  const sheet = { slots: 7, intellect: 7, insight: 7 };
  const { created: character } = await lab.referee.send({ type: "character.add", name: "Ann", sheet });
  const [recipe] = Object.keys((await lab.referee.read("/state")).open.recipes);
  const grant = { type: "forge.grant", character, recipes: [recipe] };
  const { body: first } = await lab.referee.attempt(grant, "once");
  expect(first.commits).toHaveLength(1);
  const rows = await rowsOf(lab);
  expect(await lab.referee.send(grant)).toEqual({ commits: [] });
  expect((await lab.referee.attempt(grant, "once")).body).toEqual(first);
  expect(await rowsOf(lab)).toEqual(rows);
});

test("the tests' own labs have fixed seeds and ids, and so fixed dice", async () => {
  async function roll(): Promise<unknown> {
    seedRandomness("fixed");
    const { referee } = await makeLab();
    const { commits } = await referee.send({ type: "dice.roll", notation: "20d100" });
    await referee.request("DELETE", "");
    return commits[0].events;
  }
  expect(await roll()).toEqual(await roll());
});
