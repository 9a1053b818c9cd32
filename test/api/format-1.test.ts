import { env } from "cloudflare:workers";
import { beforeAll, describe, expect, test } from "vitest";
import { project } from "../../core/state/commit.ts";
import { YEAR } from "../../core/text/time.ts";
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
  // A later release may add to the state, so it is matched and not equalled.
  const state = JSON.parse(fixture(`${rulebook}.state.json`));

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
    const { clock, seedHashes: _new, ...open } = state.open;
    expect(await referee.read("/state")).toMatchObject({
      open: { ...open, clock: { gameTime: clock.gameTime } },
      secret: state.secret,
    });
    await expectToPlayOn(referee);
  });

  test("opens whole from the database, by all of its links, and plays on", async () => {
    const [referee, player] = [new Caller(id, keys.referee), new Caller(id, keys.player)];
    expect(await referee.log()).toEqual(log);
    expect(await referee.read("/state")).toMatchObject(state);
    expect(await new Caller(id, keys.spectator).log()).toEqual(project(log, "table"));
    expect((await new Caller(id, keys.invite).read("/me")).role).toBe("invite");
    expect((await request("GET", `/labs/${id}/calendar/${keys.calendar}.ics`)).body).toContain("BEGIN:VCALENDAR");
    expect((await referee.read("/channels")).channels).toMatchObject([{ kind: "webhook" }]);
    expect((await player.attempt(ROLL, "last")).body.commits).toEqual([log.at(-1)]);
    await expectToPlayOn(referee);
  });
});
