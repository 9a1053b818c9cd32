import { expect, test } from "vitest";
import { DAY } from "../../../../core/text/time.ts";
import type { Script } from "../../support/script.ts";
import { outcomeOf, SP, Workshop } from "./workshop.ts";

const GLOW = { result: 13, glowDistance: 1, glowIntensity: 2, glowCharacter: 3, glowDuration: 4 };
const BLUE = { result: 5, appearance: 2, colour: 2 };

function modified(dice: object, parameter: string, script: Script = {}) {
  const lab = new Workshop();
  const opus = lab.learn(dice, { rating: 3 });
  const [old, began] = [lab.opera[0]!, lab.now];
  const ended = lab.work("modify", { opus, parameter }, script);
  return { lab, old, ended, took: lab.now - began, version: lab.opera[1]?.procedure };
}

test("one parameter is rolled again, as a new version with the same rating; the old one is kept", () => {
  const { lab, old, version } = modified(GLOW, "glowIntensity", { Glow: 6 });
  expect(lab.opera[0]).toEqual(old);
  expect(version).toEqual({ ...old.procedure, results: [{ ...GLOW, glowIntensity: 6 }] });
});

test("it takes a day and the old duration, and has no product", () => {
  const { lab, took } = modified(GLOW, "duration", { Duration: [8, 8] });
  expect([took, lab.lots]).toEqual([8 * DAY, []]);
});

test("the duration is one parameter, with both of its rolls", () => {
  const { version } = modified(GLOW, "duration", { Duration: [3, 7] });
  expect(version).toMatchObject({ duration: { number: 3, unit: "month" }, results: [GLOW] });
});

test.each([
  [15, "success", 2],
  [16, "failure", 1],
])("against 12 and a rating of 3, a %d is a %s", (roll, outcome, opera) => {
  const { lab, ended } = modified(GLOW, "glowDistance", { "Alchemy check": roll });
  expect([outcomeOf(ended), lab.opera.length]).toEqual([outcome, opera]);
});

test("all that hangs from the parameter goes with it", () => {
  expect(modified(BLUE, "appearance", { Appearance: 3, Transparency: 4 }).version!.results).toEqual([
    { result: 5, appearance: 3, transparency: 4 },
  ]);
});

test("what hangs from it is rolled again even if it comes up the same", () => {
  expect(modified(BLUE, "appearance", { Appearance: 2, Colour: 9 }).version!.results).toEqual([{ ...BLUE, colour: 9 }]);
});

test("a Result of 1 to 4 can be rolled again, with its own rolls", () => {
  expect(modified({ result: 4 }, "result", { Result: 17, Radiation: 6 }).version!.results).toEqual([
    { result: 17, radiation: 6 },
  ]);
});

test("no other Result can, nor a roll that the opus doesn't hold", () => {
  const lab = new Workshop();
  const opus = lab.learn(BLUE);
  expect(lab.whyNot("modify", { opus, parameter: "result" })).toBe("result-fixed");
  expect(lab.whyNot("modify", { opus, parameter: "transparency" })).toBe("unknown-parameter");
});

test("a base is optional: it gives its bonus and is used up", () => {
  const lab = new Workshop();
  const order = { opus: lab.learn(), parameter: "duration", substance: "potash", units: 100 };
  expect(lab.target("modify", order)).toBe(12 + 2 + 2);
  lab.work("modify", order);
  expect([lab.purseCp, lab.lots]).toEqual([900 * SP, []]);
  expect(lab.refusal(lab.command("modify", { ...order, units: 0 })).field).toBe("units");
});
