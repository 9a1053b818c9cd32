import { expect, test } from "vitest";
import { Study } from "./study.ts";

const research = (lab: Study, face = 20) => lab.at({}).act("rubedo", { Research: face }, { research: true });

test.each([
  [9, 0],
  [10, 1],
  [20, 1],
])("Research adds Volatility as the modifiers leave it: a %i at +8 against DC 18 gives %i", (face, points) => {
  const lab = new Study();
  const project = lab.project({ dc: 18 });
  lab.modifier("laboratory", { volatility: -1 });
  expect(research(lab.at({ volatility: 4 }), face).rolls).toEqual(["Research (DC 18) 1d20+8", "Time 1d6+1"]);
  expect([lab.open.rules.projects[project]!.points, lab.awaits]).toEqual([points, "basket"]);
});

test.each([
  [20, "The research succeeds", "success", "No item is made. It earned 1 research point for The red lion."],
  [1, "The research changes nothing", "failure", "Nothing comes of it."],
])(
  "a %i is told on the board, and decides how a challenge that makes nothing ends",
  (face, cause, outcome, summary) => {
    const lab = new Study();
    lab.project();
    expect(research(lab, face).one("challenge.moved").cause).toBe(cause);
    lab.make();
    expect(lab.collect().one("activity.finished")).toMatchObject({ outcome, summary });
  },
);

test("a passed Rubedo is told with its roll, before its boon is chosen", () => {
  expect(new Study().begin().act("rubedo", { Rubedo: 16 }).one("challenge.moved").cause).toBe("Rubedo succeeds");
});

test("giving up a project says first what is lost", () => {
  const lab = new Study();
  const project = lab.project();
  research(lab);
  expect(lab.forecast(lab.command("dropProject", { project })).warnings[0]).toContain("1 of 3 research points");
});

test("Research needs a project of one's own, and goes only with Rubedo", () => {
  const lab = new Study().begin();
  lab.project({ character: lab.ben });
  expect(lab.whyNot("act", { action: "rubedo", research: true })).toBe("no-project");
  expect(lab.refusal(lab.command("act", { action: "albedo", research: true })).field).toBe("research");
});

test("a finished project gives its formula, in time for this basket", () => {
  const lab = new Study().at({ intensity: 5, quantity: 1 });
  const recipe = lab.recipe();
  lab.project({ needed: 1, recipe });
  research(lab);
  lab.make({ [recipe]: 1 });
  lab.collect();
  expect([lab.stock, lab.open.rules.projects, lab.decisions]).toEqual([{ Hellfire: 1 }, {}, []]);
});

test("one with no formula, or whose page is struck out, goes to the referee", () => {
  const lab = new Study();
  const recipe = lab.recipe();
  lab.project({ needed: 1, recipe });
  lab.send({ type: "recipe.strike", recipe });
  research(lab);
  expect(lab.decisions).toMatchObject([{ question: expect.stringContaining("The red lion") }]);
});

test("points go to the chosen project, or else the oldest", () => {
  const lab = new Study();
  const [first, second] = [lab.project(), lab.project({ name: "The green lion" })];
  const advanced = () => research(lab.fork()).one("challenge.researched").project;
  expect(advanced()).toBe(first);
  lab.do("chooseProject", { project: second });
  expect(advanced()).toBe(second);
  lab.do("dropProject", { project: second });
  expect(advanced()).toBe(first);
});

test("only the referee sets a project, and nobody can drop another's", () => {
  const lab = new Study();
  expect(lab.refusal(lab.command("openProject", { name: "Gold" }), lab.alice).code).toBe("referee-only");
  expect(lab.whyNot("dropProject", { project: lab.project({ character: lab.ben }) })).toBe("unknown-project");
});
