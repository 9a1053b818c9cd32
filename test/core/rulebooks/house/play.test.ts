import { describe, expect, test } from "vitest";
import { stacksOf } from "../../../../core/features/stores/stacks.ts";
import { DAY, HOUR } from "../../../../core/text/time.ts";
import { EVERYTHING, threeGoodDays } from "./files.ts";
import { fileWith, Workshop } from "./workshop.ts";

describe("a formula", () => {
  const costOf = (cost: string) => {
    const lab = new Workshop(fileWith({}, { cost }, { formulas: { third: "1 / 3" } }));
    return lab.forecast(lab.order("toil")).means.costCp;
  };

  test.each([
    ["100 cp * 1.1", 110],
    ["1 gp / 3", 34],
    ["third * 3 * 1 sp", 10],
    ["2 gp × (1 − 0.25)", 150],
    ["if(1 = 1 and not (2 < 1), 1 pp, 1 cp / 0)", 1000],
    ["ceil(3 days / 1 week) * max(1 cp, 2 cp)", 2],
    ["1 cp - 5 gp", 0],
  ])("%s comes to %i cp", (cost, copper) => expect(costOf(cost)).toBe(copper));
});

describe("an outcome", () => {
  const after = (effects: object) => {
    const lab = new Workshop(fileWith({ outcomes: [{ ...effects, end: "done" }] }));
    lab.send({ type: "lot.add", character: lab.ann, name: "Moss", units: 3 });
    return { lab, happened: lab.see("toil") };
  };

  test("makes, finds and loses goods, and loses none that aren't there", () => {
    const { lab } = after({
      make: 2,
      gain: [{ name: "Ash {1 + 1}", units: 4 }],
      lose: [{ name: "moss", units: 2 }, { name: "Gold" }],
    });
    expect(lab.stock).toEqual(["1 Moss", "2 Salve", "4 Ash 2"]);
  });

  test("pays and refunds", () => expect(after({ pay: "3 gp", refund: "1 gp" }).lab.purseCp).toBe(999_800));

  test("harms the alchemist and the laboratory", () => {
    const { lab, happened } = after({
      damage: "2d6",
      condition: "Singed",
      lasts: "2 hours",
      repair: "5 gp",
      shut: "1 day",
    });
    expect(happened.rolls).toEqual(["Damage 2d6"]);
    expect(lab.open.characters[lab.ann]!.conditions).toMatchObject([{ name: "Singed", until: DAY + 2 * HOUR }]);
    expect(Object.values(lab.open.repairs)).toMatchObject([{ billCp: 500, shutUntil: 2 * DAY }]);
  });

  test("asks the referee, and play goes on", () => {
    const { lab } = after({ ask: "What colour is it?" });
    expect(JSON.stringify(lab.secret.decisions)).toContain("Toil");
    expect(lab.open.activities).toEqual({});
  });
});

describe("the herbalist", () => {
  test("forages on the table for the terrain", () => {
    const lab = new Workshop("herbalist");
    lab.script({ Searching: 20, "Table: The marsh": 8 });
    lab.see("forage", { inputs: { terrain: "marsh" } });
    expect(lab.stock).toEqual(["1 Widow's thumb", "1 Widow's thumb"]);
    expect(lab.refusal(lab.order("forage", { inputs: { terrain: "moon" } }))).toMatchObject({
      field: "inputs.terrain",
    });
  });

  test("makes what the strongest virtue says, learns it, and is then better at it", () => {
    const lab = new Workshop("herbalist");
    const mix = ["Owlcap", "Nodding poppy", "Heartroot"];
    for (const name of mix) lab.send({ type: "lot.add", character: lab.ann, name, units: 2 });
    const chance = () => lab.forecast(lab.order("mix", { mix })).chances.success;
    expect(chance()).toBe(0.8);
    lab.script({ Steeping: 10 });
    lab.see("mix", { mix });
    expect(lab.stock.at(-1)).toBe("1 Poppy dram");
    expect(chance()).toBe(0.9);
    expect(lab.refusal(lab.order("mix", { mix: ["Owlcap", "owlcap", "Heartroot"] })).code).toBe("wrong-mix");
  });
});

describe("a choice", () => {
  function tasting() {
    const lab = new Workshop(EVERYTHING);
    lab.script({ Boiling: [2] });
    const activity = lab.create(lab.order("gamble"), lab.alice);
    lab.advance(9 * DAY);
    return { lab, choose: (choice: string) => ({ type: "house.choose", activity, choice }) };
  }

  test("waits for its player, with the odds of each option", () => {
    const { lab, choose } = tasting();
    expect(["stop", "push"].map((option) => lab.forecast(choose(option)).chances.success)).toEqual([0, 0.75]);
    expect(lab.refusal(choose("push"), lab.bob).ground).toBe("forbidden");
    expect(lab.refusal(choose("flee")).code).toBe("unknown-choice");
    expect(lab.send(choose("stop"), lab.alice).one("house.ended").ending).toBe("thin");
  });

  test("keeps its work out of plans", () => {
    const { lab } = tasting();
    const plan = (work: string) =>
      lab.attempt({ type: "plan.add", character: lab.ben, work: { type: "house.start", work } });
    expect(plan("gamble")).toMatchObject({ code: "needs-choices" });
    expect(plan("mend")).toHaveProperty("commits");
  });
});

describe("a fault that only play can show", () => {
  const sheet = { luck: { label: "Luck", type: "number", default: 0 } };

  test("refuses the start", () => {
    const lab = new Workshop(fileWith({}, { cost: "1 gp / sheet.luck" }, { sheet }));
    expect(lab.refusal(lab.order("toil"))).toMatchObject({
      code: "rule-fault",
      detail: expect.stringContaining("zero"),
    });
  });

  test.each([
    ["a division by zero", { outcomes: [{ make: "1 / sheet.luck", end: "done" }] }, "zero"],
    [
      "a loop that takes no time",
      { takes: undefined, outcomes: [{ when: "sheet.luck > 0", end: "done" }, { go: "stir" }] },
      "200 stages",
    ],
  ])("%s goes to the referee, as the forecast said it would", (_, stage, cause) => {
    const lab = new Workshop(fileWith(stage, {}, { sheet }));
    expect(lab.forecast(lab.order("toil")).chances.stuck).toBe(1);
    expect(lab.see("toil").one("activity.finished").outcome).toBe("interrupted");
    expect(JSON.stringify(lab.secret.decisions)).toContain(cause);
  });
});

describe("new rules in mid-campaign", () => {
  const rewrite = (from: string | RegExp, to: string) => ({
    type: "house.rules",
    rules: threeGoodDays().replace(from, to),
  });
  const SHEET = "sheet:\n";

  test("leave work under way with the old ones, which are forgotten when none needs them", () => {
    const lab = new Workshop(threeGoodDays(), { sheet: { bonus: 20 } });
    const recipe = lab.recipe();
    const activity = lab.create(lab.order("brew", { recipe }));
    lab.send(rewrite("takes: 1 day", "takes: 2 days"));
    lab.finish(activity);
    expect(lab.now).toBe(3 * DAY);
    lab.see("brew", { recipe });
    expect(lab.now).toBe(9 * DAY);
    lab.send(rewrite("Three", "Four"));
    expect(Object.keys(lab.open.rules.versions)).toHaveLength(1);
  });

  test("give a new field its default, and an undo takes it away", () => {
    const lab = new Workshop(threeGoodDays(), { sheet: { bonus: 2 } });
    const to = lab.head;
    lab.send(rewrite(SHEET, `${SHEET}  kit: { label: Kit, type: money, default: 5 gp }\n`));
    expect(lab.open.characters[lab.ann]!.sheet).toEqual({ bonus: 2, kit: 500 });
    lab.send({ type: "character.edit", character: lab.ann, sheet: { kit: 7 } });
    lab.send({ type: "rewind", to });
    expect(lab.open.characters[lab.ann]!.sheet).toEqual({ bonus: 2 });
    expect(lab.refusal({ type: "character.edit", character: lab.ann, sheet: { kit: 7 } }).ground).toBe("malformed");
  });

  test.each([
    [SHEET, `${SHEET}  kit: { label: Kit, type: number }\n`, "Ann's sheet has no Kit yet"],
    ["type: number }", "type: number, max: 1 }", "wouldn't allow its Alchemy bonus"],
  ])("are refused if they would strand a sheet (%#)", (from, to, cause) => {
    const lab = new Workshop(threeGoodDays(), { sheet: { bonus: 2 } });
    expect(lab.refusal(rewrite(from, to))).toMatchObject({
      code: "rules-misfit",
      detail: expect.stringContaining(cause),
    });
  });

  test("give a hidden recipe its new field in secret", () => {
    const lab = new Workshop(threeGoodDays(), { sheet: { bonus: 2 } });
    const recipe = lab.recipe({ name: "Venom", hidden: true });
    const { atTable } = lab.send(rewrite("recipe:\n", "recipe:\n  rank: { label: Rank, type: number, default: 4 }\n"));
    expect(lab.secret.recipes[recipe]!.details.rank).toBe(4);
    expect(JSON.stringify(atTable)).not.toContain(recipe);
  });
});

describe("the worst case", () => {
  const worstOf = (effects: object) => {
    const lab = new Workshop(fileWith({ roll: "1d4", outcomes: [{ ...effects, end: "done" }] }));
    const { facts, chances } = lab.forecast(lab.order("toil"));
    return [facts.find(({ label }) => label === "Worst case")!.text, chances.harm];
  };

  test.each([
    [{ damage: "{total}d6" }, "Up to 24 damage", 1],
    [{ damage: "1d6 + {5 - total}" }, "Up to 10 damage", 1],
    [{ damage: "{total - 2}" }, "2 damage", 0.5],
    [{ damage: 3 }, "3 damage", 1],
    [{ pay: "total * 1 gp" }, "Up to 4 gp more to pay at a time", undefined],
  ])("of %j is the most that it can come to", (effects, text, harm) => expect(worstOf(effects)).toEqual([text, harm]));
});

test("a lab with no starter book still has the tables that its rules roll on", () => {
  const { open } = new Workshop("simple-check", { starterBook: false });
  expect([Object.values(open.recipes), Object.values(open.tables)]).toMatchObject([[], [{ name: "Spills" }]]);
});

test("what is lacking, but is on a friend's shelf, is said to be there", () => {
  const lab = new Workshop("simple-check");
  lab.send({ type: "lot.add", character: lab.ben, name: "Myrtle", units: 5 });
  const recipe = lab.recipe({ ingredients: [{ name: "myrtle" }] });
  expect(lab.refusal(lab.order("brew", { recipe })).detail).toContain("Ben has some");
});

describe("at the edges", () => {
  const sheet = { pool: { label: "Pool", type: "number", default: -3 } };

  test("fewer than no dice are no roll, and no damage", () => {
    const rolling = new Workshop(fileWith({ roll: "{sheet.pool}d6" }, {}, { sheet }));
    expect(rolling.refusal(rolling.order("toil")).code).toBe("rule-fault");
    const hurting = new Workshop(fileWith({ outcomes: [{ damage: "{sheet.pool}d6", end: "done" }] }, {}, { sheet }));
    expect(hurting.forecast(hurting.order("toil")).chances).toEqual({
      success: 1,
      failure: 0,
      "ending.done": 1,
      "ending.ruined": 0,
    });
  });

  test("a target that can't be worked out is left off the roll", () => {
    const lab = new Workshop(fileWith({ roll: "1d6", against: "1 / (sheet.pool + 3)" }, {}, { sheet }));
    expect(lab.see("toil").one("activity.finished").outcome).toBe("success");
  });

  test("one failure is one mishap", () => {
    const file = fileWith({ outcomes: [{ mishap: true }], then: [{ end: "ruined" }] });
    const { rolls } = new Workshop(file, { settings: { mishapChart: true } }).see("toil");
    expect(rolls.filter((roll) => roll.startsWith("Mishap chart"))).toHaveLength(1);
  });

  test("a counted loop tells its end from every stage", () => {
    const stage = { outcomes: [{ add: { days: 1 } }], then: [{ when: "days == 3", end: "done" }, { go: "stir" }] };
    const happened = new Workshop(fileWith(stage, { counters: { days: 0 } })).see("toil");
    expect(
      [...happened.all("activity.started"), ...happened.all("activity.progressed")].map(({ endsAt }) => endsAt),
    ).toEqual(Array(3).fill(3 * DAY));
  });

  test("planned work that is given a choice waits, and says why", () => {
    const lab = new Workshop(fileWith({}));
    lab.send({ type: "plan.add", character: lab.ann, work: { type: "house.start", work: "toil" }, times: 3 });
    const asking = fileWith({ outcomes: [], choice: "Well?", options: { stop: { label: "Stop", end: "done" } } });
    lab.send({ type: "house.rules", rules: JSON.stringify(asking) });
    expect(lab.advance(DAY).one("plan.waiting")).toMatchObject({ code: "needs-choices", stuck: true });
  });
});

test("a potion that was made stands in one stack with the same potion that was found", () => {
  const lab = new Workshop(fileWith({ outcomes: [{ make: 1, end: "done" }] }));
  lab.send({ type: "lot.add", character: lab.ann, name: "Salve" });
  lab.finish(lab.create({ type: "house.start", work: "toil", character: lab.ann }));
  expect(stacksOf(lab.book, Object.values(lab.open.lots)).map(({ length }) => length)).toEqual([2]);
});
