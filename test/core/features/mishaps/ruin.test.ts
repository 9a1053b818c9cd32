import { expect, test } from "vitest";
import { WEEK, YEAR } from "../../../../core/text/time.ts";
import { Brewery, outcomeOf } from "../../rulebooks/forge/brewery.ts";
import { Workshop } from "../../rulebooks/opera/workshop.ts";

const ruin = (activity: string, fields: object = {}) => ({ type: "chart.roll", activity, ...fields });

test.each([1, 11, 21, 51, 80, 100])("the referee's %i ruins the work that is named, and no other", (total) => {
  const lab = new Brewery();
  const recipe = lab.recipe({ knownBy: [lab.ann, lab.ben] });
  const anns = lab.start(recipe);
  lab.start(recipe, { character: lab.ben });
  lab.script({ "Mishap chart": total });
  expect(outcomeOf(lab.send(ruin(anns)))).toBe("failure");
  lab.advance(YEAR);
  expect(lab.lots).toMatchObject([{ character: lab.ben, name: "Salve" }]);
});

test("the form says first what will be ruined and what may spoil, which is what the work used and what is added", () => {
  const lab = new Brewery();
  for (const name of ["Moss", "Alum"]) lab.do("gather", { name, units: 10 });
  const roll = ruin(lab.start(lab.recipe()), { ingredients: ["moss", "Alum"] });
  const { facts, warnings } = lab.forecast(roll);
  expect([warnings, facts[0]!.text]).toEqual([
    [expect.stringContaining("Brewing Salve")],
    "3 measures of Moss, a measure of Wax and a measure of Alum",
  ]);
  lab.script({ "Mishap chart": 1, Spoilage: 1 });
  lab.send(roll);
  expect(lab.stock).toEqual(["4 Moss", "9 Alum"]);
});

test("the roll knows the work's crew and alchahest, and leaves no secret duration behind", () => {
  const lab = new Workshop({ settings: { mishapChart: true } });
  const activity = lab.do("experiment", { collaborator: lab.ben, apprentices: lab.hire("Pip"), alchahest: true });
  lab.advance(WEEK);
  lab.script({ "Mishap chart": 80, Injury: 10 });
  const blast = lab.send(ruin(activity)).one("damage.taken");
  expect(blast).toMatchObject({ damage: 20, victim: expect.stringContaining("Ann, Ben and Pip") });
  expect([lab.secret.rules.durations, lab.secret.dueAt, lab.lots]).toEqual([{}, {}, []]);
});

test("with real dice, the work can't end while the mishap is being rolled", () => {
  const lab = new Brewery({ settings: { dice: "table" } });
  lab.send(ruin(lab.start(lab.recipe())));
  lab.advance(WEEK);
  expect([outcomeOf(lab.enter([11])), lab.lots]).toEqual(["failure", []]);
});

test("the work must be on the bench, and be the named character's", () => {
  const lab = new Brewery();
  const activity = lab.start(lab.recipe());
  expect(lab.refusal(ruin(activity, { character: lab.ben })).code).toBe("wrong-character");
  lab.finish(activity);
  expect(lab.refusal(ruin(activity)).code).toBe("unknown-activity");
});
