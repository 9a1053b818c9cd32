// Large changes, large states and long logs.
import { abortAllDurableObjects } from "cloudflare:test";
import { describe, expect, test } from "vitest";
import { DAILY_BYTES } from "../../api/lab/daily-budget.ts";
import { SNAPSHOT_EVERY } from "../../api/lab/snapshot.ts";
import { PAGE_BYTES } from "../../api/store/commits.ts";
import { RULEBOOKS } from "../../core/rulebooks/index.ts";
import { COMMIT_BYTES } from "../../core/stored/splitting.ts";
import { countRowsRead, holdWallClock, inStorage, lengthenLog, rowsOf } from "./support/backstage.ts";
import { type Caller, expectProblem, idsOf, type Lab, makeLab, openSocket } from "./support/client.ts";
import { advance, ROLL } from "./support/commands.ts";
import { atNextWrite, watchLog } from "./support/faults.ts";
import { exportOf, importedLab, importFile, rewritten } from "./support/files.ts";

const SLOW = { timeout: 60_000 };
const makeOldWorld = () => makeLab({ rulebook: "oldworld", starterBook: false });
const recipesOf = async ({ referee }: Lab) => {
  const { open, secret } = await referee.read("/state");
  return [open.recipes, secret.recipes];
};

/** Rare pages, whose ingredients the table doesn't see. */
function book(pages: number, note: string, ingredient = "Soot"): string {
  const rows = Array.from({ length: pages }, (_, n) => `Brew ${n},50 gp,1,15,rare,${ingredient},${note}`);
  return ["Name,Price,Level,DC,Rarity,Special ingredients,Note", ...rows].join("\n");
}

const upload = ({ referee }: Lab, body: string, key = "upload") =>
  referee.request("POST", "/recipes", { body, headers: { "Idempotency-Key": key } });

describe("a large import of recipes", () => {
  test.each([
    ["2,000 notes of 300 letters", book(2000, "x".repeat(300))],
    ["backslashes", book(300, "\\".repeat(1000))],
    ["apostrophes, which SQL doubles", book(300, "x'".repeat(500))],
  ])("with %s makes rows that a backup can restore, and a lab that can be moved", SLOW, async (_what, file) => {
    const lab = await makeOldWorld();
    expect((await upload(lab, file)).status).toBe(200);
    const asSql = (row: object) => Object.values(row).join("','").replaceAll("'", "''");
    const sizes = (await rowsOf(lab)).commits.map((row) => new Blob([asSql(row)]).size);
    expect(sizes.length).toBeGreaterThan(5);
    expect(Math.max(...sizes)).toBeLessThan(95_000);
    expect(await recipesOf(await importedLab(await exportOf(lab.referee)))).toEqual(await recipesOf(lab));
  });

  test("is stored all or none, and a retry is given every part", async () => {
    watchLog();
    const lab = await makeOldWorld();
    const file = book(300, "x".repeat(500));
    atNextWrite(() => Promise.reject(new Error("D1_ERROR: overloaded")));
    expect((await upload(lab, file)).status).toBe(503);
    expect((await rowsOf(lab)).commits).toHaveLength(1);
    const { body } = await upload(lab, file);
    await lab.referee.send(ROLL);
    expect(body.commits.length).toBeGreaterThan(2);
    expect((await upload(lab, file)).body).toEqual(body);
  });

  test("is undone as one, whichever part is named, and is kept whole by naming its last", async () => {
    const lab = await makeOldWorld();
    const { commits } = (await upload(lab, book(300, "x".repeat(500)))).body;
    const whole = await recipesOf(lab);
    await lab.referee.send(ROLL);
    await lab.referee.send({ type: "rewind", to: commits.at(-1).id });
    expect(await recipesOf(lab)).toEqual(whole);
    await lab.referee.send({ type: "rewind", to: commits[1].id });
    expect(await recipesOf(lab)).toEqual([{}, {}]);
  });

  test("is cut at the same places for the table, however long its secrets are", async () => {
    const cutsFor = async (ingredient: string) => {
      const lab = await makeOldWorld();
      await upload(lab, book(400, "x".repeat(500), ingredient));
      return (await lab.spectator.log()).slice(1).map(({ id, events }) => [id.slice(20), events.length]);
    };
    const cuts = await cutsFor("Soot");
    expect(cuts.length).toBeGreaterThan(2);
    expect(await cutsFor("Soot".repeat(20))).toEqual(cuts);
  });
});

test("one event that no row can hold is refused, and nothing is stored", async () => {
  const lab = await makeLab();
  const command = { type: "secret.reveal", reason: "a test", lines: Array(60).fill("'".repeat(1000)) };
  expectProblem(await lab.referee.attempt(command), 413, "too-large");
  expect((await rowsOf(lab)).commits).toHaveLength(1);
});

/** A new lab's export, with a commit added for each list of events. */
async function fileWith(...commits: object[][]): Promise<string> {
  return rewritten(await exportOf((await makeLab()).referee), ([founding]) => [
    founding,
    ...commits.map((events, n) => ({ ...founding, at: "2026-01-01T00:00:00.000Z", id: `made-${n}`, events })),
  ]);
}

const told = (text: string) => ({ type: "secret.revealed", audience: "table", lines: [text], overridden: "a test" });
const kept = (name: string) => ({ type: "recipe.struck", audience: "referee", recipe: "none", name });

describe("an export from release 1", () => {
  test.each([
    ["over 2 MB", "x".repeat(2_150_000)],
    ["of backslashes", "\\".repeat(600_000)],
  ])("imports a line %s, and gives it back the same", SLOW, async (_what, text) => {
    const file = await fileWith([told(text)]);
    const again = await exportOf((await importedLab(file)).referee);
    expect(again.split("\n")[2] === file.split("\n")[2]).toBe(true);
  });

  test("is told if the database can't hold a line", async () => {
    const answer = await importFile(await fileWith([told("é".repeat(1_200_000))]));
    expectProblem(answer, 413, "too-large");
    expect(answer.body.detail).toContain("line that is longer");
  });
});

describe("a log of large commits", () => {
  const LARGE = 80_000;

  test("is read in pages that are bounded in bytes", SLOW, async () => {
    const lab = await importedLab(await fileWith(...Array(150).fill([told("x".repeat(LARGE))])));
    const page = await lab.spectator.read("/commits?limit=2500");
    expect(page.more).toBe(true);
    expect(JSON.stringify(page).length).toBeLessThan(PAGE_BYTES + 2 * LARGE);
    const log = await lab.spectator.log();
    expect(idsOf(log)).toEqual(idsOf((await rowsOf(lab)).commits));

    const { socket, frames, closed } = await openSocket(lab.id);
    socket.send(JSON.stringify({ key: lab.spectator.key }));
    expect(await closed).toEqual({ code: 1013, reason: "resume" });
    expect(Math.max(...frames.map((frame) => JSON.stringify(frame).length))).toBeLessThan(1_000_000);
    const first = frames.flatMap(({ commits }) => commits);
    const rest = (await lab.spectator.listen(first.at(-1)!.id)).frames.flatMap(({ commits }) => commits);
    expect(idsOf([...first, ...rest])).toEqual(idsOf(log));
  });

  test("has the same pages for the table, however long its secrets are", SLOW, async () => {
    const firstPage = async (secret: string) => {
      const events = [told("x".repeat(LARGE / 2)), kept(secret)];
      const forge = await exportOf((await makeLab({ rulebook: "forge", starterBook: false })).referee);
      const file = rewritten(forge, ([founding]) => [
        founding,
        ...Array.from({ length: 60 }, (_, n) => ({ ...founding, id: `made-${n}`, events })),
      ]);
      const { commits, more } = await (await importedLab(file)).spectator.read("/commits");
      return [commits.length, more];
    };
    expect(await firstPage("x".repeat(LARGE / 2))).toEqual(await firstPage("x"));
  });
});

describe("snapshots", () => {
  const undoLast = async (referee: Caller) => {
    const [last] = (await referee.send(ROLL)).commits;
    await referee.send(advance(1));
    return countRowsRead(() => referee.send({ type: "rewind", to: last.id }));
  };

  test("spare an undo the rest of the log, wherever the last one was taken", SLOW, async () => {
    const lab = await makeLab();
    await lengthenLog(lab, 3000);
    await lab.referee.read("/state");
    const read = [await countRowsRead(() => lab.referee.send({ type: "rewind", to: "advance-2999" }))];
    for (let count = 0; count < 2 * SNAPSHOT_EVERY; count++) read.push(await undoLast(lab.referee));
    expect(Math.max(...read)).toBeLessThan(200);
    expect(await countRowsRead(() => lab.referee.send({ type: "rewind", to: "advance-2900" }))).toBeLessThan(2000);
    await abortAllDurableObjects();
    expect((await lab.referee.read("/state")).open.clock.gameTime).toBe(2900);
    expect((await inStorage(lab, (storage) => storage.list({ prefix: "snapshot/" }))).size).toBeLessThan(8);
  });

  test("hold a state of more than 2 MB", SLOW, async () => {
    const lab = await makeOldWorld();
    await upload(lab, book(1500, "x".repeat(1000)));
    const warm = await recipesOf(lab);
    expect(JSON.stringify(warm).length).toBeGreaterThan(3_000_000);
    await abortAllDurableObjects();
    expect(await countRowsRead(() => lab.referee.send(ROLL))).toBeLessThan(SNAPSHOT_EVERY);
    expect(await recipesOf(lab)).toEqual(warm);
  });

  test("leave the book unread until it is wanted, and are passed over once it is found missing", SLOW, async () => {
    watchLog();
    const lab = await makeOldWorld();
    await upload(lab, book(100, "x".repeat(1000)));
    for (let count = 0; count < SNAPSHOT_EVERY; count++) await lab.referee.send(ROLL);
    const warm = await recipesOf(lab);
    await inStorage(lab, async (storage) => {
      const keys = [...(await storage.list({ prefix: "snapshot/" })).keys()];
      expect(await storage.delete(keys.filter((key) => !key.endsWith("/0/0")))).toBe(2);
    });
    await abortAllDurableObjects();
    await lab.referee.send(ROLL);
    expect((await lab.referee.request("GET", "/state")).status).toBe(503);
    expect(await recipesOf(lab)).toEqual(warm);
  });

  test("keep a change to a part that was read late", SLOW, async () => {
    const lab = await makeOldWorld();
    await upload(lab, book(100, "x".repeat(1000)));
    for (let count = 0; count < SNAPSHOT_EVERY; count++) await lab.referee.send(ROLL);
    const [first] = Object.keys((await recipesOf(lab))[0]);
    await abortAllDurableObjects();
    await lab.referee.send({ type: "recipe.strike", recipe: first });
    for (let count = 0; count < SNAPSHOT_EVERY; count++) await lab.referee.send(ROLL);
    await abortAllDurableObjects();
    const [open] = await recipesOf(lab);
    expect([Object.keys(open).length, first! in open]).toEqual([99, false]);
  });
});

describe("a day's budget of bytes", () => {
  const sheet = (letter: string) => ({ spells: Array(200).fill(letter.repeat(80)) });

  test("stops one player until midnight, cold or warm, and nobody else", SLOW, async () => {
    const pass = holdWallClock();
    const lab = await makeOldWorld();
    const [player, other] = [await lab.join(), await lab.join("Bo")];
    const { created: character } = await player.send({
      type: "character.add",
      name: "Maria",
      sheet: { ranks: 5, bonus: 5 },
    });
    const edit = (count: number) =>
      player.attempt({ type: "character.edit", character, sheet: sheet("龍鳳"[count % 2]!) });
    let edits = 0;
    while ((await edit(edits)).status === 200) edits++;
    expect(edits).toBe(Math.ceil(DAILY_BYTES.player / 48_860));
    await abortAllDurableObjects();
    expectProblem(await player.attempt(ROLL), 429, "daily-budget");
    await other.send(ROLL);
    await lab.referee.send(ROLL);
    pass(24 * 60 * 60 * 1000);
    await player.send(ROLL);
  });
});

test.each(RULEBOOKS)("a new $id lab, with its starter book, is one row that a backup can restore", async ({ id }) => {
  const { commits } = await rowsOf(await makeLab({ rulebook: id }));
  expect(new Blob([commits[0].events.replaceAll("'", "''")]).size).toBeLessThan(COMMIT_BYTES);
});
