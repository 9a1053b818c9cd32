import { expect, test } from "vitest";
import { FUEL_CP, pottery } from "../support/kiln.ts";

test("a player adjusts their own purse, and the log says by how much and why", () => {
  const { lab, alice, ann } = pottery();
  const adjusted = lab.send({ type: "purse.adjust", character: ann, changeCp: 1234, reason: "loot" }, alice);
  expect(lab.open.characters[ann]!.purseCp).toBe(2234);
  expect(lab.sentences(adjusted)).toEqual(["Ann receives 12 gp 3 sp 4 cp for loot."]);
});

test("a purse may go into debt, and the log warns of it", () => {
  const { lab, ann } = pottery();
  lab.send({ type: "purse.adjust", character: ann, changeCp: -970 });
  const started = lab.send({ type: "kiln.fire", character: ann });
  expect(lab.open.characters[ann]!.purseCp).toBe(30 - FUEL_CP);
  expect(lab.sentences(started)).toContainEqual(expect.stringContaining("7 sp in debt"));
});

test("a lab that refuses debt lets a purse be emptied, and no more", () => {
  const { lab, ann } = pottery({ settings: { debt: "refuse" } });
  expect(lab.refusal({ type: "purse.adjust", character: ann, changeCp: -1001 }).code).toBe("cannot-afford");
  lab.send({ type: "purse.adjust", character: ann, changeCp: FUEL_CP - 1000 });
  lab.send({ type: "kiln.fire", character: ann });
  expect(lab.open.characters[ann]!.purseCp).toBe(0);
});

test("an old debt can be paid down after debt is refused", () => {
  const { lab, ann } = pottery();
  lab.send({ type: "purse.adjust", character: ann, changeCp: -1500 });
  lab.send({ type: "settings.edit", debt: "refuse" });
  lab.send({ type: "purse.adjust", character: ann, changeCp: 100 });
  expect(lab.open.characters[ann]!.purseCp).toBe(-400);
});
