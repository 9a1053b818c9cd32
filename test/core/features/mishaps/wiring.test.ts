import { describe, expect, test } from "vitest";
import { Study } from "../../rulebooks/challenge/study.ts";
import { Brewery, GP } from "../../rulebooks/forge/brewery.ts";
import { SP, Workshop } from "../../rulebooks/opera/workshop.ts";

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
    expect(happened.one("damage.taken")).toMatchObject({ damage: 20, victim: expect.stringContaining("Ann and Ben") });
  });

  test("what is left of the substance may spoil, but not what was just made of it", () => {
    const lab = new Workshop(ON);
    lab.do("grant", { substance: "salt", units: 10 });
    const happened = lab.work(
      "experiment",
      {},
      { "Disaster check": 1, "Mishap chart": 1, Spoilage: 1, "Alchemy check": 6 },
    );
    expect(happened.one("lot.taken")).toMatchObject({ units: 3, how: "lost" });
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
    expect(lab.stock).toEqual(["2 Moss"]);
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
