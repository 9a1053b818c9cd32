import { expect, test } from "vitest";
import { foundingSchema } from "../../../core/features/lab/founding.ts";
import { parse } from "../../../core/forms/parse.ts";
import { kiln, pottery } from "../support/kiln.ts";

const add = { type: "character.add", name: "Cat", sheet: { skill: 1 } };

test.each<[string, string, unknown]>([
  ["type", "is missing", {}],
  ["type", "must be text", { type: 7 }],
  ["type", "no such command", { type: "opera.experiment" }],
  ["type", "no such command", { type: "constructor" }],
  ["name", "can't be empty", { ...add, name: "   " }],
  ["name", "at most 80", { ...add, name: "x".repeat(81) }],
  ["name", "one line", { ...add, name: "two\nlines" }],
  ["sheet", "is missing", { type: add.type, name: "Cat" }],
  ["sheet", "must be an object", { ...add, sheet: "good" }],
  ["sheet.skill", "is missing", { ...add, sheet: {} }],
  ["sheet.skill", "from 0 to 6", { ...add, sheet: { skill: 7 } }],
  ["sheet.skill", "whole number", { ...add, sheet: { skill: 1.5 } }],
  ["sheet.skill", "whole number", { ...add, sheet: { skill: "1" } }],
  ["sheet.luck", "not a known field", { ...add, sheet: { skill: 1, luck: 3 } }],
  ["seat", "not a known field", { ...add, seat: "mine" }],
  ["purseCp", "can't be negative", { ...add, purseCp: -1 }],
  ["purseCp", "whole coins", { ...add, purseCp: 0.5 }],
  ["purseCp", "more money", { ...add, purseCp: 1e300 }],
  ["character", "must be an id", { type: "kiln.fire", character: 3 }],
  ["seconds", "above 0", { type: "clock.advance", seconds: 0 }],
  ["seconds", "above 0", { type: "clock.advance", seconds: -60 }],
  ["seconds", "whole seconds", { type: "clock.advance", seconds: 1.5 }],
  ["seconds", "1,000 years", { type: "clock.advance", seconds: 1e15 }],
  ["rate", "must be a number", { type: "clock.run", rate: 0 }],
  ["dice", "server, table, table-all", { type: "settings.edit", dice: "loaded" }],
  ["notation", "at “fish”", { type: "dice.roll", notation: "2d6+fish" }],
  ["notation", "must be dice", { type: "dice.roll", notation: 20 }],
  ["notation", "at most 100", { type: "dice.roll", notation: `d6${"+1".repeat(50)}` }],
  ["notation", "at most 100", { type: "dice.roll", notation: "(".repeat(50_000) }],
  ["faces", "gives 2 numbers", { type: "dice.roll", notation: "2d6", faces: [1] }],
  ["faces", "d6 can't show 7", { type: "dice.roll", notation: "2d6", faces: [1, 7] }],
  ["faces.0", "must be", { type: "dice.roll", notation: "d6", faces: [null] }],
])("%s: %s", (field, mistake, input) => {
  const refusal = pottery().lab.refusal(input);
  expect(refusal).toMatchObject({ ground: "malformed", field, detail: expect.stringContaining(mistake) });
  expect(refusal.detail).toContain(`${field}: `);
});

test.each([null, "clock.pause", 3])("the body %j must be an object", (input) => {
  expect(pottery().lab.refusal(input).detail).toBe("The body: must be an object.");
});

test.each(["nothing", "constructor", "__proto__"])("the id %s names nothing", (id) => {
  const { lab } = pottery();
  expect(
    [
      { type: "kiln.fire", character: id },
      { type: "activity.interrupt", activity: id },
      { type: "lot.use", lot: id },
      { type: "roll.enter", request: id },
      { type: "decision.dismiss", decision: id },
    ].map((command) => lab.refusal(command).code),
  ).toEqual(["unknown-character", "unknown-activity", "unknown-lot", "unknown-request", "unknown-decision"]);
});

test.each([
  ["name", { name: "" }],
  ["settings.dice", { settings: { dice: "loaded" } }],
  ["settings.weather", { settings: { weather: "fine" } }],
  ["lab.slots", { lab: { slots: 0 } }],
])("a new lab's bad %s is named", (field, mistake) => {
  expect(parse(foundingSchema(kiln), { name: "Lab", rulebook: "kiln", ...mistake }).refusal?.field).toBe(field);
});

test("a name that looks like markup is kept as it was typed", () => {
  const { lab } = pottery();
  const name = `<b>Zoë</b> & "$1"`;
  expect(lab.sentences(lab.send({ ...add, name }))).toEqual([expect.stringContaining(name)]);
});
