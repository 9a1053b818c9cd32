import { expect, test } from "vitest";
import type { Happened } from "../../support/happened.ts";
import { SP, Workshop } from "./workshop.ts";

const loyaltyRolls = (happened: Happened): string[] => happened.rolls.filter((roll) => roll.startsWith("Loyalty"));

function tempted() {
  const lab = new Workshop();
  const [opus, apprentices] = [lab.learn(), lab.hire("Pip")];
  lab.work("execute", { opus, apprentices }, { Loyalty: 8 });
  return { lab, opus, suggestion: lab.decisions[0]!.suggestion };
}

test("after a success, each apprentice at the work rolls 2d6 in secret, and above 7 the referee decides", () => {
  const lab = new Workshop();
  const apprentices = lab.hire("Pip", "Quill", "Idle").slice(0, 2);
  const ended = lab.work("experiment", { apprentices }, { Loyalty: [7, 8] });
  expect(loyaltyRolls(ended)).toEqual(["Loyalty: Pip 2d6", "Loyalty: Quill 2d6"]);
  expect(loyaltyRolls(ended.atTable)).toEqual([]);
  expect(lab.decisions).toMatchObject([{ suggestion: { apprentice: apprentices[1] } }]);
  expect(Object.keys(lab.open.rules.apprentices)).toHaveLength(3);
});

test("the referee can set an apprentice's loyalty", () => {
  const lab = new Workshop();
  const apprentices = lab.hire("Pip");
  lab.do("editApprentice", { apprentice: apprentices[0], name: "Pip", loyalty: 10, saveBreath: 16 });
  lab.work("experiment", { apprentices }, { Loyalty: 10 });
  expect(lab.decisions).toEqual([]);
  lab.work("experiment", { apprentices }, { Loyalty: 11 });
  expect(lab.decisions).toHaveLength(1);
});

test("there is no check after a failure, a modification or a combination", () => {
  const lab = new Workshop();
  const [opus, second, apprentices] = [lab.learn(), lab.learn(), lab.hire("Pip")];
  expect(loyaltyRolls(lab.work("experiment", { apprentices }, { "Alchemy check": 20 }))).toEqual([]);
  expect(loyaltyRolls(lab.work("modify", { opus, apprentices, parameter: "duration" }))).toEqual([]);
  expect(loyaltyRolls(lab.work("combine", { opus, second, apprentices }))).toEqual([]);
});

test("one who leaves may take the opus that was executed", () => {
  const { lab, suggestion } = tempted();
  lab.send(suggestion);
  expect([lab.open.rules.apprentices, lab.opera, lab.decisions]).toEqual([{}, [], []]);
});

test.each([
  [400, 9500],
  [50_000, 0],
])("one who leaves with equipment worth %d sp leaves a lab of %d", (equipment, left) => {
  const { lab, suggestion } = tempted();
  lab.send({ ...suggestion, opus: undefined, equipmentCp: equipment * SP } as typeof suggestion);
  expect([lab.open.lab.valueCp, lab.opera.length]).toEqual([left * SP, 1]);
});

test("if they stay, the table never hears of it", () => {
  const { lab, suggestion } = tempted();
  expect(lab.send({ ...suggestion, leaves: false }).atTable.commits).toEqual([]);
  expect([Object.keys(lab.open.rules.apprentices).length, lab.opera.length, lab.decisions]).toEqual([1, 1, []]);
});

test("an apprentice works for their own master, and can't be dismissed to dodge the check", () => {
  const lab = new Workshop();
  const apprentices = lab.hire("Pip");
  expect(lab.whyNot("experiment", { character: lab.ben, apprentices })).toBe("unknown-apprentice");
  const activity = lab.do("experiment", { apprentices });
  expect(lab.whyNot("dismiss", { apprentice: apprentices[0] })).toBe("apprentice-busy");
  lab.finish(activity);
  lab.do("dismiss", { apprentice: apprentices[0] });
  expect(lab.open.rules.apprentices).toEqual({});
});

test("one who is dismissed after failing the check can still run off with the opus", () => {
  const { lab, suggestion } = tempted();
  lab.send(lab.command("dismiss", { apprentice: suggestion.apprentice }), lab.alice);
  expect(lab.sentences(lab.send(suggestion))[0]).toBe("Pip has run off from Ann.");
  expect([lab.opera, lab.decisions]).toEqual([[], []]);
});

test("one who was dismissed with no check to answer for is gone", () => {
  const lab = new Workshop();
  const [apprentice] = lab.hire("Pip");
  lab.do("dismiss", { apprentice });
  expect(lab.whyNot("desert", { apprentice })).toBe("unknown-apprentice");
});

test("one who has failed twice runs off only once", () => {
  const { lab, opus, suggestion } = tempted();
  lab.work("execute", { opus, apprentices: [suggestion.apprentice] }, { Loyalty: 8 });
  expect([lab.send(suggestion).all("decision.closed").length, lab.decisions]).toEqual([2, []]);
});
