import { expect, test } from "vitest";
import { WEEK } from "../../core/text/time.ts";
import { type Server, startServer } from "../support/server.ts";

/** Real seconds from starting the clock to the end of the work: far more than a kill takes. */
const FUSE = 3;

async function call({ url }: Server, path: string, body?: object, headers: Record<string, string> = {}): Promise<any> {
  const method = body ? "POST" : "GET";
  const response = await fetch(`${url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
  const answer: any = await response.json();
  expect(response.ok, answer.detail).toBe(true);
  return answer;
}

/** A paused lab whose one experiment has reached its wait of secret length. */
async function labAtWork(first: Server) {
  const founding = { name: "The Cellar", rulebook: "opera", settings: { longestUnit: "day" } };
  const { id, keys } = await call(first, "/labs", founding);
  const asReferee = (server: Server, path: string, body?: object, headers = {}) =>
    call(server, `/labs/${id}${path}`, body, { Authorization: `Bearer ${keys.referee}`, ...headers });
  const send = (command: object) => asReferee(first, "/commands", command);
  const { created: character } = await send({ type: "character.add", name: "Maria", sheet: { skill: 4 } });
  const { created: activity } = await send({ type: "opera.experiment", character, substance: "salt", units: 1 });
  await send({ type: "clock.advance", seconds: WEEK });
  const dueAt: number = (await asReferee(first, "/state")).secret.dueAt[activity];
  return { asReferee, send, dueAt };
}

test("a lab's log, state and idempotency keys survive a restart", async () => {
  const first = await startServer();
  const { asReferee } = await labAtWork(first);
  const look = async (server: Server) => [
    await asReferee(server, "/commands", { type: "dice.roll", notation: "10d100" }, { "Idempotency-Key": "once" }),
    await asReferee(server, "/commits"),
    await asReferee(server, "/state"),
  ];
  const before = await look(first);
  expect(await first.stop()).toBe(0);
  expect(await look(await startServer({ data: first.data }))).toEqual(before);
});

test("work that falls due while the server is killed finishes once after a restart", async () => {
  const first = await startServer();
  const { asReferee, send, dueAt } = await labAtWork(first);
  async function endings(server: Server): Promise<any[]> {
    const { commits } = await asReferee(server, "/commits");
    return commits.filter(({ events }: any) => events.some(({ type }: any) => type === "activity.finished"));
  }

  await send({ type: "clock.run", rate: (dueAt - WEEK) / FUSE });
  await first.kill();
  const killedAt = Date.now();
  await expect.poll(Date.now, { timeout: 20_000 }).toBeGreaterThan(killedAt + FUSE * 1000 + 1);

  // The overdue alarm, the sweep at start and these visits all try to finish it.
  const second = await startServer({ data: first.data });
  const seen = await Promise.all([endings(second), endings(second), endings(second)]);
  expect(seen[0]).toMatchObject([{ by: null, gameTime: dueAt }]);
  expect(Date.parse(seen[0][0].at)).toBeGreaterThan(killedAt);
  await second.kill();

  seen.push(await endings(await startServer({ data: first.data })));
  expect(seen).toEqual(Array(4).fill(seen[0]));
}, 60_000);
