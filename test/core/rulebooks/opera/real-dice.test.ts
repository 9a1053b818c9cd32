import { expect, test } from "vitest";
import { describeRequest } from "../../../../core/engine/roll-events.ts";
import { YEAR } from "../../../../core/text/time.ts";
import { SP, Workshop } from "./workshop.ts";

/** Sees work through on real dice, and gives what the table was asked before each throw. */
function prompts(lab: Workshop, verb: string, fields: object, throws: number[][]): string[] {
  lab.send({ type: "settings.edit", dice: "table" });
  lab.do(verb, fields);
  lab.advance(YEAR);
  return throws.map((faces) => {
    const asked = describeRequest(lab.requests[0]!, lab.book);
    lab.enter(faces);
    return asked;
  });
}

test("an execution asks for the opus's bonus and the loss's multiplier, and counts both", () => {
  const lab = new Workshop({ lab: { valueCp: 5000 * SP } });
  expect(prompts(lab, "execute", { opus: lab.learn() }, [[10], [11], [3]])).toEqual([
    "a d20: Alchemy check (10 or under)",
    "a d20 plus 2: Disaster check (13 or over)",
    "a d20 times 100: Damage to the laboratory",
  ]);
  expect([lab.open.lab.valueCp, lab.lots.length]).toEqual([4700 * SP, 1]);
});

test("a magnet's range is asked for in feet, and the opus keeps the die alone", () => {
  const lab = new Workshop();
  const asked = prompts(lab, "experiment", {}, [[1], [15], [3], [1, 2, 3], [2], [20], [1]]);
  expect(asked).toContain("a d4 times 5: How far its magnetism reaches");
  expect(lab.opera[0]!.procedure!.results).toMatchObject([{ magnetRange: 3 }]);
});

test("the mishap chart asks for alchahest's doubling, and for the whole of a loss", () => {
  const lab = new Workshop({ settings: { mishapChart: true } });
  const asked = prompts(lab, "experiment", { alchahest: true }, [[20], [2], [80], [1, 1, 1], [1], [1]]);
  expect(asked.slice(3)).toEqual([
    "three d8s times 2: Injury",
    "a d20 times 100 plus 1,000: Damage to the laboratory",
    "a d4 plus 1: Weeks of repairs",
  ]);
});
