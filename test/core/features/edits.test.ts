import { expect, test } from "vitest";
import { LIMITS } from "../../../core/forms/limits.ts";
import { pottery } from "../support/kiln.ts";

test("a new character belongs to the seat that added them, with the sheet's defaults", () => {
  const { lab, bob } = pottery();
  const cat = lab.create({ type: "character.add", name: "  Cat ", sheet: { skill: 2 } }, bob);
  expect(lab.open.characters[cat]).toMatchObject({
    seat: bob.seat,
    name: "Cat",
    sheet: { skill: 2, age: 30 },
    purseCp: 0,
  });
});

test("an edit of a sheet leaves the rest alone, and falls back to no default", () => {
  const { lab, ann } = pottery();
  lab.send({ type: "character.edit", character: ann, sheet: { age: 70 } });
  const edited = lab.send({ type: "character.edit", character: ann, name: "Ann", sheet: { skill: 4 } });
  expect(lab.open.characters[ann]!.sheet).toEqual({ skill: 4, age: 70 });
  expect(lab.sentences(edited)).toEqual(["Ann's sheet is changed. Skill: 4."]);
});

test("an edit of the settings or the lab changes only what it names", () => {
  const { lab } = pottery({ settings: { debt: "refuse" }, lab: { slots: 5 } });
  lab.send({ type: "settings.edit", dice: "table" });
  lab.send({ type: "lab.edit" });
  lab.send({ type: "lab.rename", name: "The Attic" });
  expect(lab.open).toMatchObject({ name: "The Attic", settings: { dice: "table", debt: "refuse" }, lab: { slots: 5 } });
  lab.send({ type: "lab.edit", slots: 1 });
  expect(lab.open.lab).toEqual({ slots: 1 });
});

test("a retired character does nothing until brought back, and the log still names them", () => {
  const { lab, alice, ann } = pottery();
  const left = lab.send({ type: "character.retire", character: ann }, alice);
  expect(lab.sentences(left)).toEqual([expect.stringContaining("Ann")]);
  expect(lab.refusal({ type: "kiln.fire", character: ann }, alice).code).toBe("unknown-character");
  expect(lab.offers(alice)).toEqual([]);
  lab.send({ type: "character.recall", retired: ann }, alice);
  expect(lab.send({ type: "kiln.fire", character: ann }, alice).types).toContain("activity.started");
});

test("nobody retires with work on the bench", () => {
  const { lab, ann } = pottery();
  lab.send({ type: "kiln.fire", character: ann });
  expect(lab.refusal({ type: "character.retire", character: ann }).code).toBe("character-busy");
});

test("a lab holds only so many characters", () => {
  const { lab } = pottery();
  const add = { type: "character.add", name: "Extra", sheet: { skill: 0 } };
  for (let count = 2; count < LIMITS.characters; count++) lab.send(add);
  expect(lab.refusal(add).code).toBe("too-many-characters");
});
