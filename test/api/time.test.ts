import { abortAllDurableObjects, createScheduledController, runDurableObjectAlarm } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import worker from "../../api/worker.ts";
import { eventOf } from "../../core/engine/step.ts";
import { conditionGained } from "../../core/features/conditions/conditions.ts";
import { DAY, WEEK, YEAR } from "../../core/text/time.ts";
import {
  alarmOf,
  appendElsewhere,
  countQueries,
  holdWallClock,
  inStorage,
  objectOf,
  rowsOf,
  storedLog,
} from "./support/backstage.ts";
import { eventsOf, expectProblem, idsOf, type Lab, makeLab, until } from "./support/client.ts";
import { addCharacter, advance, experiment, ROLL } from "./support/commands.ts";

const MS = 1000;

async function labAtWork(rate?: number): Promise<Lab> {
  const lab = await makeLab({ settings: { longestUnit: "day" } });
  const player = await lab.join();
  await player.send(experiment(await addCharacter(player)));
  if (rate) await lab.referee.send({ type: "clock.run", rate });
  return lab;
}

const wakeTimesOf = async (lab: Lab) => [await alarmOf(lab), (await rowsOf(lab)).labs[0].wake_at];
const timersOf = async (lab: Lab) => (await storedLog(lab)).filter(({ by }) => by === null);
const sweep = () => worker.scheduled(createScheduledController(), env);

describe("the alarm", () => {
  test("finishes an experiment on a running clock with nobody connected", async () => {
    const lab = await labAtWork(4 * WEEK);
    await until(async () => expect(eventsOf(await timersOf(lab), "activity.finished")).toHaveLength(1));
    const log = await lab.spectator.log();
    const ending = log.find((commit) => eventsOf([commit], "activity.finished").length > 0)!;
    expect(ending.gameTime).toBe(eventsOf(await lab.referee.log(), "activity.timed")[0]!.dueAt);
    expect(ending.events[0]).toMatchObject({ type: "roll", notation: "1d20", source: "server" });
  });

  test("wakes a cold object, and a late one changes no game time", async () => {
    const pass = holdWallClock();
    const lab = await labAtWork(1);
    await abortAllDurableObjects();
    pass((WEEK + 1) * MS);
    await runDurableObjectAlarm(objectOf(lab));
    expect(await timersOf(lab)).toMatchObject([{ gameTime: WEEK, at: new Date().toISOString() }]);
  });

  test("tells open pages what it did", async () => {
    const pass = holdWallClock();
    const lab = await labAtWork(1);
    const listener = await lab.spectator.listen();
    pass(WEEK * MS);
    await runDurableObjectAlarm(objectOf(lab));
    const [fired] = await timersOf(lab);
    expect(eventsOf(await listener.through(fired!), "activity.progressed")).toHaveLength(1);
  });

  test("follows the next due time: earlier for a faster clock, and none for a paused one", async () => {
    holdWallClock();
    const lab = await labAtWork();
    expect(await wakeTimesOf(lab)).toEqual([null, null]);
    for (const rate of [1, 7]) {
      await lab.referee.send({ type: "clock.run", rate });
      expect(await wakeTimesOf(lab)).toEqual(Array(2).fill(Date.now() + (WEEK * MS) / rate));
    }
    await lab.referee.send({ type: "clock.pause" });
    expect(await wakeTimesOf(lab)).toEqual([null, null]);
  });

  test("is not set in an idle lab, though its clock runs", async () => {
    holdWallClock();
    const lab = await labAtWork(1);
    const [started] = eventsOf(await lab.referee.log(), "activity.started");
    await lab.referee.send({ type: "activity.interrupt", activity: started!.activity });
    expect(await wakeTimesOf(lab)).toEqual([null, null]);
  });

  test("is at most 30 days away, and one that rings early does nothing but re-arm", async () => {
    const pass = holdWallClock();
    const lab = await labAtWork(0.2);
    const due = Date.now() + 35 * DAY * MS;
    expect(await wakeTimesOf(lab)).toEqual([Date.now() + 30 * DAY * MS, due]);
    pass(30 * DAY * MS);
    await runDurableObjectAlarm(objectOf(lab));
    expect(await wakeTimesOf(lab)).toEqual([due, due]);
    expect(await timersOf(lab)).toEqual([]);
  });
});

describe("a lost alarm", () => {
  test.each([
    ["the cron sweep", sweep],
    ["any visit", (lab: Lab) => lab.spectator.read("/state")],
  ])("is made good by %s, which sets the next", async (_what, wake) => {
    const pass = holdWallClock();
    const lab = await labAtWork(1);
    await inStorage(lab, (storage) => storage.deleteAlarm());
    await wake(lab);
    expect(await timersOf(lab)).toEqual([]);
    pass(WEEK * MS);
    await wake(lab);
    expect(await timersOf(lab)).toMatchObject([{ gameTime: WEEK }]);
    expect(await alarmOf(lab)).toBeGreaterThan(Date.now());
  });
});

describe("an advance", () => {
  test("answers with its own commit, then the timers that it set off", async () => {
    const lab = await labAtWork();
    const [own, ...setOff] = (await lab.referee.send(advance(YEAR))).commits;
    expect(own.events).toMatchObject([{ type: "clock.advanced", to: YEAR }]);
    expect(idsOf(setOff)).toEqual(idsOf(await timersOf(lab)));
    expect(eventsOf(setOff, "activity.finished")).toHaveLength(1);
  });

  test("past thousands of timers is settled in chunks, each under 50 queries, while commands wait", async () => {
    holdWallClock();
    const lab = await makeLab();
    const character = await addCharacter(lab.referee);
    const dueTimes = Array.from({ length: 2600 }, (_, index) => index + 1);
    const gained = dueTimes.map((until) => eventOf(conditionGained, { character, name: `${until}`, until }));
    await appendElsewhere(lab, gained);
    await abortAllDurableObjects();
    async function withinLimit<T>(invocation: () => Promise<T>): Promise<T> {
      const { queries, result } = await countQueries(invocation);
      expect(queries).toBeLessThan(50);
      return result;
    }

    await withinLimit(() => lab.referee.send(advance(DAY)));
    const early = await withinLimit(() => lab.referee.attempt(ROLL, "patient"));
    expectProblem(early, 429, "catching-up");
    expect(early.headers.get("Retry-After")).toBe("1");
    do expect(await alarmOf(lab)).toBeOneOf([Date.now(), null]);
    while (await withinLimit(() => runDurableObjectAlarm(objectOf(lab))));

    const { commits } = await rowsOf(lab);
    expect(commits.filter(({ by }) => by === null).map((commit) => commit.game_time)).toEqual(dueTimes);
    expect((await lab.referee.attempt(ROLL, "patient")).status).toBe(200);
  });
});
