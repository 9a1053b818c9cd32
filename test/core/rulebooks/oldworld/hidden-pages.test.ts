import { describe, expect, test } from "vitest";
import { WEEK } from "../../../../core/text/time.ts";
import { GP, Workshop } from "./workshop.ts";

const PASSES = { Identify: 20, Analysis: 20, Craft: 20, Learn: 20, Lesson: 20 };

describe("a hidden page", () => {
  test.each(["a true answer", "a false answer", "a revealed lot"])("is named by %s, but stays hidden", (way) => {
    const lab = new Workshop();
    const hidden = lab.recipe({ name: "Cordial", effect: "Warms.", dc: 13, note: "The duke's", hidden: true });
    const lot = way === "a false answer" ? lab.sample(lab.recipe(), { decoy: hidden }) : lab.sample(hidden);
    if (way === "a revealed lot") lab.send({ type: "oldworld.reveal", lot });
    else lab.work("identify", { lot, roll: true }, { Identify: way === "a true answer" ? 20 : 1, Wisdom: 1 });
    const study = lab.create(lab.command("deformulate", { lot }));
    expect(lab.lots[0]!.nature!.remarks.join(" ")).toMatch(/Cordial. Warms.$/);
    expect(lab.odds("analyse", { study, lot }).target?.total).toBe(13);
    expect(lab.whyNot("craft", { recipe: hidden })).toBe("unknown-recipe");
    expect(lab.told).not.toContain("duke");
  });

  test.each(["teacher", "writing"])("that is common isn't given to everyone through a %s", (source) => {
    const lab = new Workshop();
    const recipe = lab.recipe({ hidden: true });
    expect(lab.refusal(lab.command("giveSource", { recipe, source })).code).toBe("recipe-common");
  });

  test.each(["giveSource", "invent", "reconstruct"])("is shown by %s only after a warning", (verb) => {
    const lab = new Workshop();
    const pages = [true, false].map((hidden) => lab.recipe({ name: `${hidden}`, rarity: "rare", hidden }));
    expect(pages.map((recipe) => lab.forecast(lab.command(verb, { recipe })).warnings.length)).toEqual([1, 0]);
  });

  test("loses its teachers and its written copies", () => {
    const lab = new Workshop();
    const recipe = lab.recipe({ rarity: "rare" });
    for (const source of ["teacher", "writing"]) lab.do("giveSource", { recipe, source });
    for (const hidden of [true, false]) lab.rewrite(recipe, { hidden });
    expect([lab.whyNot("craft", { recipe }), lab.whyNot("lesson", { recipe })]).toEqual([
      "recipe-unknown",
      "no-teacher",
    ]);
  });
});

describe.each(["hidden", "struck out"])("a page that is %s", (how) => {
  function page() {
    const lab = new Workshop();
    const recipe = lab.recipe({ rarity: "rare" });
    const withdraw = () =>
      how === "hidden" ? lab.rewrite(recipe, { hidden: true }) : lab.send({ type: "recipe.strike", recipe });
    return { lab, recipe, withdraw };
  }

  test.each([
    ["craft", "writing"],
    ["lesson", "teacher"],
  ])("isn't brought back by a %s that was under way", (verb, source) => {
    const { lab, recipe, withdraw } = page();
    lab.do("giveSource", { recipe, source });
    lab.do(verb, { recipe });
    withdraw();
    lab.script(PASSES);
    lab.advance(WEEK);
    expect([lab.open.recipes, lab.open.activities]).toEqual([{}, {}]);
  });

  test("isn't brought back by identifying or revealing a dose", () => {
    const { lab, recipe, withdraw } = page();
    const lot = lab.sample(recipe);
    withdraw();
    lab.work("identify", { lot, roll: true }, PASSES);
    lab.send({ type: "oldworld.reveal", lot });
    expect(lab.open.recipes).toEqual({});
  });

  test("leaves its research at the cost and the DC that it last had", () => {
    const { lab, recipe, withdraw } = page();
    const study = lab.create(lab.command("reconstruct", { recipe }));
    lab.rewrite(recipe, { level: 4, dc: 30 });
    withdraw();
    const { means, target } = lab.odds("research", { study });
    expect([means.costCp, target?.total]).toEqual([1600 * GP, 25]);
    expect([14, 15].map((face) => lab.work("research", { study }, { "Research check": face }).rolls.length)).toEqual([
      1, 2,
    ]);
  });
});

test("a struck page isn't brought back by working out its recipe", () => {
  const lab = new Workshop();
  const recipe = lab.recipe({ rarity: "rare" });
  const lot = lab.sample(recipe);
  lab.work("identify", { lot, roll: true }, PASSES);
  const study = lab.create(lab.command("deformulate", { lot }));
  lab.send({ type: "recipe.strike", recipe });
  lab.work("analyse", { study, lot }, PASSES);
  for (const verb of ["attempt", "review"]) lab.work(verb, { study }, PASSES);
  expect(lab.work("learn", { study }, PASSES).one("activity.finished").summary).toContain("no longer in the book");
  expect([lab.open.recipes, lab.secret.recipes]).toEqual([{}, {}]);
});
