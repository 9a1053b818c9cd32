import { env } from "cloudflare:workers";
import * as v from "valibot";
import { beforeAll, describe, expect, test } from "vitest";
import { MAX_BODY_BYTES } from "../../api/http/body-limit.ts";
import { labRoutes } from "../../api/http/lab-routes.ts";
import { answers } from "../../api/http/schemas.ts";
import { workerRoutes } from "../../api/http/worker-routes.ts";
import { registryOf } from "../../core/engine/registry.ts";
import { LIMITS } from "../../core/forms/limits.ts";
import { RULEBOOKS } from "../../core/rulebooks/index.ts";
import { rowsOf } from "./support/backstage.ts";
import { type Answer, Caller, expectProblem, type Lab, makeLab, request } from "./support/client.ts";
import { addCharacter, advance, experiment, ROLL } from "./support/commands.ts";

let lab: Lab;
let player: Caller;
let character: string;

beforeAll(async () => {
  lab = await makeLab();
  player = await lab.join();
  character = await addCharacter(player);
});

function expectAnswer({ status, body }: Answer, expected: number, schema: v.GenericSchema): void {
  expect(status).toBe(expected);
  // Parsing drops what the schema doesn't list, so an undocumented field fails too.
  expect(v.parse(schema, body)).toEqual(body);
}

async function storingNothing(work: () => Promise<Answer>): Promise<Answer> {
  const stored = async () => [await rowsOf(lab), await env.DB.prepare("SELECT count(*) FROM labs").first()];
  const before = await stored();
  const answer = await work();
  expect(await stored()).toEqual(before);
  return answer;
}

async function expectMalformed(work: () => Promise<Answer>, field: string | undefined): Promise<void> {
  const answer = await storingNothing(work);
  expectProblem(answer, 400, "malformed");
  expect(answer.body.field).toBe(field);
  expect(answer.body.detail).toContain(field ?? "The body");
}

describe("each route gives its documented answer", () => {
  test("health needs no key", async () => {
    expectAnswer(await request("GET", "/health"), 200, answers.health);
  });

  test("a new lab has three different keys of at least 128 bits", async () => {
    const answer = await request("POST", "/labs", { body: { name: "Attic", rulebook: "opera" } });
    expectAnswer(answer, 201, answers.founded);
    expect(new Set(Object.values(answer.body.keys)).size).toBe(3);
    for (const key of Object.values(answer.body.keys)) expect(key).toMatch(/^[0-9a-f]{32,}$/);
  });

  test("a new lab is paused at 0, with the settings that it was given", async () => {
    const { referee } = await makeLab({ settings: { dice: "table" }, lab: { squares: 50 } });
    const answer = await referee.request("GET", "/state");
    expectAnswer(answer, 200, answers.state);
    expect(answer.body.open).toMatchObject({
      clock: { gameTime: 0, rate: 0 },
      settings: { dice: "table", debt: "allow" },
      lab: { squares: 50 },
    });
  });

  test("an invitation claims a seat with a key of its own", async () => {
    const answer = await lab.invite.request("POST", "/seats", { body: { name: "Basil" } });
    expectAnswer(answer, 201, answers.seated);
    const { seat, key } = answer.body;
    const me = await new Caller(lab.id, key).request("GET", "/me");
    expectAnswer(me, 200, answers.me);
    expect(me.body).toMatchObject({ role: "player", seat, lab: { name: "The Cellar", rulebook: "opera" } });
  });

  test("the referee can be shown the keys that belong to no seat again, and no others", async () => {
    expect(await lab.referee.read("/links")).toEqual({
      keys: {
        invite: lab.invite.key,
        spectator: lab.spectator.key,
        calendar: expect.any(String),
        "referee-calendar": expect.any(String),
      },
    });
  });

  test("a command answers with its commit and what it made", async () => {
    const answer = await player.attempt({ type: "character.add", name: "<b>Zosimos</b>", sheet: { skill: 2 } });
    expectAnswer(answer, 200, answers.commanded);
    const event = { type: "character.added", character: answer.body.created, name: "<b>Zosimos</b>" };
    expect(answer.body.commits).toMatchObject([{ by: (await player.read("/me")).seat, events: [event] }]);
    const log = await player.request("GET", "/commits");
    expectAnswer(log, 200, answers.commits);
    expect(log.body.commits.at(-1)).toEqual(answer.body.commits[0]);
  });

  test("a forecast gives the odds and stores nothing", async () => {
    const body = experiment(character);
    const answer = await storingNothing(() => lab.spectator.request("POST", "/forecast", { body }));
    expectAnswer(answer, 200, answers.forecast);
    for (const name of ["success", "recorded", "explosion", "labUnusable"]) {
      expect(answer.body.chances[name]).toBeGreaterThanOrEqual(0);
      expect(answer.body.chances[name]).toBeLessThan(1);
    }
    expect(answer.body.means.labLossCp).toBeGreaterThan(0);
  });

  test("nothing read with a key may be cached", async () => {
    expect((await lab.referee.request("GET", "/state")).headers.get("Cache-Control")).toBe("no-store");
  });
});

describe("keys", () => {
  test("a player can't send the referee's commands", async () => {
    expectProblem(await storingNothing(() => player.attempt(advance(60))), 403, "referee-only");
  });

  test("a player acts only for their own characters", async () => {
    const rival = await lab.join("Basil");
    expectProblem(await storingNothing(() => rival.attempt(experiment(character))), 403, "not-your-character");
  });

  test("the referee acts for anyone", async () => {
    const { commits } = await lab.referee.send({ type: "purse.adjust", character, changeCp: 7 });
    expect(commits[0].events).toMatchObject([{ character, purseCp: 7 }]);
  });
});

describe("a refusal names what is wrong and stores nothing", () => {
  test.each([
    ["{", undefined],
    ["null", undefined],
    [{ name: "Attic" }, "rulebook"],
    [{ name: "Attic", rulebook: "constructor" }, "rulebook"],
    [{ name: " ", rulebook: "opera" }, "name"],
    [{ name: "Attic", rulebook: "opera", settings: { dice: "loaded" } }, "settings.dice"],
    [{ name: "Attic", rulebook: "opera", owner: "me" }, "owner"],
  ])("a lab of %j is malformed at %s", (body, field) =>
    expectMalformed(() => request("POST", "/labs", { body }), field),
  );

  test.each([
    ["", undefined],
    [{}, "name"],
    [{ name: "x".repeat(LIMITS.nameLength + 1) }, "name"],
    [{ name: "Basil", role: "referee" }, "role"],
  ])("a seat of %j is malformed at %s", (body, field) =>
    expectMalformed(() => lab.invite.request("POST", "/seats", { body }), field),
  );

  test.each([
    ["roll", undefined],
    [{}, "type"],
    [{ type: "gold.make" }, "type"],
    [advance(-1), "seconds"],
    [{ ...ROLL, notation: "3d" }, "notation"],
    [{ ...ROLL, faces: [1, 2, 7] }, "faces"],
    [{ ...ROLL, total: 18 }, "total"],
    [{ type: "character.add", name: "Maria", sheet: { skill: 7 } }, "sheet.skill"],
  ])("a command or forecast of %j is malformed at %s", async (body, field) => {
    await expectMalformed(() => lab.referee.attempt(body), field);
    await expectMalformed(() => lab.referee.request("POST", "/forecast", { body }), field);
  });

  test.each([0, 256])("an idempotency key of %i characters is malformed", (length) =>
    expectMalformed(() => player.attempt(ROLL, "k".repeat(length)), "Idempotency-Key"),
  );

  test.each(["0", "-1", "1.5", "ten"])("a limit of %s is malformed", (limit) =>
    expectMalformed(() => player.request("GET", `/commits?limit=${limit}`), "limit"),
  );

  test.each(["/commands", "/forecast"])("what the rules refuse is a 409 from %s", async (path) => {
    const answer = await storingNothing(() => lab.referee.request("POST", path, { body: experiment("nobody") }));
    expectProblem(answer, 409, "unknown-character");
  });

  test("a body may fill the limit, but not pass it", async () => {
    const padded = (body: object, bytes: number): string => JSON.stringify(body).padEnd(bytes);
    const founding = padded({ name: "Attic", rulebook: "opera" }, MAX_BODY_BYTES + 1);
    expect((await player.attempt(padded(ROLL, MAX_BODY_BYTES))).status).toBe(200);
    expectProblem(await storingNothing(() => player.attempt(padded(ROLL, MAX_BODY_BYTES + 1))), 413, "too-large");
    expectProblem(await storingNothing(() => request("POST", "/labs", { body: founding })), 413, "too-large");
  });

  test("a full table seats no more players, until the referee revokes one", async () => {
    const full = await makeLab();
    const { seat } = await (await full.join()).read("/me");
    for (let count = 1; count < LIMITS.seats; count++) await full.join();
    expectProblem(await full.invite.request("POST", "/seats", { body: { name: "Late" } }), 409, "too-many-seats");
    expect((await full.referee.request("POST", "/referees", { body: { name: "Second" } })).status).toBe(201);
    await full.referee.request("DELETE", `/seats/${seat}/key`);
    await full.join();
  });

  test("an unknown route is a 404, inside a lab or out", async () => {
    expectProblem(await request("GET", "/gold"), 404, "unknown-route");
    expectProblem(await player.request("GET", "/gold"), 404, "unknown-route");
    expectProblem(await player.request("PUT", "/state"), 404, "unknown-route");
  });

  test("the live route is for sockets alone", async () => {
    expectProblem(await player.request("GET", "/live"), 426, "websocket-expected");
  });
});

describe("the OpenAPI document", () => {
  let document: any;
  beforeAll(async () => {
    document = (await request("GET", "/openapi.json")).body;
  });

  test("lists every route that is served, and no other", () => {
    const served = [...workerRoutes.routes, ...labRoutes.routes]
      .filter(({ method }) => method !== "ALL")
      .map(({ method, path }) => `${method} ${path.replace(/:(\w+)/g, "{$1}")}`);
    const listed = Object.entries<object>(document.paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => `${method.toUpperCase()} ${document.servers[0].url}${path}`),
    );
    expect(document.openapi).toMatch(/^3\.1\./);
    expect(listed.sort()).toEqual(served.sort());
  });

  test("resolves every $ref", () => {
    const references = [...JSON.stringify(document).matchAll(/"\$ref":"([^"]*)"/g)].map(([, target]) => target!);
    expect(references).not.toEqual([]);
    for (const target of references) expect({ "#": document }).toHaveProperty(target.split("/"));
  });

  test.each(RULEBOOKS)("describes every command of $id", (book) => {
    const types = document.components.schemas[`${book.id}.Command`].oneOf.map((one: any) => one.properties.type.const);
    expect(types).toEqual([...registryOf(book).commands.keys()]);
  });
});
