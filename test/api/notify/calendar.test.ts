import { exports } from "cloudflare:workers";
import ICAL from "ical.js";
import { describe, expect, test } from "vitest";
import { DAY, WEEK } from "../../../core/text/time.ts";
import { holdWallClock } from "../support/backstage.ts";
import { Caller, expectProblem, makeLab } from "../support/client.ts";
import { addCharacter, advance, experiment } from "../support/commands.ts";

const fetchFeed = (path: string) => exports.default.fetch(`http://athanor.test${path}`);

async function eventsAt(path: string) {
  const response = await fetchFeed(path);
  expect(response.headers.get("Content-Type")).toBe("text/calendar; charset=utf-8");
  const text = await response.text();
  expect(Math.max(...text.split("\r\n").map((line) => new TextEncoder().encode(line).length))).toBeLessThanOrEqual(75);
  return new ICAL.Component(ICAL.parse(text)).getAllSubcomponents("vevent").map((component) => {
    const { uid, summary, description, sequence, startDate } = new ICAL.Event(component);
    return {
      uid,
      summary,
      description,
      sequence,
      zone: startDate.zone.tzid,
      inSeconds: startDate.toUnixTime() - Math.floor(Date.now() / 1000),
    };
  });
}

async function working(name?: string) {
  holdWallClock();
  const lab = await makeLab();
  await lab.referee.send(experiment(await addCharacter(lab.referee, name)));
  return { lab, feeds: await lab.referee.read("/calendar") };
}

describe("the calendar feed", () => {
  test("is valid, with no times, while the clock is paused", async () => {
    const { feeds } = await working();
    expect(await eventsAt(feeds.table)).toMatchObject([{ summary: "The Cellar: nothing due" }]);
  });

  test("leaves out work that a slow clock puts beyond the year 9999", async () => {
    const { lab, feeds } = await working();
    await lab.referee.send({ type: "clock.run", rate: 0.001 });
    const [activity] = Object.keys((await lab.referee.read("/state")).open.activities);
    await lab.referee.send({ type: "activity.retime", activity, seconds: 10_000 * DAY, reason: "Slow work" });
    expect(await eventsAt(feeds.table)).toMatchObject([{ summary: "The Cellar: nothing due" }]);
  });

  test("gives a known time in UTC, and keeps its UID and raises its sequence when it moves", async () => {
    const name = `Ünal; the, \\ END:VEVENT ${"錬".repeat(40)}`;
    const { lab, feeds } = await working(name);
    await lab.referee.send({ type: "clock.run", rate: 1 });
    const [before] = await eventsAt(feeds.table);
    expect(before).toMatchObject({
      summary: "Next stage: Experimenting on a measure of salt",
      zone: "UTC",
      inSeconds: WEEK,
    });
    expect(before!.description).toContain(name);
    await lab.referee.send({ type: "clock.run", rate: 7 });
    const [after] = await eventsAt(feeds.table);
    expect(after).toMatchObject({ uid: before!.uid, inSeconds: DAY });
    expect(after!.sequence).toBeGreaterThan(before!.sequence);
  });

  test("shows a secret time to the referee's token alone", async () => {
    const { lab, feeds } = await working();
    await lab.referee.send(advance(WEEK));
    await lab.referee.send({ type: "clock.run", rate: 1 });
    const [due] = Object.values<number>((await lab.referee.read("/state")).secret.dueAt);
    expect(await eventsAt(feeds.referee)).toMatchObject([{ inSeconds: due! - WEEK }]);
    expect(await eventsAt(feeds.table)).toMatchObject([{ summary: "The Cellar: nothing due", inSeconds: 0 }]);
    expect(await lab.spectator.read("/calendar")).toEqual({ table: feeds.table });
  });

  test("has a token that opens nothing else, takes no other key, and can be revoked", async () => {
    const { lab, feeds } = await working();
    const token = /(\w+)\.ics$/.exec(feeds.table)![1]!;
    for (const path of ["/me", "/state", "/commits", "/calendar"]) {
      expectProblem(await new Caller(lab.id, token).request("GET", path), 403, "wrong-key");
    }
    expect((await fetchFeed(feeds.table.replace(token, lab.referee.key))).status).toBe(403);
    await lab.referee.request("POST", "/links/calendar");
    expect((await fetchFeed(feeds.table)).status).toBe(401);
    expect((await fetchFeed((await lab.spectator.read("/calendar")).table)).status).toBe(200);
  });
});
