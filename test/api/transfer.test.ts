import { env } from "cloudflare:workers";
import { beforeEach, describe, expect, test } from "vitest";
import { openDatabase } from "../../api/store/database.ts";
import { spendImportBudget } from "../../api/store/imports.ts";
import { DAY, WEEK } from "../../core/text/time.ts";
import { countQueries, holdWallClock, rowsOf } from "./support/backstage.ts";
import { Caller, eventsOf, expectProblem, makeLab } from "./support/client.ts";
import { addCharacter, advance, experiment, ROLL, SECRET_ROLL } from "./support/commands.ts";
import { countRows, exportOf, importedLab, importFile, rewritten } from "./support/files.ts";
import { makePost, WEBHOOK } from "./support/receiver.ts";

const spend = async (commits: number) =>
  spendImportBudget(await openDatabase(env.DB), new Date().toISOString().slice(0, 10), commits);

beforeEach(async () => {
  await spend(-(await spend(0)));
});

const imported = async (file: string) => (await importedLab(file)).referee;

test("an export holds no key, channel or unrevealed seed", async () => {
  const { lab, player, add, finish } = await makePost();
  await add({ kind: "webhook", url: WEBHOOK });
  await finish("Maria");
  const { labs, keys } = await rowsOf(lab);
  const kept = keys.flatMap(({ hash, plain }) => (plain ? [hash, plain] : [hash]));
  for (const format of ["jsonl", "csv", "md"]) {
    const file = await exportOf(lab.referee, format);
    expect(file).toContain("Maria");
    for (const secret of [lab.referee.key, player.key, ...kept, labs[0].open_seed, labs[0].secret_seed, WEBHOOK])
      expect(file).not.toContain(secret);
  }
});

test.each(["jsonl", "csv", "md"])(
  "a referee can have the table's %s, and nobody else the referee's",
  async (format) => {
    holdWallClock();
    const { referee, spectator } = await makeLab();
    await referee.send(experiment(await addCharacter(referee)));
    await referee.send(advance(WEEK));
    const [tables, own] = [await exportOf(spectator, format), await exportOf(referee, format)];
    expect(await referee.read(`/export?format=${format}&audience=table`)).toBe(tables);
    expect([own, tables].map((file) => /It will end on|activity\.timed/.test(file))).toEqual([true, false]);
    expectProblem(await spectator.request("GET", `/export?format=${format}&audience=referee`), 400, "malformed");
  },
);

test("an import has the same state and running work, with new keys and seeds and a paused clock", async () => {
  const pass = holdWallClock();
  const lab = await makeLab({ settings: { longestUnit: "day" } });
  const player = await lab.join("Æsa 🜍");
  await player.send(experiment(await addCharacter(player)));
  const { commits } = await lab.referee.send(advance(WEEK));
  await addCharacter(player, "Undone");
  await lab.referee.send({ type: "rewind", to: commits.at(-1)!.id });
  await lab.referee.send({ type: "clock.run", rate: 1 });
  pass(5000);
  const [before, file] = [await lab.referee.read("/state"), await exportOf(lab.referee)];
  const log = await lab.referee.log();
  pass(60_000);
  const copy = await imported(file);
  const { open, secret } = await copy.read("/state");
  expect({ open: { ...open, clock: before.open.clock, seedHashes: before.open.seedHashes }, secret }).toEqual(before);
  expect(open.clock).toMatchObject({ rate: 0, gameTime: WEEK + 5 });
  expect(open.seedHashes.open).not.toBe(before.open.seedHashes.open);
  expect((await copy.log()).slice(0, -2)).toEqual(log);
  for (const { key } of [lab.referee, player, lab.spectator])
    expectProblem(await new Caller(copy.lab, key).request("GET", "/me"), 401, "unknown-key");
  expect(eventsOf((await copy.send(advance(21 * DAY))).commits, "activity.finished")).toHaveLength(1);
});

describe("a file is refused with its cause, and leaves no rows", () => {
  async function sample() {
    const lab = await makeLab();
    await lab.referee.send(experiment(await addCharacter(lab.referee)));
    for (const command of [ROLL, SECRET_ROLL]) await lab.referee.send(command);
    return { lab, file: await exportOf(lab.referee) };
  }

  async function expectRefusal(file: string, status: number, code: string, cause: RegExp) {
    const before = await countRows();
    const answer = await importFile(file);
    expectProblem(answer, status, code);
    expect(answer.body.detail).toMatch(cause);
    expect(await countRows()).toEqual(before);
  }

  const withoutEnd = (file: string) => file.replace(/.*\n$/, "");
  const longer = (file: string, count: number) =>
    rewritten(file, (commits) => [
      ...commits,
      ...Array.from({ length: count }, (_, index) => ({ ...commits.at(-1), id: `copy-${index}` })),
    ]);

  test.each<[string, (file: string) => string, RegExp]>([
    ["empty", () => "", /not an Athanor export/],
    ["cut between lines", withoutEnd, /cut short/],
    ["cut within a line", (file) => withoutEnd(file).slice(0, -20), /cut short/],
    ["cut after some of it is stored", (file) => withoutEnd(longer(file, 6000)), /cut short/],
    ["changed", (file) => file.replace("Maria", "Marie"), /checksum/],
    ["newer", (file) => file.replace('"format":1', '"format":2'), /format 2.*Upgrade/],
    ["with an unknown event", (file) => file.replace('"roll"', '"omen"'), /no event called “omen”/],
    ["with a commit twice", (file) => rewritten(file, (commits) => [...commits, commits.at(-1)]), /twice/],
    ["with work for nobody", (file) => rewritten(file, (commits) => commits.toSpliced(1, 1)), /don't add up/],
  ])("%s", async (_, spoil, cause) => {
    await expectRefusal(spoil((await sample()).file), 400, "bad-export", cause);
  });

  test("the table's", async () => {
    await expectRefusal(await exportOf((await sample()).lab.spectator), 400, "bad-export", /table's export/);
  });

  test("oversized", async () => {
    const file = rewritten((await sample()).file, (commits) => commits, { commits: 10_001 });
    await expectRefusal(file, 413, "too-large", /10,001 commits.*10,000/);
    await expectRefusal("x".repeat(2_400_000), 413, "too-large", /line that is longer/);
  });

  test("over the day's budget, which it then doesn't spend", async () => {
    const { file } = await sample();
    const spent = await spend(Number(env.IMPORT_DAILY_COMMITS) - 1);
    await expectRefusal(file, 429, "import-budget", /today/);
    expect(await spend(0)).toBe(spent);
  });
});

test("10,000 long commits go in and come out in under 50 queries each", { timeout: 120_000 }, async () => {
  const { referee } = await makeLab();
  const [roll] = (await referee.send(ROLL)).commits;
  // Near the most bytes that a file of this many commits may have.
  const events = Array(12).fill(roll.events[0]);
  const file = rewritten(await exportOf(referee), ([founding]) => [
    founding,
    ...Array.from({ length: 9999 }, (_, index) => ({ ...roll, id: `roll-${index}`, events })),
  ]);
  const going = await countQueries(() => imported(file));
  const coming = await countQueries(() => exportOf(going.result));
  expect(going.queries).toBeLessThan(50);
  expect(coming.queries).toBeLessThan(50);
  expect(coming.result.split("\n").slice(1, 10_001).join() === file.split("\n").slice(1, 10_001).join()).toBe(true);
});
