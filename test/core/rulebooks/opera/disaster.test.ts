import { describe, expect, test } from "vitest";
import { WEEK } from "../../../../core/text/time.ts";
import { outcomeOf, SP, Workshop } from "./workshop.ts";

const RICH = { valueCp: 200_000 * SP };
const lossIn = (lab: Workshop): number => (RICH.valueCp - lab.open.lab.valueCp) / SP;

test.each([
  [false, 13, ["1d20x100"], 1000],
  [false, 12, ["2d20x100"], 1000],
  [false, 2, ["2d20x100"], 1000],
  [false, 1, ["5d20x1000"], 10_000],
  [true, 13, [], 0],
  [true, 12, ["2d20x100"], 1000],
  [true, 1, ["5d20x100"], 1000],
])("gentle %s, save 13, roll %d: the lab loses %j", (gentleDisasters, roll, dice, silver) => {
  const lab = new Workshop({ lab: RICH, settings: { gentleDisasters } });
  const rolls = lab.work("experiment", {}, { "Disaster check": roll, "Laboratory loss": 10 }).all("roll");
  expect(rolls.filter(({ purpose }) => purpose === "Laboratory loss").map(({ notation }) => notation)).toEqual(dice);
  expect(lossIn(lab)).toBe(silver);
});

test("the save is the lead's, from their sheet", () => {
  const lab = new Workshop({ ann: { saveDevice: 8 }, ben: { saveDevice: 20 } });
  expect(lab.work("experiment", { collaborator: lab.ben }, { "Disaster check": 8 }).types).toContain(
    "opera.disasterAverted",
  );
});

test("the lab's value stops at 0, and the work's result stands", () => {
  const lab = new Workshop();
  const ended = lab.work("experiment", {}, { "Disaster check": 1, "Laboratory loss": 100 });
  expect([lab.open.lab.valueCp, outcomeOf(ended), lab.lots.length]).toEqual([0, "success", 1]);
  expect(ended.one("opera.disasterStruck").lossCp).toBe(10_000 * SP);
});

test("two disasters in one advance each see what the last one left", () => {
  const lab = new Workshop({ lab: { valueCp: 3000 * SP } });
  lab.script({ "Laboratory loss": 20 });
  lab.do("experiment");
  lab.do("experiment", { character: lab.ben });
  const losses = lab.advance(2 * WEEK).all("opera.disasterAverted");
  expect(losses.map(({ lossCp }) => lossCp / SP)).toEqual([2000, 1000]);
});

describe("the opus's rating", () => {
  test.each([
    ["execute", "1d20+2"],
    ["perfect", "1d20+2"],
    ["modify", "1d20+2"],
    ["combine", "1d20"],
    ["decipher", "1d20"],
  ])("to %s, the check is %s", (verb, dice) => {
    const lab = new Workshop();
    const opus = verb === "decipher" ? lab.do("handOut", { rating: 2 }) : lab.learn();
    const more = { modify: { parameter: "duration" }, combine: { second: lab.learn() } }[verb];
    const rolls = lab.work(verb, { opus, ...more }, { Perfecting: 6 }).rolls;
    expect(rolls.filter((roll) => roll.startsWith("Disaster"))).toEqual([`Disaster check (13 or over) ${dice}`]);
  });

  test.each([
    [11, "opera.disasterAverted"],
    [10, "opera.disasterStruck"],
  ])("with rating 2 against 13, a %d gives %s", (roll, event) => {
    const lab = new Workshop();
    expect(
      lab.work("execute", { opus: lab.learn() }, { "Disaster check": roll, "Laboratory loss": 2 }).types,
    ).toContain(event);
  });

  test("never saves a natural 1", () => {
    const lab = new Workshop({ ann: { saveDevice: 2 } });
    const ended = lab.work("execute", { opus: lab.learn() }, { "Disaster check": 1, "Laboratory loss": 5 });
    expect(ended.one("opera.disasterStruck").explosion).toBe(true);
  });
});

describe("an explosion", () => {
  const blast = { "Disaster check": 1, "Laboratory loss": 5, "Explosion damage": 7 };

  test("rolls one d10, and lead, collaborator and apprentices each save against Breath for half, rounded down", () => {
    const lab = new Workshop({ ben: { saveBreath: 10 } });
    const crew = { collaborator: lab.ben, apprentices: lab.hire("Pip", "Quill", "Idle").slice(0, 2) };
    const ended = lab.work("experiment", crew, { ...blast, "Breath save": [15, 10, 16, 15] });
    expect(ended.rolls.filter((roll) => roll.startsWith("Explosion"))).toEqual(["Explosion damage 1d10"]);
    expect(ended.all("damage.taken").map(({ victim, damage }) => `${victim} ${damage}`)).toEqual([
      "Ann 7",
      "Ben 3",
      "Pip 3",
      "Quill 7",
    ]);
  });

  test("spares an apprentice who has run off meanwhile", () => {
    const lab = new Workshop();
    const apprentices = lab.hire("Pip");
    lab.script(blast);
    const activity = lab.do("experiment", { apprentices });
    lab.do("desert", { apprentice: apprentices[0] });
    expect(lab.finish(activity).all("damage.taken")).toMatchObject([{ victim: "Ann" }]);
  });

  test("is the only Disaster that hurts", () => {
    expect(new Workshop().work("experiment", {}, { ...blast, "Disaster check": 2 }).all("damage.taken")).toEqual([]);
  });
});

test.each([
  [false, 1],
  [true, 0.6],
])("with gentle disasters %s, a lab of 1,000 sp is left unusable with chance %d", (gentleDisasters, chance) => {
  const lab = new Workshop({ lab: { valueCp: 1000 * SP }, settings: { gentleDisasters } });
  expect(lab.forecast(lab.command("experiment")).chances.labUnusable).toBe(chance);
});
