import { abortAllDurableObjects } from "cloudflare:test";
import { expect, test } from "vitest";
import { Verifier } from "../../core/stored/verify.ts";
import { rowsOf } from "./support/backstage.ts";
import { eventsOf, expectProblem, idsOf, makeLab, type Told } from "./support/client.ts";
import { ROLL, SECRET_ROLL } from "./support/commands.ts";

const REVEAL = { type: "seed.reveal", lane: "open" };
const REVEAL_SECRET = { ...REVEAL, lane: "secret" };

function standingsIn(log: Told[]): string[] {
  const verifier = new Verifier();
  for (const commit of log) verifier.take(commit);
  expect(verifier.failures).toEqual([]);
  return [...verifier.standings.values()];
}

test("each revealed seed proves the rolls before it, and the next stays sealed", async () => {
  const lab = await makeLab();
  const player = await lab.join();
  for (const command of [ROLL, REVEAL, ROLL, REVEAL]) await player.send(command);
  await abortAllDurableObjects();
  for (const command of [ROLL, REVEAL, ROLL]) await player.send(command);
  const log = await player.log();
  expect(standingsIn(log)).toEqual(["verified", "verified", "verified", "sealed"]);
  expect(JSON.stringify(log)).not.toContain((await rowsOf(lab)).labs[0].open_seed);
});

test("a retried revelation doesn't spend a second seed", async () => {
  const { referee } = await makeLab();
  const first = await referee.attempt(REVEAL, "show");
  expect((await referee.attempt(REVEAL, "show")).body).toEqual(first.body);
  for (const command of [ROLL, REVEAL]) await referee.send(command);
  expect(standingsIn(await referee.log())).toEqual(["verified"]);
});

test("the secret seed is the referee's to reveal, and the table sees only the next hash", async () => {
  const lab = await makeLab();
  const player = await lab.join();
  expectProblem(await player.attempt(REVEAL_SECRET), 403, "referee-only");
  for (const command of [SECRET_ROLL, REVEAL_SECRET]) await lab.referee.send(command);
  expect(standingsIn(await lab.referee.log())).toEqual(["verified"]);
  expect((await player.log()).at(-1)!.events).toMatchObject([{ type: "seed.changed", lane: "secret" }]);
  expect(eventsOf(await player.log(), "seed.revealed")).toEqual([]);
  expectProblem(await player.request("GET", "/secrets"), 409, "not-published");
});

test("published secrets can be read and checked up to the publication, and no further", async () => {
  const { referee, spectator } = await makeLab();
  const [early] = (await referee.send(SECRET_ROLL)).commits;
  const [published] = (await referee.send({ ...REVEAL_SECRET, publish: true })).commits;
  const [late] = (await referee.send(SECRET_ROLL)).commits;
  const { commits, more } = await spectator.read("/secrets");
  expect([idsOf(commits).slice(-2), more]).toEqual([[early.id, published.id], false]);
  expect(standingsIn(commits)).toEqual(["verified"]);
  expect(idsOf((await spectator.read(`/secrets?after=${early.id}`)).commits)).toEqual([published.id]);
  expectProblem(await spectator.request("GET", `/secrets?after=${late.id}`), 400, "unknown-cursor");
});
