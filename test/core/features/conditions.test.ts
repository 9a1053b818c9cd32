import { expect, test } from "vitest";
import { DAY, HOUR, YEAR } from "../../../core/text/time.ts";
import { pottery } from "../support/kiln.ts";

function afflicted(...spans: (number | undefined)[]) {
  const table = pottery();
  const { lab, ann } = table;
  for (const seconds of spans) lab.send({ type: "condition.add", character: ann, name: "Singed", seconds });
  return { ...table, conditions: () => lab.open.characters[ann]!.conditions };
}

test("a timed condition expires on the game clock", () => {
  const { lab, conditions } = afflicted(HOUR);
  lab.advance(HOUR - 1);
  expect(conditions()).toHaveLength(1);
  expect(lab.advance(DAY).commits[1]).toMatchObject({ gameTime: HOUR, events: [{ type: "condition.ended" }] });
  expect(conditions()).toEqual([]);
});

test.each([
  [HOUR, DAY, DAY],
  [DAY, HOUR, DAY],
  [undefined, HOUR, null],
  [HOUR, undefined, null],
])("a repeat keeps the later end: %s then %s", (first, second, until) => {
  expect(afflicted(first, second).conditions()).toEqual([{ name: "Singed", until }]);
});

test("conditions that end together all end, and a longer one stays", () => {
  const { lab, ann, conditions } = afflicted(HOUR);
  lab.send({ type: "condition.add", character: ann, name: "Deaf", seconds: HOUR });
  lab.send({ type: "condition.add", character: ann, name: "Blue", seconds: DAY });
  lab.advance(HOUR);
  expect(conditions()).toEqual([{ name: "Blue", until: DAY }]);
});

test("one with no end lasts until the referee ends it", () => {
  const { lab, ann, conditions } = afflicted(undefined);
  const end = { type: "condition.end", character: ann, name: "Singed" };
  lab.advance(100 * YEAR);
  lab.send(end);
  expect(conditions()).toEqual([]);
  expect(lab.refusal(end).code).toBe("unknown-condition");
});

test("a condition that runs out as work ends is gone before the work is judged", () => {
  const { lab, ann } = pottery();
  lab.send({ type: "kiln.fire", character: ann, seconds: HOUR });
  lab.send({ type: "condition.add", character: ann, name: "Singed", seconds: HOUR });
  expect(lab.advance(HOUR).types.slice(1, 3)).toEqual(["condition.ended", "roll"]);
});
