import { describe, expect, test } from "vitest";
import { Study } from "../../rulebooks/challenge/study.ts";
import { Brewery, GP } from "../../rulebooks/forge/brewery.ts";
import { outcomeOf, SP, Workshop } from "../../rulebooks/opera/workshop.ts";

const ON = { settings: { mishapChart: true } };
const MINOR = { "Mishap chart": 21, "Damage to the laboratory": 3 };
const COSTLY = { "Mishap chart": 90, Injury: 10 };

describe("opera", () => {
  test.each([
    [true, 1, 30],
    [true, 12, 30],
    [true, 13, 200],
    [false, 12, 200],
  ])("with the chart %s, a Disaster check of %i costs %i sp", (mishapChart, face, silver) => {
    const lab = new Workshop({ settings: { mishapChart }, lab: { valueCp: 1000 * SP } });
    const happened = lab.work("experiment", {}, { ...MINOR, "Disaster check": face, "Laboratory loss": 2 });
    expect(lab.open.lab.valueCp).toBe((1000 - silver) * SP);
    expect(happened.types).not.toContain("damage.taken");
  });

  test("the blast names the crew, and knows of the alchahest", () => {
    const lab = new Workshop(ON);
    const happened = lab.work(
      "experiment",
      { collaborator: lab.ben, alchahest: true },
      { ...COSTLY, "Disaster check": 1 },
    );
    expect(happened.rolls).toContain("Injury 3d8x2");
    expect(happened.one("damage.taken")).toMatchObject({ damage: 20, victim: expect.stringContaining("Ann and Ben") });
  });

  test.each([
    [502, 3, 496],
    [5, 2, 0],
  ])("spoilage of a stock of %i takes no more than the 3 units that were used", (units, lost, kept) => {
    const lab = new Workshop(ON);
    lab.do("grant", { substance: "gold", units });
    const script = { "Disaster check": 1, "Mishap chart": 1, Spoilage: 10 };
    const happened = lab.work("experiment", { substance: "gold", units: 3 }, script);
    expect(happened.one("lot.taken")).toMatchObject({ units: lost, how: "lost" });
    expect(lab.lots[0]?.units ?? 0).toBe(kept);
  });

  test("what is left of the base spoils, though its glow has faded and its name changed", () => {
    const lab = new Workshop(ON);
    const { id: lot, name } = lab.product({ Result: 13, "Glow: duration": 3 });
    lab.work("experiment", { lot, units: 3 }, { "Disaster check": 1, "Mishap chart": 1, Spoilage: 10 });
    expect([name, lab.lots]).toMatchObject(["glowing salt", [{ name: "salt", units: 1 }]]);
  });

  test.each([1, 11, 21, 51, 80, 100])("%i on the chart ruins an experiment, whose opus is still recorded", (total) => {
    const lab = new Workshop(ON);
    const happened = lab.work(
      "experiment",
      { aludel: true, apprentices: lab.hire("Pip") },
      { Result: 17, "Disaster check": 12, "Mishap chart": total },
    );
    expect([outcomeOf(happened), lab.lots, lab.opera.length]).toEqual(["failure", [], 1]);
    expect(happened.one("activity.finished").summary).toMatch(/nothing is made.*recorded as an opus/);
    expect(happened.rolls).not.toContain("Loyalty: Pip 2d6");
  });

  test.each([
    [true, 12, "failure", 0],
    [true, 13, "success", 1],
    [false, 12, "success", 1],
  ])("with the chart %s, an execution that saves with %i is a %s", (mishapChart, total, outcome, lots) => {
    const lab = new Workshop({ settings: { mishapChart } });
    // The opus adds its rating of 2 to the die.
    const script = { ...MINOR, "Disaster check": total - 2, "Laboratory loss": 2 };
    const happened = lab.work("execute", { opus: lab.learn() }, script);
    expect([outcomeOf(happened), lab.lots.length]).toEqual([outcome, lots]);
  });

  test("what perfecting, modifying and deciphering teach is kept", () => {
    const lab = new Workshop(ON);
    const opus = lab.do("handOut", { rating: 1 });
    const script = { ...MINOR, "Disaster check": 1 };
    lab.work("decipher", { opus }, script);
    lab.work("perfect", { opus }, script);
    lab.work("modify", { opus, parameter: "duration" }, script);
    expect(lab.opera.map(({ procedure }) => procedure?.rating)).toEqual([2, 2]);
  });

  test("the forecast counts the ruin of a product, and of nothing else", () => {
    const lab = new Workshop(ON);
    expect(lab.forecast(lab.command("experiment")).chances).toMatchObject({ success: 0.24, recorded: 0.25 });
    const modifying = lab.command("modify", { opus: lab.learn(), parameter: "duration" });
    expect(lab.forecast(modifying).chances.success).toBe(0.7);
  });
});

describe("challenge", () => {
  const FAILED = { ...MINOR, "Intelligence save": 1, "Dexterity save": 1 };
  const bills = (lab: Study) => lab.repairs.map(({ billCp }) => billCp / GP);

  test.each([
    [true, 30],
    [false, 25],
  ])("with the chart %s, a Destructive Explosion costs %i gp", (mishapChart, gold) => {
    const lab = new Study({ settings: { mishapChart } }).begin();
    lab.tempt(15, FAILED);
    expect(bills(lab)).toEqual([gold]);
  });

  test("it replaces the harm of a Dangerous Explosion, whose Volatility still goes", () => {
    const lab = new Study(ON).at({ volatility: 5 });
    expect(lab.tempt(23, FAILED).types).not.toContain("damage.taken");
    expect([bills(lab), lab.qualities.volatility]).toEqual([[30], 3]);
  });

  test.each([3, 13])("it is rolled for the explosion at %i on the Volatility table", (total) => {
    const lab = new Study(ON).begin({ alchahest: true }).at({ volatility: 1 });
    expect(lab.make({}, { ...FAILED, ...COSTLY, Volatility: total - 1 }).one("damage.taken").damage).toBe(20);
  });

  test("a passed save keeps it away", () => {
    expect(new Study(ON).begin().tempt(15).types).not.toContain("chart.rolled");
  });
});

describe("forge", () => {
  test.each([
    [true, 71, 1],
    [true, 70, 0],
    [false, 71, 0],
  ])("with the chart %s, a brew of %i at 70 brings %i mishaps", (mishapChart, Brewing, count) => {
    const lab = new Brewery({ settings: { mishapChart } });
    expect(lab.brew(lab.recipe(), { Brewing }).all("chart.rolled")).toHaveLength(count);
  });

  test("the recipe's ingredients may spoil", () => {
    const lab = new Brewery(ON);
    for (const name of ["Moss", "Wax"]) lab.do("gather", { name, units: 5 });
    lab.brew(lab.recipe(), { Brewing: 100, "Mishap chart": 10, Spoilage: [11, 10] });
    expect(lab.stock).toEqual(["2 Moss", "3 Wax"]);
  });

  test("as much spoils as was used, from however many lots", () => {
    const lab = new Brewery(ON);
    for (const units of [4, 1, 9]) lab.do("gather", { name: "Moss", units });
    lab.brew(lab.recipe(), { Brewing: 100, "Mishap chart": 10, Spoilage: 10 });
    expect(lab.stock).toEqual(["8 Moss"]);
  });

  test("an aludel leaves only the fizzle", () => {
    const lab = new Brewery(ON);
    const happened = lab.brew(lab.recipe(), { Brewing: 100, "Mishap chart": 20 }, { aludel: true });
    expect([happened.one("chart.rolled").held, lab.decisions]).toEqual([true, []]);
  });

  test("a brew keeps the chart and the overlap that it began with", () => {
    const lab = new Brewery(ON);
    const activity = lab.start(lab.recipe());
    lab.send({ type: "settings.edit", mishapChart: false, mishapOverlap: "catastrophic" });
    lab.script({ Brewing: 100, ...COSTLY });
    expect(lab.finish(activity).one("damage.taken").victim).toContain("40 feet");
  });

  test.each([true, false])("with the chart %s, the worst case says so", (mishapChart) => {
    const lab = new Brewery({ settings: { mishapChart } });
    const { facts } = lab.forecast(lab.command("brew", { recipe: lab.recipe() }));
    expect(facts.at(-1)!.text.includes("furnace")).toBe(mishapChart);
  });
});
