import { describe, expect, test } from "vitest";
import { DAY } from "../../core/text/time.ts";
import { holdWallClock } from "./support/backstage.ts";
import { type Caller, type Lab, makeLab } from "./support/client.ts";
import { advance } from "./support/commands.ts";

const RARE = { priceCp: 30_000, level: 3, dc: 19, rarity: "rare", hidden: true };

interface World {
  lab: Lab;
  player: Caller;
  character: string;
  recipes: { tonic: string; venom: string; salve: string };
  /** Lets the work end, with the referee's own faces for the secret rolls that it asks for. */
  end(...faces: number[]): Promise<void>;
}

async function world(): Promise<World> {
  const lab = await makeLab({ rulebook: "oldworld", starterBook: false, settings: { dice: "table-all" } });
  const player = await lab.join();
  const { created: character } = await player.send({
    type: "character.add",
    name: "Maria",
    sheet: { ranks: 8, bonus: 10, master: true },
  });
  const add = async (recipe: object) => (await lab.referee.send({ type: "recipe.add", ...recipe })).created;
  const recipes = {
    tonic: await add({ ...RARE, name: "Tonic", effect: "Heals.", special: [{ name: "Moss", priceCp: 500 }] }),
    venom: await add({ ...RARE, name: "Venom", dc: 28, level: 7, effect: "Kills.", special: [{ name: "Fang" }] }),
    salve: await add({ name: "Salve", priceCp: 3000, level: 1, dc: 20 }),
  };
  async function end(...faces: number[]): Promise<void> {
    await lab.referee.send(advance(3 * DAY));
    for (const face of faces) {
      const [request] = Object.keys((await lab.referee.read("/state")).secret.requests);
      await lab.referee.send({ type: "roll.enter", request, faces: [face] });
    }
    expect((await player.read("/state")).open.activities).toEqual({});
  }
  return { lab, player, character, recipes, end };
}

/** All that the player can read or try, with each id replaced by its order of appearance. */
async function seenIn({ player, character }: World): Promise<string> {
  const { open } = await player.read("/state");
  const commands = [
    ...Object.keys(open.recipes).flatMap((recipe) =>
      ["craft", "reconstruct", "lesson"].map((verb) => ({ type: `oldworld.${verb}`, character, recipe })),
    ),
    ...Object.keys(open.lots).flatMap((lot) =>
      ["identify", "deformulate"].map((verb) => ({ type: `oldworld.${verb}`, character, lot })),
    ),
    ...Object.keys(open.rules.studies).flatMap((study) =>
      ["attempt", "review", "learn"].map((verb) => ({ type: `oldworld.${verb}`, character, study })),
    ),
  ];
  const answers = [];
  for (const body of commands) answers.push((await player.request("POST", "/forecast", { body })).body);
  expect(new Set(answers.map((answer) => "chances" in answer)).size).toBe(2);
  const ids = new Map<string, number>();
  return JSON.stringify([await player.log(), open, answers], null, 1).replace(
    /[0-9a-f]{20,}/g,
    (id) => `#${ids.get(id) ?? ids.set(id, ids.size).size - 1}`,
  );
}

async function expectAlike(
  play: (world: World, lying: boolean) => Promise<void>,
  truths: [string, string],
): Promise<void> {
  holdWallClock();
  const worlds = [await world(), await world()];
  for (const [index, each] of worlds.entries()) await play(each, index === 1);
  expect(await seenIn(worlds[1]!)).toBe(await seenIn(worlds[0]!));
  for (const [index, { lab }] of worlds.entries())
    expect(JSON.stringify(await lab.referee.log())).toContain(truths[index]);
}

/** Tonic to all appearances, in both worlds. */
async function identified(
  { lab, player, character, recipes: { tonic, venom }, end }: World,
  lying: boolean,
): Promise<string> {
  const truth = lying ? { recipe: venom, decoy: tonic } : { recipe: tonic, decoy: venom };
  const { created: lot } = await lab.referee.send({
    type: "oldworld.giveSample",
    character,
    label: "A vial",
    doses: 2,
    ...truth,
  });
  await player.send({ type: "oldworld.identify", character, lot, roll: true });
  await end(lying ? 1 : 20, 1);
  return lot;
}

describe("the player can't tell", () => {
  test("a true identification from a false one", () =>
    expectAlike(
      async (each, lying) => void (await identified(each, lying)),
      ["The answer is true.", "The answer is false."],
    ));

  test("a sound batch from a cursed one", () =>
    expectAlike(
      async ({ player, character, recipes, end }, lying) => {
        await player.send({ type: "oldworld.craft", character, recipe: recipes.salve, roll: true });
        await (lying ? end(1, 1, 85) : end(20));
      },
      ['"flaw":null', '"kind":"cursed"'],
    ));

  test("a sound analysis from a mistaken one", () =>
    expectAlike(
      async (each, lying) => {
        const { player, character, end } = each;
        const lot = await identified(each, lying);
        const { created: study } = await player.send({ type: "oldworld.deformulate", character, lot });
        await player.send({ type: "oldworld.analyse", character, study, lot });
        await (lying ? end(1, 1) : end(20));
      },
      ["False findings: 0", "False findings: 1"],
    ));
});
