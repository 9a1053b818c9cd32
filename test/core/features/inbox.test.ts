import { expect, test } from "vitest";
import type { Rulebook } from "../../../core/engine/rulebook.ts";
import { askReferee } from "../../../core/features/inbox/inbox.ts";
import { HOUR } from "../../../core/text/time.ts";
import { type Kiln, kiln } from "../support/kiln.ts";
import { TestLab } from "../support/lab.ts";

const curious: Rulebook<Kiln> = {
  ...kiln,
  onDue(step, activity) {
    kiln.onDue(step, activity);
    askReferee(step, "What colour is it?", { type: "lot.edit", lot: `${step.id}-lot`, note: "Green." });
  },
};

function asked() {
  const lab = new TestLab(curious);
  const character = lab.create({ type: "character.add", name: "Ann", sheet: { skill: 1 } });
  lab.send({ type: "kiln.fire", character });
  lab.script({ Firing: 12 });
  const ended = lab.advance(HOUR);
  return { lab, character, ended, lot: ended.one("lot.added").lot, decision: Object.values(lab.secret.decisions)[0]! };
}

test("a decision goes to the referee alone, and holds nobody up", () => {
  const { lab, character, ended, decision } = asked();
  expect(decision).toMatchObject({ question: "What colour is it?", raisedAt: HOUR });
  expect(ended.atTable.types).not.toContain("decision.raised");
  expect(lab.send({ type: "kiln.fire", character }).types).toContain("activity.started");
});

test("its suggestion is a command that settles it, once", () => {
  const { lab, lot, decision } = asked();
  lab.send(decision.suggestion);
  expect([lab.open.lots[lot]!.note, lab.secret.decisions]).toEqual(["Green.", {}]);
  expect(lab.refusal(decision.suggestion).code).toBe("unknown-decision");
});

test("the referee may give another answer", () => {
  const { lab, lot, decision } = asked();
  lab.send({ ...decision.suggestion, note: "Red." });
  expect([lab.open.lots[lot]!.note, lab.secret.decisions]).toEqual(["Red.", {}]);
});

test("one whose lot is gone can still be dismissed, unseen by the table", () => {
  const { lab, lot, decision } = asked();
  lab.send({ type: "lot.discard", lot });
  expect(lab.refusal(decision.suggestion).code).toBe("unknown-lot");
  expect(lab.send({ type: "decision.dismiss", decision: decision.id }).atTable.commits).toEqual([]);
  expect(lab.secret.decisions).toEqual({});
});
