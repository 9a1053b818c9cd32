import { expect, test } from "vitest";
import { DAY, HOUR } from "../../../core/text/time.ts";
import { verified } from "../support/exports.ts";
import { pottery } from "../support/kiln.ts";

const reason = "House rule";

function firing(hidden = false) {
  const table = pottery();
  return { ...table, activity: table.lab.create({ type: "kiln.fire", character: table.ann, hidden }) };
}

test.each([false, true])("retimed work ends at its new time, and a secret one (%s) stays secret", (hidden) => {
  const { lab, activity } = firing(hidden);
  const retimed = lab.send({ type: "activity.retime", activity, seconds: DAY, reason });
  expect(lab.sentences(retimed, "referee")[0]).toContain(`by the referee's word (${reason})`);
  expect(retimed.atTable.commits.length).toBe(hidden ? 0 : 1);
  expect(lab.open.activities[activity].endsAt).toBe(hidden ? null : DAY);
  expect(lab.advance(DAY - 1).types).not.toContain("activity.finished");
  expect(lab.advance(1).types).toContain("activity.finished");
});

test("a secret time can be told, once", () => {
  const { lab, activity } = firing(true);
  const due = lab.secret.dueAt[activity];
  lab.send({ type: "activity.revealTime", activity, reason });
  expect([lab.replay("table").open.activities[activity].dueAt, lab.secret.dueAt]).toEqual([due, {}]);
  expect(lab.refusal({ type: "activity.revealTime", activity, reason }).code).toBe("not-secret");
});

test("dice taken in hand wait for the referee, whose choice is marked", () => {
  const { lab, alice, activity } = firing();
  expect(lab.send({ type: "activity.takeDice", activity }).atTable.commits).toEqual([]);
  lab.advance(HOUR);
  const enter = { type: "roll.enter", request: lab.requests[0].request };
  expect(lab.refusal(enter, alice).code).toBe("not-your-character");
  expect(lab.refusal({ ...enter, reason }).detail).toContain("faces");
  const chosen = lab.send({ ...enter, faces: [1, 1], reason });
  expect(chosen.one("activity.finished").outcome).toBe("failure");
  expect(lab.sentences(chosen)[0]).toBe(`Firing: the referee chooses 1 on two d6s, keeping the higher (${reason}).`);
  expect([verified(lab.log).count("overridden"), lab.secret.inHand]).toEqual([1, {}]);
});

test.each([
  ["in hand", {}, "Firing: the referee chooses 1 on two d6s, keeping the higher (no reason given)."],
  ["in hand", { chosen: false }, "Firing: it came up 1 on two d6s, keeping the higher. The real dice showed 1 and 1."],
  ["a player's", {}, "Firing: it came up 1 on two d6s, keeping the higher. The real dice showed 1 and 1."],
  ["a player's", { chosen: true }, "Firing: the referee chooses 1 on two d6s, keeping the higher (no reason given)."],
])("when the dice are %s, faces that the referee enters with %j are logged as: %s", (whose, fields, sentence) => {
  const { lab, activity } = firing();
  lab.send(whose === "in hand" ? { type: "activity.takeDice", activity } : { type: "settings.edit", dice: "table" });
  lab.advance(HOUR);
  const entered = lab.send({ type: "roll.enter", request: lab.requests[0].request, faces: [1, 1], ...fields });
  expect(lab.sentences(entered)[0]).toBe(sentence);
});

test("a player can't choose a result", () => {
  const { lab, alice } = firing();
  lab.send({ type: "settings.edit", dice: "table" });
  lab.advance(HOUR);
  const enter = { type: "roll.enter", request: lab.requests[0].request, faces: [1, 1] };
  expect(lab.refusal({ ...enter, chosen: true }, alice).code).toBe("referee-only");
  expect(lab.send(enter, alice).one("roll").overridden).toBeUndefined();
});

test("a chosen result needs faces, and only a chosen one has a reason", () => {
  const { lab, activity } = firing();
  lab.send({ type: "activity.takeDice", activity });
  lab.advance(HOUR);
  const enter = { type: "roll.enter", request: lab.requests[0].request };
  expect(lab.refusal({ ...enter, chosen: true }).field).toBe("faces");
  expect(lab.refusal({ ...enter, faces: [1, 1], chosen: false, reason }).field).toBe("reason");
  expect(lab.sentences(lab.send(enter))[0]).toMatch(/came up/);
});

test("dice that are handed back roll by themselves", () => {
  const { lab, activity } = firing();
  for (const taken of [true, false]) lab.send({ type: "activity.takeDice", activity, taken });
  expect(lab.advance(HOUR).types).toContain("activity.finished");
});

test("a revealed secret reaches the table with its reason", () => {
  const { lab } = pottery();
  expect(lab.sentences(lab.send({ type: "secret.reveal", lines: ["It is lead."], reason }))).toEqual([
    "The referee reveals a secret (House rule): It is lead.",
  ]);
  expect(lab.refusal({ type: "secret.reveal", lines: [], reason }).detail).toContain("lines");
});

test("an override needs the referee, and a reason", () => {
  const { lab, alice, activity } = firing(true);
  for (const command of [
    { type: "activity.retime", activity, seconds: DAY },
    { type: "activity.revealTime", activity },
    { type: "secret.reveal", lines: ["It is lead."] },
  ]) {
    expect(lab.refusal({ ...command, reason }, alice).code).toBe("referee-only");
    expect(lab.refusal({ ...command, reason: "" }).detail).toContain("reason");
  }
});
