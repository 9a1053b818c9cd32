import { describe, expect, test } from "vitest";
import { voidedIn } from "../../../core/engine/voiding.ts";
import { project } from "../../../core/state/commit.ts";
import { HOUR, MONTH, WEEK } from "../../../core/text/time.ts";
import { pottery } from "../support/kiln.ts";

const SECRET_ROLL = { type: "dice.roll", notation: "1d6", secret: true };

test("an undo puts back the purse and the bench, pauses the clock, and deletes nothing", () => {
  const { lab, ann } = pottery();
  lab.send({ type: "clock.run", rate: 60 });
  const [to, log] = [lab.head, [...lab.log]];
  const undone = lab.during(() => lab.finish(lab.create({ type: "kiln.fire", character: ann }))).commits;
  lab.send({ type: "rewind", to });
  lab.wait(60_000);
  expect([lab.open.characters[ann]!.purseCp, lab.open.lots, lab.open.activities, lab.now]).toEqual([1000, {}, {}, 0]);
  expect(lab.log.slice(0, -1)).toEqual([...log, ...undone]);
  expect(voidedIn(lab.book, lab.log)).toEqual(new Set(undone.map(({ id }) => id)));
});

test("an undone timer fires again, as a new step", () => {
  const { lab, ann } = pottery();
  const pot = lab.create({ type: "kiln.fire", character: ann });
  const to = lab.head;
  const first = lab.finish(pot).one("roll");
  lab.send({ type: "rewind", to });
  expect(lab.finish(pot).one("roll").step).not.toBe(first.step);
});

test("an advance that is kept keeps its time", () => {
  const { lab } = pottery();
  lab.advance(HOUR);
  const to = lab.head;
  lab.advance(HOUR);
  lab.send({ type: "rewind", to });
  expect(lab.now).toBe(HOUR);
});

test("the table is told neither the id nor the time of a secret commit that is kept", () => {
  const { lab } = pottery();
  lab.send({ type: "clock.run", rate: 1 });
  const seen = lab.head;
  lab.wait(5000);
  lab.send(SECRET_ROLL);
  const to = lab.head;
  lab.wait(4000);
  lab.advance(HOUR);
  expect(lab.send({ type: "rewind", to }).atTable.commits).toMatchObject([
    { gameTime: 9, events: [{ to: seen, gameTime: 9 }] },
  ]);
  expect(voidedIn(lab.book, lab.log).has(to)).toBe(false);
  expect(lab.replay("table")).toEqual({ open: lab.open });
});

test("an undo of secrets alone is secret and leaves the clock running, even past a new seat", () => {
  const { lab } = pottery();
  lab.send({ type: "clock.run", rate: 1 });
  const to = lab.head;
  const roll = lab.send(SECRET_ROLL).commits[0]!;
  lab.seat("Cy");
  const before = project(lab.log, "table");
  lab.send({ type: "rewind", to });
  expect([project(lab.log, "table"), lab.open.clock.rate]).toEqual([before, 1]);
  expect([...voidedIn(lab.book, lab.log)]).toEqual([roll.id]);
});

test("seats and seeds outlast an undo", () => {
  const { lab, ann } = pottery();
  const to = lab.head;
  const { seat } = lab.seat("Cy");
  lab.send({ type: "character.move", character: ann, seat });
  lab.send({ type: "seed.reveal", lane: "open" });
  const { seats, seedHashes, characters } = structuredClone(lab.open);
  lab.advance(HOUR);
  lab.send({ type: "rewind", to });
  expect(lab.replay("table").open).toMatchObject({ seats, seedHashes, characters, clock: { gameTime: 0 } });
});

test("undoing an undo doesn't bring back what it voided", () => {
  const { lab, ann } = pottery();
  const to = lab.head;
  lab.send({ type: "kiln.fire", character: ann });
  lab.send({ type: "rewind", to });
  lab.send({ type: "rewind", to });
  expect([lab.replay("table").open.activities, voidedIn(lab.book, lab.log).size]).toEqual([{}, 2]);
});

test("a player can't undo", () => {
  const { lab, alice } = pottery();
  expect(lab.refusal({ type: "rewind", to: lab.log[0]!.id }, alice).code).toBe("referee-only");
});

describe("the clock goes back to just before the first undone entry", () => {
  function firing(dice = "server") {
    const { lab, ann, ben } = pottery({ settings: { dice } });
    lab.send({ type: "kiln.fire", character: ann, seconds: 3 * HOUR });
    lab.rollAll();
    return { lab, ann, ben };
  }

  test("when the last that is kept is a result on the way of an earlier advance", () => {
    const { lab } = firing();
    lab.advance(WEEK);
    const to = lab.head;
    lab.advance(MONTH);
    lab.send({ type: "rewind", to });
    expect(lab.now).toBe(WEEK);
  });

  test("when that is a free roll on a running clock", () => {
    const { lab } = pottery();
    lab.send({ type: "clock.run", rate: HOUR });
    const to = lab.head;
    lab.wait(5000);
    lab.send({ type: "dice.roll", notation: "1d6" });
    lab.wait(5000);
    lab.send({ type: "rewind", to });
    expect(lab.now).toBe(5 * HOUR);
  });

  test("when that is a result on a running clock, which then waits to fall due again", () => {
    const { lab } = firing();
    lab.send({ type: "clock.run", rate: HOUR });
    const to = lab.head;
    lab.wait(9000);
    expect(lab.send({ type: "rewind", to }).types).not.toContain("activity.finished");
    expect(lab.now).toBe(3 * HOUR - 1);
  });

  test("but a kept advance reaches its target, past results that are kept and undone", () => {
    const { lab, ben } = firing();
    lab.send({ type: "kiln.fire", character: ben, seconds: 5 * HOUR });
    const [, first] = lab.advance(WEEK).commits;
    expect(lab.send({ type: "rewind", to: first!.id }).all("activity.finished")).toHaveLength(1);
    expect(lab.now).toBe(WEEK);
  });

  test.each([false, true])("and so does one that real dice held up (since entered: %s)", (entered) => {
    const { lab } = firing("table");
    lab.advance(WEEK);
    lab.send({ type: "dice.roll", notation: "1d6" });
    const to = lab.head;
    lab.send({ type: "dice.roll", notation: "1d8" });
    if (entered) lab.rollAll();
    lab.send({ type: "rewind", to });
    expect(lab.now).toBe(3 * HOUR);
    lab.rollAll();
    expect(lab.now).toBe(WEEK);
  });
});
