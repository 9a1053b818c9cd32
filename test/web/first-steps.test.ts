import { expect, test } from "vitest";
import { opera } from "../../core/rulebooks/opera/index.ts";
import { progressOf, startsIn } from "../../web/screens/first/steps.ts";
import { TestLab } from "../core/support/lab.ts";

const ALCHEMIST = { type: "character.add", name: "Maria", sheet: { skill: 3 } };
const nextIn = (lab: TestLab<any>, saved = true) => progressOf(lab.open, startsIn(lab.standing)[0], saved).next;

test("a new referee is led through five steps, and then left alone", () => {
  const lab = new TestLab(opera);
  expect([nextIn(lab, false), nextIn(lab)]).toEqual(["link", "invite"]);
  lab.seat("Ada");
  expect(nextIn(lab)).toBe("character");
  const character = lab.create(ALCHEMIST);
  // With nothing on the fire, this isn't yet the last step.
  lab.send({ type: "clock.advance", seconds: 3600 });
  expect(nextIn(lab)).toBe("work");
  lab.send({ type: "opera.experiment", character, substance: "copper", units: 1 });
  expect(nextIn(lab)).toBe("clock");
  lab.send({ type: "clock.next" });
  expect(nextIn(lab)).toBeUndefined();
});

test("a referee who plays alone passes over the invitation, but not over their own link", () => {
  const lab = new TestLab(opera);
  lab.create(ALCHEMIST);
  expect([nextIn(lab, false), nextIn(lab)]).toEqual(["link", "work"]);
});
