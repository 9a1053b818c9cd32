import { describe, expect, test } from "vitest";
import { shortlist } from "../../../../core/features/bench/ways.ts";
import { DAY, HOUR } from "../../../../core/text/time.ts";
import { AMBER, GP, outcomes, SCALE, Workshop } from "./workshop.ts";

describe("crafting needs", () => {
  test("the recipe, if it is rarer than common", () => {
    const lab = new Workshop();
    expect(lab.whyNot("craft", { recipe: lab.recipe({ rarity: "uncommon" }) })).toBe("recipe-unknown");
    const recipe = lab.recipe({ name: "Known", rarity: "rare", knownBy: [lab.ann] });
    expect(outcomes(lab.work("craft", { recipe }))).toEqual(["success"]);
  });

  test("any special ingredient that can't be bought", () => {
    const lab = new Workshop();
    const recipe = lab.recipe({ special: [SCALE] });
    expect([lab.whyNot("craft", { recipe }), lab.spentGp]).toEqual(["missing-ingredient", 0]);
    lab.send({ type: "lot.add", character: lab.ann, name: SCALE.name });
    lab.work("craft", { recipe });
    expect([lab.stock, lab.spentGp]).toEqual([["1 Tonic"], 100]);
  });

  test("a rank for each level, even of a master who rolls", () => {
    const lab = new Workshop();
    const recipe = lab.recipe({ level: 6 });
    expect(lab.whyNot("craft", { recipe, roll: true })).toBe("level-too-high");
    lab.edit({ ranks: 6 });
    expect(outcomes(lab.work("craft", { recipe }))).toEqual(["success"]);
  });

  test("a rank, even for an item of level 0", () => {
    const lab = new Workshop({ ann: { ranks: 0 } });
    expect(lab.whyNot("craft", { recipe: lab.recipe({ level: 0 }) })).toBe("no-ranks");
  });

  test("aid is advised only where it would be enough", () => {
    const lab = new Workshop();
    lab.edit({ master: false });
    const advice = (dc: number) =>
      lab.refusal(lab.command("craft", { recipe: lab.recipe({ name: `DC ${dc}`, dc }) })).detail;
    expect(advice(22)).toContain("An assistant would make up the difference.");
    expect(advice(23)).toContain("Only a Master Alchemist may roll for more.");
  });

  test("a DC within reach of taking 10, unless a master rolls", () => {
    const lab = new Workshop();
    const recipe = lab.recipe({ dc: 21 });
    expect(lab.whyNot("craft", { recipe })).toBe("dc-too-high");
    expect(outcomes(lab.work("craft", { recipe, roll: true }, { Craft: 11 }))).toEqual(["success"]);
    lab.edit({ master: false });
    expect(lab.whyNot("craft", { recipe, roll: true })).toBe("not-a-master");
  });

  test("a laboratory", () => {
    const lab = new Workshop({ lab: { equipped: false } });
    expect(lab.whyNot("craft", { recipe: lab.recipe() })).toBe("no-laboratory");
  });
});

describe("a batch", () => {
  test.each([
    ["days", 1, 1, DAY],
    ["days", 250, 4, DAY],
    ["days", 1001, 1, 2 * DAY],
    ["proRata", 250, 1, 2 * HOUR],
    ["proRata", 500, 3, DAY + 4 * HOUR],
  ])("timed in %s, at %i gp for each of %i, takes %i seconds", (craftingTime, gp, quantity, seconds) => {
    const lab = new Workshop({ settings: { craftingTime } });
    const happened = lab.work(
      "craft",
      { recipe: lab.recipe({ priceCp: gp * GP }), quantity, roll: true },
      { Craft: 10 },
    );
    expect([lab.now, lab.stock]).toEqual([seconds, [`${quantity} Tonic`]]);
    expect(happened.rolls).toEqual(["Craft (DC 20) 1d20+10"]);
  });

  test.each([
    [300, [], 1, 100],
    [300, [AMBER], 1, 50 + 40],
    [300, [AMBER], 2, 100 + 80],
    [1, [], 2, 0.67],
  ])("at %i gp with %j, for %i, costs %d gp", (gp, special, quantity, cost) => {
    const lab = new Workshop();
    const order = { recipe: lab.recipe({ priceCp: gp * GP, special }), quantity };
    expect(lab.odds("craft", order).means.costCp! / GP).toBe(cost);
    lab.work("craft", order);
    expect(lab.spentGp).toBe(cost);
  });

  test("of a spell potion takes every spell in place of recipe and ingredients", () => {
    const lab = new Workshop({ ann: { spells: ["barkskin"] } });
    const recipe = lab.recipe({ rarity: "rare", special: [SCALE, AMBER], spells: ["Barkskin", "Light"] });
    expect(lab.whyNot("craft", { recipe })).toBe("recipe-unknown");
    lab.edit({ spells: ["barkskin", "light"] });
    lab.work("craft", { recipe });
    expect([lab.stock, lab.spentGp]).toEqual([["1 Tonic"], 100]);
  });

  test("at +10 against DC 20 is 55% to succeed and 8.75% to go badly wrong", () => {
    const lab = new Workshop();
    const recipe = lab.recipe();
    const { success, mishap } = lab.odds("craft", { recipe, roll: true }).chances;
    expect([success, mishap]).toEqual([expect.closeTo(0.55, 9), expect.closeTo(0.0875, 9)]);
    expect(lab.odds("craft", { recipe }).chances).toEqual({ success: 1, mishap: 0 });
  });

  test.each([
    [30, []],
    [31, ["1 Amber"]],
  ])("missed by 3, with %i for ruin, leaves %j", (Ruin, stock) => {
    const lab = new Workshop();
    const happened = lab.work("craft", { recipe: lab.recipe({ special: [AMBER] }), roll: true }, { Craft: 7, Ruin });
    expect([outcomes(happened), lab.stock, lab.spentGp, happened.atTable.rolls]).toEqual([["failure"], stock, 90, []]);
  });
});

describe("an assistant", () => {
  test("adds 2 with no roll, and is kept busy", () => {
    const lab = new Workshop({ ben: { bonus: 2 } });
    const easy = lab.recipe({ name: "Taper", level: 0, dc: 10 });
    lab.do("craft", { recipe: lab.recipe({ dc: 22 }), assistant: lab.ben });
    expect(lab.whyNot("craft", { character: lab.ben, recipe: easy })).toBe("character-busy");
    const happened = lab.advance(DAY);
    expect([outcomes(happened), happened.rolls]).toEqual([["success"], []]);
  });

  test.each([{ bonus: 1 }, { bonus: 3, equipmentBonus: 2 }, { ranks: 0, bonus: 9 }])(
    "with %j is no use at DC 22",
    (ben) => {
      const lab = new Workshop({ ben });
      expect(lab.whyNot("craft", { recipe: lab.recipe({ dc: 22 }), assistant: lab.ben })).toBe("assistant-unskilled");
    },
  );
});

describe("keeping on trying", () => {
  test.each([
    ["at a success", 9 * DAY, { Craft: [9, 9, 10] }, ["failure", "failure", "success"]],
    ["before the time runs out", 3 * DAY - 1, { Craft: 9 }, ["failure", "failure"]],
    ["as the time runs out", 3 * DAY, { Craft: 9 }, ["failure", "failure", "failure"]],
    ["after 500 tries", 9000 * DAY, { Craft: 9 }, Array(500).fill("failure")],
    ["at a mishap", 9 * DAY, { Craft: [9, 1], "Mishap chance": 1, Mishap: 1 }, ["failure", "failure"]],
  ])("stops %s, and pays for each try", (_, within, script, tries) => {
    const lab = new Workshop();
    expect(outcomes(lab.work("craft", { recipe: lab.recipe(), roll: true, within }, script))).toEqual(tries);
    expect([lab.now, lab.spentGp]).toEqual([tries.length * DAY, tries.length * 100]);
  });

  test("stops, and says why, when an ingredient runs out", () => {
    const lab = new Workshop();
    lab.send({ type: "lot.add", character: lab.ann, name: SCALE.name, units: 2 });
    const order = { recipe: lab.recipe({ special: [SCALE] }), roll: true, within: 9 * DAY };
    const happened = lab.work("craft", order, { Craft: 9, Ruin: 1 });
    expect(outcomes(happened)).toEqual(["failure", "failure"]);
    expect(happened.one("oldworld.stopped").reason).toContain(SCALE.name);
  });
});

describe("the starter book", () => {
  const pages = Object.values(new Workshop({ starterBook: true }).open.recipes);

  test("has 20 items of every rarity, labelled as ours", () => {
    expect([pages.length, new Set(pages.map(({ details }) => details.rarity)).size]).toEqual([20, 5]);
    for (const { details } of pages) expect(details.note).toMatch(/Athanor|our own|invent/i);
  });

  test("keeps from the table what goes into rarer items", () => {
    const listing = pages.filter(({ details }) => details.special.length > 0);
    expect(listing.map(({ name }) => name)).toEqual(["Limpet glue"]);
  });

  test("has common items that a journeyman can make", () => {
    const lab = new Workshop({ starterBook: true, ann: { master: false } });
    const common = Object.values(lab.open.recipes).filter(({ details }) => details.rarity === "common");
    for (const { id } of common) lab.work("craft", { recipe: id });
    expect(lab.stock).toHaveLength(7);
  });
});

test("a special ingredient that survives a failure goes back with its own price and note", () => {
  const lab = new Workshop();
  lab.send({
    type: "lot.add",
    character: lab.ann,
    name: AMBER.name,
    units: 1,
    priceCp: 500 * GP,
    note: "A fly is in it.",
  });
  lab.work("craft", { recipe: lab.recipe({ special: [AMBER] }), quantity: 3, roll: true }, { Craft: 9, Ruin: 100 });
  expect(lab.lots).toMatchObject([
    { units: 1, priceCp: 500 * GP, note: "A fly is in it." },
    { units: 2, priceCp: AMBER.priceCp, note: "" },
  ]);
});

test("identifying what the table saw made is suggested after all other work", () => {
  const lab = new Workshop();
  const [recipe] = ["Salve", "Taper", "Glue"].map((name) => lab.recipe({ name }));
  lab.work("craft", { recipe });
  const { ways } = shortlist(lab.book, lab.state, lab.alice, lab.open.characters[lab.ann]!);
  expect(ways.map(({ title }) => title)).toEqual(["Craft", "Craft", "Craft", "Identify"]);
});
