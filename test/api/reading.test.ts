import { abortAllDurableObjects } from "cloudflare:test";
import { beforeAll, describe, expect, test } from "vitest";
import { PAGE_ROWS } from "../../api/store/commits.ts";
import { blankState, fold } from "../../core/engine/fold.ts";
import { opera } from "../../core/rulebooks/opera/index.ts";
import { decodeAll } from "../../core/stored/decode.ts";
import { WEEK } from "../../core/text/time.ts";
import { lengthenLog, rowsOf } from "./support/backstage.ts";
import {
  type Caller,
  eventsOf,
  expectProblem,
  idsOf,
  type Lab,
  makeLab,
  openSocket,
  type Told,
} from "./support/client.ts";
import { addCharacter, advance, experiment, ROLL, SECRET_ROLL } from "./support/commands.ts";

async function commitOf(caller: Caller, command: object): Promise<Told> {
  return (await caller.send(command)).commits[0];
}

describe("pages", () => {
  test("follow one another by cursor, oldest first, and only the last has no more", async () => {
    const { referee } = await makeLab();
    const log = await referee.log();
    for (let count = 0; count < 3; count++) log.push(await commitOf(referee, ROLL));
    expect(await referee.read("/commits?limit=2")).toEqual({ commits: log.slice(0, 2), more: true });
    expect(await referee.read(`/commits?limit=2&after=${log[1]!.id}`)).toEqual({ commits: log.slice(2), more: false });
    expect(await referee.read(`/commits?after=${log[3]!.id}`)).toEqual({ commits: [], more: false });
  });

  test("hold 1,000 commits unless asked, and never more than a page of rows", async () => {
    const lab = await makeLab();
    await lengthenLog(lab, PAGE_ROWS);
    const [usual, most] = [await lab.referee.read("/commits"), await lab.referee.read("/commits?limit=99999")];
    expect([usual.commits.length, usual.more]).toEqual([1000, true]);
    expect([most.commits.length, most.more]).toEqual([PAGE_ROWS, true]);
  });

  test("take no cursor from another lab", async () => {
    const [here, there] = [await makeLab(), await makeLab()];
    const { id } = await commitOf(there.referee, ROLL);
    expectProblem(await here.referee.request("GET", `/commits?after=${id}`), 400, "unknown-cursor");
  });
});

describe("a socket", () => {
  test("sends the backlog, then each new commit", async () => {
    const lab = await makeLab();
    const player = await lab.join();
    const backlog = await player.log();
    const listener = await player.listen();
    const [first, second] = [await commitOf(player, ROLL), await commitOf(lab.referee, ROLL)];
    await listener.through(second);
    expect(listener.frames).toEqual([backlog, [first], [second]].map((commits) => ({ commits, more: false })));
  });

  test("resumes after its cursor, and says so when nothing was missed", async () => {
    const { referee } = await makeLab();
    const [seen, missed] = [await commitOf(referee, ROLL), await commitOf(referee, ROLL)];
    expect((await referee.listen(seen.id)).frames).toEqual([{ commits: [missed], more: false }]);
    expect((await referee.listen(missed.id)).frames).toEqual([{ commits: [], more: false }]);
  });

  test("that opens amid commands misses none and repeats none", async () => {
    const { referee } = await makeLab();
    const rolls = () => Promise.all(Array.from({ length: 10 }, () => referee.send(ROLL)));
    const [, listener] = await Promise.all([rolls().then(rolls), referee.listen()]);
    const log = await referee.log();
    expect(await listener.through(log.at(-1)!)).toEqual(log);
  });

  test("sends a long backlog in frames, of which only the last has no more", async () => {
    const lab = await makeLab();
    await lengthenLog(lab, PAGE_ROWS + 10);
    const { frames } = await lab.spectator.listen();
    expect(frames.length).toBeGreaterThan(2);
    expect(frames.findIndex(({ more }) => !more)).toBe(frames.length - 1);
    expect(idsOf(frames.flatMap(({ commits }) => commits))).toEqual(idsOf((await rowsOf(lab)).commits));
  });

  test("hears nothing until it has sent a key", async () => {
    const lab = await makeLab();
    const listener = await openSocket(lab.id);
    const roll = await commitOf(lab.referee, ROLL);
    listener.socket.send(JSON.stringify({ key: lab.spectator.key, after: roll.id }));
    const next = await commitOf(lab.referee, ROLL);
    expect(await listener.through(next)).toEqual([next]);
  });

  test("answers a ping", async () => {
    const { socket } = await (await makeLab()).spectator.listen();
    const reply = new Promise((resolve) => socket.addEventListener("message", ({ data }) => resolve(data)));
    socket.send("ping");
    expect(await reply).toBe("pong");
  });

  test.each<[string, number, string, (lab: Lab) => unknown]>([
    ["a wrong key", 4401, "unknown-key", () => ({ key: "wrong" })],
    ["an invitation", 4403, "wrong-key", ({ invite }) => ({ key: invite.key })],
    ["an unknown cursor", 4400, "unknown-cursor", ({ referee }) => ({ key: referee.key, after: "nothing" })],
    ["no key", 4400, "malformed", () => ({})],
  ])("greeted with %s closes with %i %s, having sent nothing", async (_what, code, reason, greeting) => {
    const lab = await makeLab();
    const { socket, closed, frames } = await openSocket(lab.id);
    socket.send(JSON.stringify(greeting(lab)));
    expect(await closed).toEqual({ code, reason });
    expect(frames).toEqual([]);
  });

  test("to an unknown lab closes as for a wrong key", async () => {
    const { socket, closed } = await openSocket("0".repeat(20));
    socket.send(JSON.stringify({ key: "wrong" }));
    expect(await closed).toEqual({ code: 4401, reason: "unknown-key" });
  });
});

describe("a secret duration", () => {
  let lab: Lab;
  let player: Caller;
  let activity: string;
  let dueAt: number;

  beforeAll(async () => {
    lab = await makeLab();
    player = await lab.join();
    activity = (await player.send(experiment(await addCharacter(player)))).created;
    dueAt = eventsOf((await lab.referee.send(advance(WEEK))).commits, "activity.timed")[0]!.dueAt;
  });

  test("reaches the referee", async () => {
    expect((await lab.referee.read("/state")).secret.dueAt).toEqual({ [activity]: dueAt });
    expect(eventsOf((await lab.referee.listen()).frames[0]!.commits, "activity.timed")).toMatchObject([{ dueAt }]);
  });

  test("reaches no player or spectator by commits, state, forecast or socket", async () => {
    const body = { type: "activity.interrupt", activity };
    for (const reader of [player, lab.spectator]) {
      const forecast = await reader.request("POST", "/forecast", { body });
      const told = [await reader.log(), await reader.read("/state"), (await reader.listen()).frames, forecast.body];
      expect(forecast.status).toBe(200);
      expect(JSON.stringify(told)).not.toMatch(new RegExp(`"audience":"referee"|"secret":\\{|:${dueAt}\\b`));
    }
  });

  test("is no part of the open state, which the table can replay for itself", async () => {
    const { open } = blankState(opera);
    expect(await player.read("/state")).toEqual(fold(opera, { open }, decodeAll(opera, await player.log())));
    expect((await lab.referee.read("/state")).open).toEqual(open);
  });
});

describe("secrets", () => {
  test("are left out of a player's answer, its retry and the live frame", async () => {
    const lab = await makeLab();
    const player = await lab.join();
    const { created: activity } = await player.send(experiment(await addCharacter(player)));
    await lab.referee.send(advance(WEEK));
    const [table, referee] = [await player.listen(), await lab.referee.listen()];
    const interrupt = () => player.attempt({ type: "activity.interrupt", activity }, "once");
    const { commits } = (await interrupt()).body;
    const whole = (await referee.through(commits[0])).at(-1)!;
    const open = { ...whole, events: whole.events.filter(({ audience }) => audience === "table") };
    expect(open).not.toEqual(whole);
    expect(commits).toEqual([open]);
    expect((await interrupt()).body.commits).toEqual([open]);
    expect((await table.through(open)).at(-1)).toEqual(open);
  });

  test("such as the seeds are kept even from the referee", async () => {
    const lab = await makeLab();
    const told = [await lab.referee.send(SECRET_ROLL), await lab.referee.log(), await lab.referee.read("/state")];
    const [{ open_seed, secret_seed }] = (await rowsOf(lab)).labs;
    expect(`${open_seed} ${secret_seed}`).toMatch(/^\w{64} \w{64}$/);
    expect(JSON.stringify(told)).not.toMatch(new RegExp(`${open_seed}|${secret_seed}`));
  });
});

describe("a commit of secrets alone", () => {
  test("gives the table no frame", async () => {
    const { referee, spectator } = await makeLab();
    const [table, own] = [await spectator.listen(), await referee.listen()];
    const [hidden, shown] = [await commitOf(referee, SECRET_ROLL), await commitOf(referee, ROLL)];
    await table.through(shown);
    expect(table.frames.slice(1)).toEqual([{ commits: [shown], more: false }]);
    expect((await own.through(shown)).slice(1)).toEqual([hidden, shown]);
  });

  test("changes nothing that the table can read, warm or cold", async () => {
    const { referee, spectator } = await makeLab();
    const look = async () => [await spectator.log(), await spectator.read("/state"), (await spectator.listen()).frames];
    const before = await look();
    await referee.send(SECRET_ROLL);
    expect(await look()).toEqual(before);
    await abortAllDurableObjects();
    expect(await look()).toEqual(before);
  });

  test("leaves no gap in a page, and doesn't count as more", async () => {
    const { referee, spectator } = await makeLab();
    for (const command of [SECRET_ROLL, ROLL, SECRET_ROLL]) await referee.send(command);
    const [founding, , shown] = await referee.log();
    expect(await spectator.read("/commits?limit=2")).toEqual({ commits: [founding, shown], more: false });
    expect(Object.keys(shown!).sort()).toEqual(["at", "by", "events", "gameTime", "id"]);
  });

  test("is a cursor for the referee, and for the table as unknown as any other", async () => {
    const lab = await makeLab();
    const { id } = await commitOf(lab.referee, SECRET_ROLL);
    expect(await lab.referee.log(id)).toEqual([]);
    const hidden = await lab.spectator.request("GET", `/commits?after=${id}`);
    expectProblem(hidden, 400, "unknown-cursor");
    expect(hidden.body).toEqual((await lab.spectator.request("GET", "/commits?after=nothing")).body);
    const { socket, closed } = await openSocket(lab.id);
    socket.send(JSON.stringify({ key: lab.spectator.key, after: id }));
    expect(await closed).toEqual({ code: 4400, reason: "unknown-cursor" });
  });
});
