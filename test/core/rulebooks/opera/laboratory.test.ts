import { describe, expect, test } from "vitest";
import { WEEK } from "../../../../core/text/time.ts";
import { outcomeOf, SP, Workshop } from "./workshop.ts";

test("a new lab has 10,000 sp, 30 squares and no library, and a sheet saves on 13 and 16", () => {
  const lab = new Workshop();
  expect(lab.open.lab).toEqual({ valueCp: 10_000 * SP, squares: 30, libraryCp: 0 });
  expect(lab.open.characters[lab.ann]!.sheet).toMatchObject({ saveDevice: 13, saveBreath: 16 });
});

test("there is a slot for every ten whole squares, and at least one", () => {
  const slots = [10, 19, 20, 35]
    .map((squares) => new Workshop({ lab: { squares } }))
    .map((lab) => lab.book.slots(lab.open));
  expect(slots).toEqual([1, 1, 2, 3]);
  expect(new Workshop().refusal({ type: "lab.edit", squares: 9 }).field).toBe("squares");
});

test("a slot is held until the work ends, supervised or not", () => {
  const lab = new Workshop({ lab: { squares: 19 } });
  const activity = lab.do("experiment");
  lab.advance(WEEK);
  expect(lab.whyNot("experiment", { character: lab.ben })).toBe("no-free-slot");
  lab.finish(activity);
  expect(lab.do("experiment", { character: lab.ben })).toBeTruthy();
});

test("under 1,000 sp nothing new starts, and running work goes on", () => {
  const lab = new Workshop();
  const activity = lab.do("experiment");
  lab.send({ type: "lab.edit", valueCp: 1000 * SP - 1 });
  expect(lab.whyNot("experiment", { character: lab.ben })).toBe("lab-unusable");
  expect(outcomeOf(lab.finish(activity))).toBe("success");
});

test("value and books are bought one for one", () => {
  const lab = new Workshop({ lab: { valueCp: 700 * SP } });
  lab.do("invest", { valueCp: 300 * SP, libraryCp: 50 * SP });
  expect(lab.open.lab).toMatchObject({ valueCp: 1000 * SP, libraryCp: 50 * SP });
  expect(lab.purseCp).toBe(650 * SP);
  expect(lab.do("experiment")).toBeTruthy();
});

test("an investment is of something, and within the purse where debt is refused", () => {
  const lab = new Workshop({ settings: { debt: "refuse" } });
  expect(lab.whyNot("invest")).toBe("nothing-invested");
  expect(lab.whyNot("invest", { valueCp: 600 * SP, libraryCp: 600 * SP })).toBe("cannot-afford");
});

test.each([
  [false, "3 sp 5 cp"],
  [true, "3 gp 5 sp"],
])("with the gold standard %s, seven units of salt cost %s", (goldStandard, cost) => {
  const lab = new Workshop({ settings: { goldStandard } });
  expect(lab.sentences(lab.send(lab.command("experiment")))[0]).toContain(`pays ${cost}`);
  expect(lab.purseCp).toBe(1000 * SP - 35);
});

describe("one piece of supervised work at a time", () => {
  test("lead and collaborator are busy for the work phase, and free after it", () => {
    const lab = new Workshop();
    lab.do("experiment", { collaborator: lab.ben });
    lab.advance(WEEK - 1);
    expect(lab.whyNot("experiment")).toBe("character-busy");
    expect(lab.whyNot("experiment", { character: lab.ben })).toBe("character-busy");
    lab.advance(1);
    lab.do("experiment");
    lab.do("experiment", { character: lab.ben });
    expect(Object.keys(lab.open.activities)).toHaveLength(3);
  });

  test("a collaborator is someone else, who is here, willing and free", () => {
    const lab = new Workshop();
    expect(lab.whyNot("experiment", { collaborator: lab.ann })).toBe("own-helper");
    expect(lab.whyNot("experiment", { collaborator: "nobody" })).toBe("unknown-character");
    expect(lab.whyNot("experiment", { character: lab.ben, collaborator: lab.ann })).toBe("helper-unwilling");
    lab.do("experiment", { character: lab.ben });
    expect(lab.whyNot("experiment", { collaborator: lab.ben })).toBe("character-busy");
  });
});
