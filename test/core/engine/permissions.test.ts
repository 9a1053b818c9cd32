import { expect, test } from "vitest";
import { checkPermission } from "../../../core/engine/check.ts";
import { registryOf } from "../../../core/engine/registry.ts";
import { pottery } from "../support/kiln.ts";
import { SPECTATOR } from "../support/lab.ts";

function busyPottery() {
  const table = pottery();
  const { lab, ann } = table;
  const lot = lab.create({ type: "lot.add", character: ann, name: "clay", units: 5 });
  return { ...table, lot, activity: lab.create({ type: "kiln.fire", character: ann }) };
}

test("a spectator sends no command and is offered none", () => {
  const { lab } = busyPottery();
  const types = [...registryOf(lab.book).commands.keys()];
  const codes = types.map((type) => checkPermission(lab.book, lab.open, SPECTATOR, { type })?.code);
  expect(new Set(codes)).toEqual(new Set(["read-only"]));
  expect(lab.offers(SPECTATOR)).toEqual([]);
});

test("the clock, the lab, gifts from nowhere, conditions and the inbox are the referee's alone", () => {
  const { lab, alice, ann, lot } = busyPottery();
  for (const command of [
    { type: "clock.advance", seconds: 1 },
    { type: "clock.next" },
    { type: "clock.run", rate: 1 },
    { type: "clock.pause" },
    { type: "lab.edit", slots: 9 },
    { type: "lab.rename", name: "Mine" },
    { type: "settings.edit", dice: "table" },
    { type: "lot.add", character: ann, name: "gold" },
    { type: "lot.edit", lot, units: 99 },
    { type: "condition.add", character: ann, name: "Blessed" },
    { type: "condition.end", character: ann, name: "Blessed" },
    { type: "decision.dismiss", decision: "any" },
  ]) {
    expect(lab.refusal(command, alice), command.type).toMatchObject({ ground: "forbidden", code: "referee-only" });
  }
});

test("a player acts for their own characters alone, and the referee for anyone", () => {
  const { lab, alice, bob, ann, ben, lot, activity } = busyPottery();
  for (const command of [
    { type: "character.edit", character: ann, name: "Anne" },
    { type: "purse.adjust", character: ann, changeCp: -1 },
    { type: "lot.use", lot },
    { type: "lot.sell", lot },
    { type: "lot.discard", lot },
    { type: "lot.give", lot, to: ben },
    { type: "activity.interrupt", activity },
  ]) {
    expect(lab.refusal(command, bob), command.type).toMatchObject({ ground: "forbidden", code: "not-your-character" });
    expect(lab.fork().send(command, alice).commits).toMatchObject([{ by: alice.seat }]);
    expect(lab.fork().send(command).commits).toHaveLength(1);
  }
});

test("nobody works with another character's lot", () => {
  const { lab, bob, ben, lot } = busyPottery();
  expect(lab.refusal({ type: "kiln.fire", character: ben, lot }, bob).ground).toBe("forbidden");
  expect(lab.refusal({ type: "kiln.fire", character: ben, lot }).code).toBe("not-their-lot");
});

test("only a character's own player brings them back", () => {
  const { lab, alice, bob, ben } = pottery();
  lab.send({ type: "character.retire", character: ben }, bob);
  expect(lab.refusal({ type: "character.recall", retired: ben }, alice).ground).toBe("forbidden");
});

test("a player is offered what is theirs, with the reason for what they can't do now", () => {
  const { lab, alice, ann, lot, activity } = busyPottery();
  const offers = lab.offers(alice);
  expect(new Set(offers.map(({ about }) => about))).toEqual(new Set([ann, lot, activity]));
  expect(offers.map(({ command }) => command.type)).not.toContain("lot.edit");
  expect(offers.find(({ startsWork }) => startsWork)?.refusal?.code).toBe("character-busy");
  expect(offers.find(({ about }) => about === activity)).toMatchObject({ title: "Give up", refusal: undefined });
});
