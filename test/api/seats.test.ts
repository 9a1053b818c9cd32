import { abortAllDurableObjects, runInDurableObject } from "cloudflare:test";
import { describe, expect, test } from "vitest";
import { WEEK } from "../../core/text/time.ts";
import { holdWallClock, objectOf } from "./support/backstage.ts";
import { Caller, expectProblem, type Lab, makeLab } from "./support/client.ts";
import { addCharacter, experiment, ROLL, SECRET_ROLL } from "./support/commands.ts";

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
