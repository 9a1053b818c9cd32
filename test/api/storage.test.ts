import { abortAllDurableObjects } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { SNAPSHOT_EVERY, Snapshots } from "../../api/lab/snapshot.ts";
import { PAGE_ROWS } from "../../api/store/commits.ts";
import { migrate } from "../../api/store/migrate.ts";
import { blankState, fold } from "../../core/engine/fold.ts";
import { opera } from "../../core/rulebooks/opera/index.ts";
import { decodeAll } from "../../core/stored/decode.ts";
import { WEEK } from "../../core/text/time.ts";
import { alarmOf, countQueries, holdWallClock, inStorage, lengthenLog, rowsOf } from "./support/backstage.ts";
import { expectProblem, type Lab, makeLab } from "./support/client.ts";
import { addCharacter, advance, experiment, ROLL } from "./support/commands.ts";

/** Long enough to have a snapshot, which is at its last row. */
async function snapshotLab(): Promise<Lab> {
  const lab = await makeLab();
  await lengthenLog(lab, SNAPSHOT_EVERY);
  await lab.referee.read("/state");
  return lab;
}

const replayOf = async ({ referee }: Lab) => fold(opera, blankState(opera), decodeAll(opera, await referee.log()));

async function coldState({ referee }: Lab): Promise<any> {
  await abortAllDurableObjects();
  return referee.read("/state");
}

describe("a cold object", () => {
  /** Makes it plain whether the snapshot was used. */
  const renameInSnapshot = (lab: Lab) =>
    inStorage(lab, async (storage) => {
      const snapshots = await Snapshots.open(storage);
      const [place, snapshot] = [snapshots.newest!, snapshots.readNewest()!];
      snapshot.state.open.name = "From the snapshot";
      await snapshots.keep(() => false);
      await snapshots.save(place, snapshot);
    });

  const alterIndex = (lab: Lab, changes: object) =>
    inStorage(lab, async (storage) =>
      storage.put(
        "snapshot",
        (await storage.get<object[]>("snapshot"))!.map((entry) => ({ ...entry, ...changes })),
      ),
    );

  test("gives the state that the warm one had, and that a replay gives", async () => {
    const lab = await makeLab();
    await lab.referee.send(experiment(await addCharacter(lab.referee)));
    await lab.referee.send(advance(WEEK));
    for (let count = 0; count < SNAPSHOT_EVERY; count++) await addCharacter(lab.referee);
    const warm = await lab.referee.read("/state");
    expect(await inStorage(lab, async (storage) => (await Snapshots.open(storage)).newest?.row)).toBe(SNAPSHOT_EVERY);
    expect(await coldState(lab)).toEqual(warm);
    expect(await replayOf(lab)).toEqual(warm);
  });

  test("starts from its snapshot, and reads the rest in one D1 call", async () => {
    const lab = await snapshotLab();
    await renameInSnapshot(lab);
    await lab.referee.send({ type: "lab.edit", squares: 70 });
    const { queries, result } = await countQueries(() => coldState(lab));
    expect(result.open).toMatchObject({ name: "From the snapshot", lab: { squares: 70 } });
    expect(queries).toBe(1);
  });

  test.each<[string, (lab: Lab) => Promise<unknown>]>([
    ["from other code", (lab) => alterIndex(lab, { version: "older" })],
    ["release 1's", (lab) => inStorage(lab, (storage) => storage.put("snapshot", { version: "older", json: "{}" }))],
    ["damaged", (lab) => inStorage(lab, (storage) => storage.put("snapshot/21/0/0", "{"))],
    ["missing a chunk", (lab) => inStorage(lab, (storage) => storage.delete("snapshot/21/0/0"))],
    ["of another log", (lab) => alterIndex(lab, { commit: "another" })],
    ["ahead of the log", (lab) => alterIndex(lab, { row: 10 * SNAPSHOT_EVERY })],
  ])("passes over a snapshot that is %s", async (_what, spoil) => {
    const lab = await snapshotLab();
    await renameInSnapshot(lab);
    await spoil(lab);
    expect(await coldState(lab)).toEqual(await replayOf(lab));
  });

  test("with no snapshot replays a log of more than a page", async () => {
    const lab = await makeLab();
    await lengthenLog(lab, PAGE_ROWS + 10);
    expect((await coldState(lab)).open.clock.gameTime).toBe(PAGE_ROWS + 10);
  });

  test("never dates a commit before the last, though the machine's clock has gone back", async () => {
    const pass = holdWallClock();
    const lab = await snapshotLab();
    const last = (await lab.referee.log()).at(-1)!;
    await abortAllDurableObjects();
    pass(-60_000);
    expect((await lab.referee.send(ROLL)).commits[0].at).toBe(last.at);
  });
});

describe("D1", () => {
  const copy = `INTO commits (lab, row, id, at, game_time, by, events, for_table)
    SELECT lab, ROW, ID, at, game_time, by, '[]', for_table FROM commits`;

  test.each([
    ["updated", "UPDATE commits SET events = '[]'", "never changes"],
    ["deleted", "DELETE FROM commits", "only with its lab"],
    ["replaced by its row", `INSERT OR REPLACE ${copy.replace("ID", "'other'")}`, "already stored"],
    ["replaced by its id", `INSERT OR REPLACE ${copy.replace("ROW", "2")}`, "already stored"],
  ])("lets no commit be %s", async (_how, sql, words) => {
    const lab = await makeLab();
    const before = await rowsOf(lab);
    await expect(env.DB.prepare(`${sql} WHERE lab = ?`).bind(lab.id).run()).rejects.toThrow(words);
    expect(await rowsOf(lab)).toEqual(before);
  });

  test("holds no seat's key", async () => {
    const lab = await makeLab();
    const player = await lab.join();
    expect(JSON.stringify(await rowsOf(lab))).not.toMatch(new RegExp(`${player.key}|${lab.referee.key}`));
  });
});

describe("deleting a lab", () => {
  const remainsOf = async (lab: Lab) => ({
    ...(await rowsOf(lab)),
    storage: [...(await inStorage(lab, (storage) => storage.list())).keys()],
    alarms: [await alarmOf(lab)].filter(Boolean),
  });

  test("leaves no rows, storage, alarm or socket, and no key that works", async () => {
    const lab = await snapshotLab();
    await lab.referee.send(experiment(await addCharacter(lab.referee)));
    await lab.referee.send({ type: "clock.run", rate: 1 });
    const { closed } = await lab.spectator.listen();
    expect(Object.values(await remainsOf(lab))).not.toContainEqual([]);
    expect(await lab.referee.request("DELETE", "")).toMatchObject({ status: 204, body: undefined });
    expect(await closed).toEqual({ code: 4401, reason: "unknown-key" });
    expectProblem(await lab.referee.attempt(ROLL), 401, "unknown-key");
    expect(await remainsOf(lab)).toEqual({ labs: [], keys: [], commits: [], storage: [], alarms: [] });
  });

  test("leaves other labs be", async () => {
    const [doomed, other] = [await makeLab(), await makeLab()];
    const before = await rowsOf(other);
    expect((await doomed.referee.request("DELETE", "")).status).toBe(204);
    expect(await rowsOf(other)).toEqual(before);
  });
});

describe("migrations", () => {
  const schema = async () => (await env.DB.prepare("SELECT name, sql FROM sqlite_master ORDER BY name").all()).results;

  test("that race on an empty database all succeed, and each is applied once", async () => {
    await migrate(env.DB);
    const expected = await schema();
    const ours = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB '_cf_*'";
    const tables = await env.DB.prepare(ours).raw();
    await env.DB.batch(tables.map(([name]) => env.DB.prepare(`DROP TABLE ${name}`)));
    await Promise.all(Array.from({ length: 5 }, () => migrate(env.DB)));
    expect(await schema()).toEqual(expected);
    const files = Object.keys(import.meta.glob("../../migrations/*.sql")).map((path) => [path.split("/").at(-1)]);
    expect(await env.DB.prepare("SELECT name FROM migrations ORDER BY name").raw()).toEqual(files);
  });

  test("that are all applied cost one D1 call", async () => {
    await migrate(env.DB);
    expect((await countQueries(() => migrate(env.DB))).queries).toBe(1);
  });
});
