import { exports } from "cloudflare:workers";
import { describe, expect, test, vi } from "vitest";
import { DAY } from "../../core/text/time.ts";
import type { Caller, Lab } from "./support/client.ts";
import { advance } from "./support/commands.ts";
import { PUSH, pushChannel } from "./support/push.ts";
import { DISCORD, makePost, NTFY, SLACK, WEBHOOK } from "./support/receiver.ts";

const RARE = { priceCp: 30_000, level: 3, dc: 19, rarity: "rare", hidden: true };

const TABLES_CHANNELS = { discord: DISCORD, slack: SLACK, ntfy: NTFY, webhook: WEBHOOK };
const REFEREES_CHANNEL = "https://receiver.test/mine";

interface World {
  lab: Lab;
  player: Caller;
  character: string;
  recipes: { tonic: string; venom: string; salve: string };
  /** Lets the work end, with the referee's own faces for the secret rolls that it asks for. */
  end(...faces: number[]): Promise<void>;
  /** The table's calendar, as it stood at each stage of each piece of work. */
  calendars: string[];
  /** All that has been posted to an address. */
  sentTo(url: string): string[];
}

async function world(): Promise<World> {
  const post = await makePost({ rulebook: "oldworld", starterBook: false, lab: {}, settings: { dice: "table-all" } });
  const { lab, player } = post;
  for (const [kind, url] of Object.entries(TABLES_CHANNELS)) await post.add({ kind, url });
  await post.add(await pushChannel(), player);
  await post.add({ kind: "webhook", url: REFEREES_CHANNEL, audience: "referee" });
  const { created: character } = await player.send({
    type: "character.add",
    name: "Maria",
    sheet: { ranks: 8, bonus: 10, master: true },
  });
  const add = async (recipe: object) => (await lab.referee.send({ type: "recipe.add", ...recipe })).created;
  const recipes = {
    tonic: await add({ ...RARE, name: "Tonic", effect: "Heals.", special: [{ name: "Moss", priceCp: 500 }] }),
    venom: await add({
      ...RARE,
      name: "Venom",
      dc: 28,
      level: 7,
      exotic: 5,
      effect: "Kills.",
      special: [{ name: "Fang" }],
    }),
    salve: await add({ name: "Salve", priceCp: 3000, level: 1, dc: 20 }),
  };
  const calendars: string[] = [];
  async function readCalendar(): Promise<void> {
    const { table } = await player.read("/calendar");
    calendars.push(await (await exports.default.fetch(`http://athanor.test${table}`)).text());
  }
  async function end(...faces: number[]): Promise<void> {
    // A calendar has times only while the clock runs.
    await lab.referee.send({ type: "clock.run", rate: 1 });
    await readCalendar();
    await lab.referee.send({ type: "clock.pause" });
    await lab.referee.send(advance(3 * DAY));
    for (const face of faces) {
      const [request] = Object.keys((await lab.referee.read("/state")).secret.requests);
      await lab.referee.send({ type: "roll.enter", request, faces: [face] });
    }
    expect((await player.read("/state")).open.activities).toEqual({});
    await readCalendar();
    await post.drain();
  }
  // A push is encrypted afresh each time, so only its length can be compared.
  const sentTo = (url: string) =>
    post.receiver.at(url).map(({ text, init }) => text || `${(init.body as Uint8Array).byteLength} bytes`);
  return { lab, player, character, recipes, end, calendars, sentTo };
}

/** Each id is replaced by its order of appearance. */
function anonymous(output: unknown): string {
  const ids = new Map<string, number>();
  return JSON.stringify(output, null, 1)
    .replaceAll("\\r\\n ", "")
    .replace(/[0-9a-f]{20,}/g, (id) => `#${ids.get(id) ?? ids.set(id, ids.size).size - 1}`);
}

/** All that the player can read, try or be sent. */
async function seenIn({ player, character, calendars, sentTo }: World): Promise<string> {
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
  const messages = [...Object.values(TABLES_CHANNELS), PUSH].map((url) =>
    sentTo(url === NTFY ? new URL(url).origin : url),
  );
  expect(messages.filter(({ length }) => length === 0)).toEqual([]);
  expect(calendars.join()).toContain("SUMMARY:Done: ");
  return anonymous([await player.log(), open, answers, messages, calendars]);
}

async function expectAlike(
  play: (world: World, lying: boolean) => Promise<void>,
  truths: [string, string],
): Promise<void> {
  const [seen, toReferee]: [string[], string[]] = [[], []];
  const start = Date.now();
  for (const [index, truth] of truths.entries()) {
    // Both are played at the same wall time, so that every date must match too.
    vi.setSystemTime(start);
    const each = await world();
    await play(each, index === 1);
    seen.push(await seenIn(each));
    toReferee.push(anonymous(each.sentTo(REFEREES_CHANNEL)));
    expect(JSON.stringify(await each.lab.referee.log())).toContain(truth);
  }
  expect(seen[1]).toBe(seen[0]);
  // So there was something in the news to give away.
  expect(toReferee[1]).not.toBe(toReferee[0]);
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

describe("by the API, the channels or the calendar, the player can't tell", () => {
  test("a true identification from a false one", () =>
    expectAlike(
      async (each, lying) => void (await identified(each, lying)),
      ["The answer is true.", "The answer is false."],
    ));

  test.each([
    ["cursed", 85],
    ["dangerous", 90],
    ["different", 97],
  ])("a sound batch from a %s one, even once a dose is used", (kind, face) =>
    expectAlike(
      async ({ player, character, recipes, end }, lying) => {
        await player.send({ type: "oldworld.craft", character, recipe: recipes.salve, quantity: 2, roll: true });
        await (lying ? end(1, 1, face) : end(20));
        const [lot] = Object.keys((await player.read("/state")).open.lots);
        await player.send({ type: "lot.use", lot });
        await end();
      },
      ['"flaw":null', `"kind":"${kind}"`],
    ),
  );

  test("a sound analysis from a mistaken one", () =>
    expectAlike(
      async (each, lying) => {
        const { player, character, end } = each;
        const lot = await identified(each, lying);
        const { created: study } = await player.send({ type: "oldworld.deformulate", character, lot });
        await player.send({ type: "oldworld.analyse", character, study, lot });
        await (lying ? end(1, 1) : end(20));
      },
      ["0 gave a false finding", "1 gave a false finding"],
    ));
});
