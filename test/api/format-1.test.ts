import { env } from "cloudflare:workers";
import { beforeAll, describe, expect, test } from "vitest";
import { project } from "../../core/state/commit.ts";
import { YEAR } from "../../core/text/time.ts";
import { stateToday } from "../support/format-1.ts";
import { Caller, eventsOf, request } from "./support/client.ts";
import { advance, ROLL } from "./support/commands.ts";
import { fixture, playedLab } from "./support/fixtures.ts";

// Before any request, so that the Worker meets this database as it would after an upgrade.
beforeAll(async () => {
  const statements = fixture("database.sql").split(/(?<=;)\n(?=CREATE|INSERT)/);
  await env.DB.batch(statements.map((sql) => env.DB.prepare(sql)));
});

describe.each(Object.entries<any>(JSON.parse(fixture("labs.json"))))("format 1's %s lab", (rulebook, { id, keys }) => {
  const lines = fixture(`${rulebook}.jsonl`).trim().split("\n");
  const log = lines.slice(1, -1).map((line) => JSON.parse(line));
  const state = stateToday(JSON.parse(fixture(`${rulebook}.state.json`)));

  async function expectToPlayOn(referee: Caller): Promise<void> {
    // A challenge stands still until someone chooses.
    const work = Object.keys(state.open.activities);
    const command = rulebook === "challenge" ? ROLL : advance(100 * YEAR);
    const { commits } = await referee.send(command);
    expect(work).not.toEqual([]);
    expect(eventsOf(commits, "roll")).not.toEqual([]);
  }

  test("imports whole from its export, and plays on", async () => {
    const { referee } = await playedLab(rulebook);
    expect((await referee.log()).slice(0, log.length)).toEqual(log);
    // An import starts its clock afresh, and has seeds of its own.
    const clock = { ...state.open.clock, since: expect.any(Number), revision: expect.any(Number) };
    const seedHashes = { open: expect.any(String), secret: expect.any(String) };
    expect(await referee.read("/state")).toEqual({ ...state, open: { ...state.open, clock, seedHashes } });
    await expectToPlayOn(referee);
  });

  test("opens whole from the database, by all of its links, and plays on", async () => {
    const [referee, player] = [new Caller(id, keys.referee), new Caller(id, keys.player)];
    expect(await referee.log()).toEqual(log);
    expect(await referee.read("/state")).toEqual(state);
    expect(await new Caller(id, keys.spectator).log()).toEqual(project(log, "table"));
    expect((await new Caller(id, keys.invite).read("/me")).role).toBe("invite");
    expect((await request("GET", `/labs/${id}/calendar/${keys.calendar}.ics`)).body).toContain("BEGIN:VCALENDAR");
    expect((await referee.read("/channels")).channels.map(({ kind }: any) => kind)).toEqual(["webhook"]);
    expect((await player.attempt(ROLL, "last")).body.commits).toEqual([log.at(-1)]);
    await expectToPlayOn(referee);
  });
});
