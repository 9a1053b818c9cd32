import { abortAllDurableObjects, runInDurableObject } from "cloudflare:test";
import { describe, expect, test } from "vitest";
import { WEEK } from "../../core/text/time.ts";
import { holdWallClock, objectOf, rowsOf } from "./support/backstage.ts";
import { Caller, expectProblem, type Lab, makeLab, openSocket, until } from "./support/client.ts";
import { addCharacter, experiment, ROLL, SECRET_ROLL } from "./support/commands.ts";
import { pushChannel } from "./support/push.ts";
import { DISCORD, makePost, SLACK, status, WEBHOOK } from "./support/receiver.ts";

const SHUT_OUT = { code: 4401, reason: "unknown-key" };
const seatOf = async (caller: Caller): Promise<string> => (await caller.read("/me")).seat;

describe("a seat's key", () => {
  test("once revoked, closes its socket and no other, and opens nothing", async () => {
    const lab = await makeLab();
    const [ada, bob] = [await lab.join(), await lab.join("Bob")];
    const [seat, hers, his] = [await seatOf(ada), await ada.listen(), await bob.listen()];
    expect((await lab.referee.request("DELETE", `/seats/${seat}/key`)).status).toBe(204);
    expect(await hers.closed).toEqual(SHUT_OUT);
    await his.through((await bob.send(ROLL)).commits[0]);
    await abortAllDurableObjects();
    expectProblem(await ada.attempt(ROLL), 401, "unknown-key");
    expect((await lab.referee.read("/seats")).seats).toMatchObject([
      { role: "referee", hasKey: true },
      { name: "Ada", hasKey: false },
      { name: "Bob", hasKey: true },
    ]);
  });

  test("once reissued, closes its socket, and the new one has the same seat", async () => {
    const lab = await makeLab();
    const ada = await lab.join();
    const [seat, hers] = [await seatOf(ada), await ada.listen()];
    const { body } = await lab.referee.request("POST", `/seats/${seat}/key`);
    expect(await hers.closed).toEqual(SHUT_OUT);
    expectProblem(await ada.attempt(ROLL), 401, "unknown-key");
    expect(await new Caller(lab.id, body.key).read("/me")).toMatchObject({ seat, role: "player" });
  });

  test("is the referee's to change, but not to revoke their own", async () => {
    const lab = await makeLab();
    const [ada, own] = [await lab.join(), await seatOf(lab.referee)];
    expectProblem(await ada.request("POST", `/seats/${own}/key`), 403, "wrong-key");
    expectProblem(await ada.request("POST", "/referees", { body: { name: "Ada" } }), 403, "wrong-key");
    expectProblem(await lab.referee.request("DELETE", `/seats/${own}/key`), 409, "own-seat");
    expectProblem(await lab.referee.request("POST", "/seats/nobody/key"), 409, "unknown-seat");
  });
});

test("a second referee shares the secrets until revoked", async () => {
  const lab = await makeLab();
  const { body } = await lab.referee.request("POST", "/referees", { body: { name: "Hermes" } });
  const second = new Caller(lab.id, body.key);
  const live = await second.listen();
  await live.through((await lab.referee.send(SECRET_ROLL)).commits[0]);
  await second.send(SECRET_ROLL);
  const feed = (await second.read("/calendar")).referee.replace(/.*(?=\/calendar)/, "");
  expect((await second.request("GET", feed)).status).toBe(200);
  await lab.referee.request("DELETE", `/seats/${body.seat}/key`);
  expect(await live.closed).toEqual(SHUT_OUT);
  expectProblem(await second.request("GET", feed), 401, "unknown-key");
});

describe("what a lost link could reach", () => {
  const ALL = ["calendar", "invite", "referee-calendar", "spectator"];

  /** The links of these that no longer open anything. */
  async function deadAmong(lab: Lab, keys: Record<string, string>): Promise<string[]> {
    const dead: string[] = [];
    for (const [role, key] of Object.entries(keys)) {
      const path = role.endsWith("calendar") ? `/calendar/${key}.ics` : "/me";
      if ((await new Caller(lab.id, key).request("GET", path)).status === 401) dead.push(role);
    }
    return dead.sort();
  }

  test.each([
    ["DELETE", "", ALL, ["slack"]],
    ["DELETE", "?shared=keep", ["referee-calendar"], ["slack", "discord"]],
    ["POST", "", ["referee-calendar"], ["slack", "discord"]],
    ["POST", "?shared=replace", ALL, ["slack"]],
  ])("%s of a referee's key%s ends %j, and leaves the channels %j", async (method, query, ended, left) => {
    const { lab, add, channels } = await makePost();
    const { body } = await lab.referee.request("POST", "/referees", { body: { name: "Hermes" } });
    const second = new Caller(lab.id, body.key);
    await add({ kind: "slack", url: SLACK, audience: "referee" });
    await add({ kind: "discord", url: DISCORD }, second);
    await add({ kind: "webhook", url: WEBHOOK, audience: "referee" }, second);
    await add(await pushChannel(), second);
    const { keys } = await second.read("/links");
    await lab.referee.request(method, `/seats/${body.seat}/key${query}`);
    await abortAllDurableObjects();
    expect(await deadAmong(lab, keys)).toEqual(ended);
    expect((await channels()).map(({ kind }) => kind).sort()).toEqual(left.sort());
    const fresh = (await lab.referee.read("/links")).keys;
    expect([Object.keys(fresh).sort(), await deadAmong(lab, fresh)]).toEqual([ALL, []]);
  });

  test.each([
    ["", []],
    ["?shared=replace", ["calendar", "invite"]],
  ])("revoking a player's key%s ends %j", async (query, ended) => {
    const lab = await makeLab();
    const { keys } = await lab.referee.read("/links");
    await lab.referee.request("DELETE", `/seats/${await seatOf(await lab.join())}/key${query}`);
    expect(await deadAmong(lab, keys)).toEqual(ended);
  });

  test("a referee's own new link ends their secret calendar", async () => {
    const lab = await makeLab();
    const { keys } = await lab.referee.read("/links");
    await lab.referee.request("POST", `/seats/${await seatOf(lab.referee)}/key`);
    expect(await deadAmong(lab, keys)).toEqual(["referee-calendar"]);
  });

  test("is nothing, for a seat that has no link", async () => {
    const lab = await makeLab();
    const { body } = await lab.referee.request("POST", "/referees", { body: { name: "Hermes" } });
    await lab.referee.request("DELETE", `/seats/${body.seat}/key`);
    const { keys } = await lab.referee.read("/links");
    await lab.referee.request("POST", `/seats/${body.seat}/key`);
    expect(await deadAmong(lab, keys)).toEqual([]);
  });
});

describe("a key that the caller makes", () => {
  const key = "5eed".repeat(10);

  test.each([
    ["/seats", "invite"],
    ["/referees", "referee"],
  ] as const)("gives one seat, however often %s is asked", async (path, asker) => {
    const lab = await makeLab();
    const ask = () => lab[asker].request("POST", path, { body: { name: "Ada", key, uniqueName: true } });
    const first = await ask();
    await abortAllDurableObjects();
    expect(await ask()).toMatchObject({ status: 201, body: first.body });
    expect(await seatOf(new Caller(lab.id, key))).toBe(first.body.seat);
    expect((await lab.referee.read("/seats")).seats).toHaveLength(2);
  });

  test("takes the place of a seat's own", async () => {
    const lab = await makeLab();
    const seat = await seatOf(lab.referee);
    await lab.referee.request("POST", `/seats/${seat}/key`, { body: { key } });
    expect(await seatOf(new Caller(lab.id, key))).toBe(seat);
  });

  test("must be whole, and nobody else's", async () => {
    const lab = await makeLab();
    const ada = await lab.join();
    const [seat, before] = [await seatOf(ada), await rowsOf(lab)];
    const join = (key: string) => lab.invite.request("POST", "/seats", { body: { name: "Bob", key } });
    expectProblem(await join("1234"), 400, "malformed");
    for (const taken of [lab.invite, lab.spectator, lab.referee])
      expectProblem(await join(taken.key), 409, "key-in-use");
    const promote = await lab.referee.request("POST", "/referees", { body: { name: "Ada", key: ada.key } });
    expectProblem(promote, 409, "key-in-use");
    const share = await lab.referee.request("POST", `/seats/${seat}/key`, { body: { key: lab.spectator.key } });
    expectProblem(share, 409, "key-in-use");
    expect(await rowsOf(lab)).toEqual(before);
  });
});

test("a name that has a seat is refused, if the caller asks for that", async () => {
  const lab = await makeLab();
  await lab.join("Ada");
  const again = await lab.invite.request("POST", "/seats", { body: { name: " ada ", uniqueName: true } });
  expectProblem(again, 409, "name-taken");
  await lab.join("Ada");
});

describe("a socket that asks for notices", () => {
  async function watch({ lab, key }: Caller) {
    const { socket, frames, closed } = await openSocket(lab);
    socket.send(JSON.stringify({ key, notices: true }));
    await until(() => expect(frames).toHaveLength(1));
    return { closed, notices: () => frames.flatMap((frame: any) => frame.notice ?? []) };
  }

  test("hears that a channel has died if it is the referee's, and that the lab is deleted", async () => {
    const { lab, player, add, receiver, finish, drain } = await makePost();
    await add({ kind: "slack", url: SLACK });
    const [referees, players, plain] = [await watch(lab.referee), await watch(player), await lab.referee.listen()];
    receiver.plan(SLACK, status(404));
    await finish("Maria");
    await drain();
    await lab.referee.request("DELETE", "");
    expect(await Promise.all([referees.closed, players.closed, plain.closed])).toEqual([SHUT_OUT, SHUT_OUT, SHUT_OUT]);
    expect([referees.notices(), players.notices()]).toEqual([["changed", "deleted"], ["deleted"]]);
    expect(plain.frames.filter(({ commits }) => !commits)).toEqual([]);
  });

  test("hears that a link was replaced", async () => {
    const lab = await makeLab();
    const { notices } = await watch(lab.referee);
    await lab.referee.request("POST", "/links/invite");
    await until(() => expect(notices()).toEqual(["changed"]));
  });
});

test("a seat can be renamed, and given another's character", async () => {
  const lab = await makeLab();
  const [ada, bob] = [await lab.join(), await lab.join("Bob")];
  const [character, seat] = [await addCharacter(ada), await seatOf(bob)];
  await lab.referee.send({ type: "seat.rename", seat, name: "Robert" });
  await lab.referee.send({ type: "character.move", character, seat });
  expectProblem(await ada.attempt(experiment(character)), 403, "not-your-character");
  await bob.send(experiment(character));
  expect((await ada.read("/state")).open.seats[seat].name).toBe("Robert");
});

describe("the operator", () => {
  const ask = (lab: Lab, key: string) => new Caller(lab.id, key).request("POST", "/referee-key");
  const appoint = (lab: Lab) =>
    runInDurableObject(objectOf(lab), (object: any) => {
      object.env = { ...object.env, OPERATOR_KEY: "operator" };
    });

  test("doesn't exist until the server has a key for one", async () => {
    const lab = await makeLab();
    for (const key of ["", "operator"]) expectProblem(await ask(lab, key), 401, "unknown-key");
  });

  test("alone replaces the first referee's key", async () => {
    const lab = await makeLab();
    const [seat, live] = [await seatOf(lab.referee), await lab.referee.listen()];
    await appoint(lab);
    expectProblem(await ask(lab, lab.referee.key), 401, "unknown-key");
    const { body } = await ask(lab, "operator");
    expect(await live.closed).toEqual(SHUT_OUT);
    expect(await new Caller(lab.id, body.key).read("/me")).toMatchObject({ seat, role: "referee" });
  });

  test("isn't kept out by an overdue timer", async () => {
    const pass = holdWallClock();
    const lab = await makeLab();
    await lab.referee.send(experiment(await addCharacter(lab.referee)));
    await lab.referee.send({ type: "clock.run", rate: 1 });
    pass(2 * WEEK * 1000);
    await appoint(lab);
    expect((await ask(lab, "operator")).status).toBe(200);
  });
});
