import { describe, expect, test } from "vitest";
import { DAY, HOUR } from "../../../../core/text/time.ts";
import { cardsIn, GP, gauges, Study } from "./study.ts";

/** When the Fate roll of a first action falls. */
const THEN = 6 * HOUR;

describe("each row moves the gauges that it should, and no others", () => {
  test.each<[number, string, object]>([
    [1, "Quick Work", {}],
    [2, "Inspiration", {}],
    [3, "Job Well Done", { intensity: 1 }],
    [4, "Job Well Done", { quantity: 1 }],
    [5, "Stable Formulation", { volatility: -1 }],
    [6, "Minor Setback", { intensity: -1 }],
    [7, "Minor Setback", { quantity: -1 }],
    [8, "Minor Setback", { cost: 2 }],
    [9, "Minor Setback", { cost: 2 }],
    [10, "Efficient Work", { cost: -1 }],
    [11, "Unstable Formulation", { volatility: 2 }],
    [12, "Tension Increases", {}],
    [13, "Incredible Breakthrough", {}],
    [14, "Magical Interference", {}],
    [15, "Destructive Explosion", {}],
    [16, "Magical Intensification", {}],
    [17, "Temporary Physical Refinement", { volatility: 2 }],
    [18, "You've Been Cheated", {}],
    [19, "Powerful Component", {}],
    [20, "Damn the Neighbors!", {}],
    [21, "Vagaries of Fate", { volatility: -2 }],
    [22, "Mental Fog", {}],
    [23, "Dangerous Explosion", { volatility: -2 }],
    [24, "Acid-Walker", { volatility: 2 }],
    [25, "Big Boom!", { volatility: -3 }],
    [60, "Big Boom!", { volatility: -3 }],
  ])("%i, %s: %o", (total, title, changes) => {
    const volatility = total > 25 ? 40 : Math.min(5, total - 1);
    const expected: Record<string, number> = { intensity: 5, quantity: 6, volatility, cost: 7, time: 9 };
    for (const [quality, change] of Object.entries(changes)) expected[quality] += change;
    // Passed saves and failed ones alike.
    for (const face of [1, 20]) {
      const lab = new Study().at({ intensity: 5, quantity: 5, volatility, cost: 5 });
      const happened = lab.tempt(total, {
        "Dexterity save": face,
        "Constitution save": face,
        "Intelligence save": face,
      });
      expect([cardsIn(happened), lab.qualities]).toEqual([[title], expected]);
      expect(lab.work.omen.carried !== 0).toBe(total <= 2 || total === 12 || total >= 25);
    }
  });

  test.each([5, 6])("%i takes nothing below 0", (total) => {
    const lab = new Study().begin();
    lab.tempt(total);
    expect(lab.qualities).toEqual(gauges({ quantity: 1, cost: 2, time: 9 }));
  });
});

describe("what is carried to the next action", () => {
  test.each([
    [1, 14],
    [2, 14],
    [12, 14],
    [25, 6],
  ])("after %i, a 10 with a carried 4 is %i, and the die lasts one roll", (first, total) => {
    const lab = new Study().at({ volatility: first === 25 ? 5 : 0 });
    lab.tempt(first);
    const next = lab.tempt(10, { "Carried die": 4 });
    expect(next.rolls).toContainEqual(expect.stringMatching(/^Carried die .* 1d6$/));
    expect(next.one("challenge.drawn").total).toBe(total);
    expect(lab.tempt(10).one("challenge.drawn").total).toBe(10);
  });

  test("a total below 1 is Quick Work", () => {
    const lab = new Study().at({ volatility: 5 });
    lab.tempt(25);
    const drawn = lab.at({ volatility: 0 }).tempt(1, { "Carried die": 6 }).one("challenge.drawn");
    expect(drawn).toMatchObject({ total: -5, title: "Quick Work" });
  });

  test.each([
    ["citrinitas", 2],
    ["albedo", 4],
    ["rubedo", 2],
  ])("Quick Work makes the next %s take %i", (action, units) => {
    const lab = new Study().begin();
    lab.tempt(1);
    lab.act(action, { Time: 6, Fate: 9, "Carried die": 1 });
    expect(lab.work.spent).toBe(3 + units);
  });

  test("Quick Work outlasts the choice to double, but serves one action", () => {
    const lab = new Study().begin();
    lab.tempt(1);
    lab.act("nigredo");
    lab.choose("keep", { Time: 6, Fate: 9, "Carried die": 1 });
    expect(lab.qualities.time).toBe(7);
    lab.tempt(10, { Time: 5 });
    expect(lab.qualities.time).toBe(1);
  });

  test("Inspiration gives the next check, Rubedo included, the better of two dice", () => {
    const lab = new Study().begin();
    lab.tempt(2);
    expect(lab.diceFor("rubedo")).toBe("2d20kh1+5");
    lab.tempt(9, { Citrinitas: [[1, 19]], "Carried die": 1 });
    expect(lab.qualities.quantity).toBe(1 + 3);
    expect(lab.diceFor("citrinitas")).toBe("1d20+5");
  });
});

test("13 gives a research point, once a challenge", () => {
  const lab = new Study().begin();
  const project = lab.project();
  const points = () => lab.open.rules.projects[project]!.points;
  lab.tempt(13);
  lab.tempt(13);
  expect(points()).toBe(1);
  lab.make();
  lab.collect();
  lab.begin().tempt(13);
  expect(points()).toBe(2);
});

test.each([
  [14, /can't heal/, "1d3", 3],
  [16, /Hit Dice/, "1d6+1", 4],
  [24, /resists acid/, "1d4", 3],
])("%i gives a condition, %s, for %s days", (total, name, dice, days) => {
  const lab = new Study().at({ volatility: 4 });
  expect(
    lab
      .tempt(total, { Days: 3 })
      .rolls.slice(3)
      .map((roll) => roll.replace(/:.* /, " ")),
  ).toEqual([`Days ${dice}`]);
  expect(lab.conditions).toEqual([{ name: expect.stringMatching(name), until: THEN + days * DAY }]);
});

describe("15", () => {
  test("needs 25 gp of repairs unless an Intelligence save makes 12", () => {
    const [passed, failed] = [new Study().begin(), new Study().begin()];
    expect(passed.tempt(15, { "Intelligence save": 9 }).rolls.at(-1)).toBe(
      "Intelligence save (DC 12): Destructive Explosion 1d20+3",
    );
    failed.tempt(15, { "Intelligence save": 8 });
    expect([passed.repairs, failed.repairs]).toMatchObject([[], [{ billCp: 25 * GP }]]);
  });

  test("does nothing the second time, even if the first was saved", () => {
    const lab = new Study().begin();
    lab.tempt(15);
    expect(lab.tempt(15, { "Intelligence save": 1 }).rolls).toHaveLength(3);
    expect(lab.repairs).toEqual([]);
  });

  test("lets this challenge end, and blocks everyone's next until it is paid for", () => {
    const lab = new Study().begin();
    lab.tempt(15, { "Intelligence save": 1 });
    lab.make({ oil: 1 });
    lab.collect();
    expect(lab.stock).toEqual({ Oil: 1 });
    expect([lab.whyNot("begin"), lab.whyNot("begin", { character: lab.ben })]).toEqual(["lab-shut", "lab-shut"]);
    lab.send({ type: "repair.pay", character: lab.ben, repair: lab.repairs[0]!.id }, lab.bob);
    expect(lab.begin().awaits).toBe("action");
  });
});

test("17 hampers Intelligence checks and saves for 3 days", () => {
  const lab = new Study().begin();
  lab.tempt(17);
  expect(lab.conditions).toMatchObject([{ until: THEN + 3 * DAY }]);
  const { rolls } = lab.tempt(15);
  expect([rolls[0], rolls[3]]).toEqual([
    "Citrinitas (DC 14) 2d20kl1+5",
    "Intelligence save (DC 12): Destructive Explosion 2d20kl1+3",
  ]);
});

describe("18 and 19 pick one of the rare materials in the work", () => {
  function withMaterials(second: object = { intensity: 2, cost: 1 }): Study {
    const lab = new Study();
    lab.modifier("assistant", { quantity: 3 });
    return lab.begin({ materials: [lab.modifier("material", { quantity: 1 }), lab.modifier("material", second)] });
  }

  test.each([
    [18, 1, { intensity: 2, quantity: 4, cost: 3 }],
    [18, 2, { quantity: 5, cost: 2 }],
    [19, 1, { intensity: 2, quantity: 6, cost: 3 }],
    [19, 2, { intensity: 4, quantity: 5, cost: 3 }],
  ])("%i on material %i ends with %o", (total, which, expected) => {
    const lab = withMaterials();
    expect(lab.tempt(total, { "Which material": which }).rolls.at(-1)).toBe("Which material 1d2");
    lab.act("rubedo");
    expect(lab.qualities).toMatchObject(gauges(expected));
  });

  test("19 steadies the work if the material had no benefit, and asks the referee for more", () => {
    const lab = withMaterials({ cost: 1 }).at({ volatility: 2 });
    lab.tempt(19, { "Which material": 2 });
    lab.act("rubedo");
    expect(lab.qualities).toMatchObject({ volatility: 1, cost: 3 });
    expect(lab.decisions).toMatchObject([{ suggestion: { type: "announce" } }]);
  });
});

describe("20", () => {
  test.each([
    [10, 9],
    [9, 5],
  ])("with a %i at +4 against DC 14 leaves Time %i", (face, time) => {
    const lab = new Study().begin();
    lab.tempt(20);
    expect(lab.whyNot("act", { action: "rubedo" })).toBe("wrong-moment");
    const { rolls } = lab.do("placate", { bonus: 4 }, { Interruption: face, "Time lost": 4 });
    expect(rolls.includes("Time lost 1d4")).toBe(time < 9);
    expect([lab.qualities.time, lab.work.spent, lab.awaits]).toEqual([time, 12 - time, "action"]);
  });

  test("can't take more Time than is left", () => {
    const lab = new Study().begin({ time: 4 });
    lab.tempt(20);
    lab.do("placate", {}, { Interruption: 1, "Time lost": 4 });
    expect([lab.qualities.time, lab.work.spent]).toEqual([0, 4]);
  });
});

describe("21 ruins one formula", () => {
  function withFormulas(which: number) {
    const lab = new Study();
    const recipe = lab.recipe({ knownBy: [lab.ann, lab.ben] });
    lab.recipe({ name: "Ben's own", knownBy: [lab.ben] });
    lab.modifier("formula", { intensity: 5 });
    expect(lab.at({ volatility: 1 }).tempt(21, { "Which formula": which }).rolls.at(-1)).toBe("Which formula 1d2");
    lab.act("rubedo");
    return { lab, recipe };
  }

  test("a page, which others keep, and which can't be made even in this challenge", () => {
    const { lab, recipe } = withFormulas(1);
    expect(lab.open.recipes[recipe]!.knownBy).toEqual([lab.ben]);
    expect(lab.whyNot("make", { items: [{ item: recipe }] })).toBe("no-formula");
  });

  test("or an end-step modifier, for good", () => {
    const { lab } = withFormulas(2);
    expect([lab.qualities.intensity, lab.open.rules.modifiers]).toEqual([0, {}]);
  });
});

test("22 fogs the mind for a day unless a Constitution save makes 14", () => {
  const [passed, failed] = [new Study().at({ volatility: 2 }), new Study().at({ volatility: 2 })];
  expect(passed.tempt(22, { "Constitution save": 12 }).rolls.at(-1)).toBe(
    "Constitution save (DC 14): Mental Fog 1d20+2",
  );
  failed.tempt(22, { "Constitution save": 11 });
  expect([passed.conditions, failed.conditions]).toMatchObject([[], [{ until: THEN + DAY }]]);
  expect([passed.diceFor("albedo"), failed.diceFor("albedo")]).toEqual(["1d20+5", "2d20kl1+5"]);
  expect(failed.tempt(15).rolls[3]).toBe("Intelligence save (DC 12): Destructive Explosion 2d20kl1+3");
});

test("23 deals 2d8+4 unless a Dexterity save makes 14", () => {
  const explode = (face: number) => new Study().at({ volatility: 3 }).tempt(23, { "Dexterity save": face, Damage: 9 });
  expect(explode(13).types).not.toContain("damage.taken");
  expect(explode(12).rolls.slice(3)).toEqual(["Dexterity save (DC 14): Dangerous Explosion 1d20+1", "Damage 2d8+4"]);
  expect(explode(12).one("damage.taken")).toMatchObject({ victim: "Ann", damage: 13, detail: "fire and acid" });
});

test("24 halves the acid half of a later explosion, and nothing of poison", () => {
  const lab = new Study().at({ volatility: 4 });
  lab.tempt(24, { Days: 4 });
  expect(lab.tempt(23, { "Dexterity save": 1, Damage: 12 }).one("damage.taken").damage).toBe(8 + 4);
  const gassed = lab.at({ volatility: 1 }).make({}, { "Constitution save": 1, Damage: 8 });
  expect(gassed.one("damage.taken").damage).toBe(8);
});

test.each([
  [9, { Acid: 2, Ink: 1, Philtre: 8 }],
  [11, { Acid: 1, Ink: 1, Philtre: 9 }],
  [12, { Acid: 2, Philtre: 9 }],
])("25 destroys one unit in the stores, made or given: a %i leaves %o", (which, stock) => {
  const lab = new Study().at({ intensity: 1, quantity: 3 });
  lab.send({ type: "lot.add", character: lab.ann, name: "Philtre", units: 9 });
  lab.make({ acid: 2, ink: 1 });
  lab.collect();
  expect(lab.at({ volatility: 5 }).tempt(25, { "Which item": which }).rolls.at(-1)).toBe("Which item 1d12");
  expect(lab.stock).toEqual(stock);
});
