import { expect, test } from "vitest";
import { crewFields } from "../../../../core/rulebooks/opera/undertaking.ts";
import { WEEK } from "../../../../core/text/time.ts";
import { SP, Workshop } from "./workshop.ts";

const warnings = (lab: Workshop, verb: string, fields: object): string[] =>
  lab.forecast(lab.command(verb, fields)).warnings;

test.each([
  [3, []],
  [4, [expect.stringContaining("1 more week for nothing")]],
  [30, [expect.stringContaining("27 more weeks for nothing")]],
])("%i extra weeks are warned of if any add nothing", (extraWeeks, expected) => {
  expect(warnings(new Workshop(), "experiment", { extraWeeks })).toEqual(expected);
});

test.each([
  [7, ["You would use up 7 measures for no bonus."]],
  [10, []],
  [150, ["You would use up 50 measures for no bonus."]],
])("so are %i units that a modification would use up", (units, expected) => {
  const lab = new Workshop();
  const fields = { opus: lab.learn(), parameter: "duration", substance: "clay", units };
  expect(warnings(lab, "modify", fields)).toEqual(expected);
});

test.each([
  [0, ["Ben adds nothing to the target."]],
  [1, []],
])("and a collaborator of skill %i", (skill, expected) => {
  const lab = new Workshop({ ben: { skill } });
  expect(warnings(lab, "experiment", { collaborator: lab.ben })).toEqual(expected);
});

test("the collaborators on offer are the willing, and the player's own characters", () => {
  const lab = new Workshop();
  lab.create({ type: "character.add", name: "Cat", sheet: { skill: 1 } }, lab.alice);
  const { prompt } = crewFields.collaborator;
  const offered = (character: string) =>
    "options" in prompt && prompt.options(lab.open, { character }).map(({ label }) => label);
  expect([offered(lab.ann), offered(lab.ben)]).toEqual([["Ben", "Cat"], []]);
});

test("an investment says what it costs and gives, and warns of debt", () => {
  const lab = new Workshop({ lab: { valueCp: 2500 * SP } });
  expect(warnings(lab, "invest", { valueCp: 1000 * SP })).toEqual([]);
  expect(lab.forecast(lab.command("invest", { valueCp: 600 * SP, libraryCp: 8000 * SP }))).toMatchObject({
    facts: [
      { text: "8,600 sp" },
      { text: "It will be worth 3,100 sp, for +3" },
      { text: "It will be worth 8,000 sp, for +7, the most that it can give" },
    ],
    warnings: ["This puts Ann in debt."],
  });
});

test("burning an opus, or parting with the original, names it first", () => {
  const lab = new Workshop();
  const opus = lab.do("handOut", { name: "The Green Lion" });
  const named = [expect.stringContaining("The Green Lion")];
  expect(warnings(lab, "burn", { opus })).toEqual(named);
  expect(warnings(lab, "pass", { opus, to: lab.ben, keep: false })).toEqual(named);
  expect(warnings(lab, "pass", { opus, to: lab.ben })).toEqual([]);
});

test("giving up says whether the materials are kept or lost, and names them", () => {
  const lab = new Workshop();
  const givingUp = { type: "activity.interrupt", activity: lab.do("experiment") };
  expect(lab.forecast(givingUp).facts[0]).toEqual({ label: "Back to the stores", text: "7 measures of salt" });
  lab.advance(WEEK);
  expect(lab.forecast(givingUp).warnings).toEqual([expect.stringMatching(/lose.*7 measures of salt.*Disaster check/)]);
});
