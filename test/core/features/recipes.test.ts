import { describe, expect, test } from "vitest";
import { Study } from "../rulebooks/challenge/study.ts";
import { pottery } from "../support/kiln.ts";

const PAGE = { name: "Hellfire", priceCp: 700, intensity: 6 };

test("a rulebook with no book has none of its commands", () => {
  expect(pottery().lab.refusal({ type: "recipe.add", name: "Glaze" })).toMatchObject({ field: "type" });
});

test("a page holds the rulebook's own fields, and an edit keeps who knows it", () => {
  const lab = new Study();
  const recipe = lab.recipe({ knownBy: [lab.ann] });
  lab.send({ type: "recipe.edit", recipe, ...PAGE, name: "Balefire" });
  expect(lab.replay("table").open.recipes).toEqual({
    [recipe]: { id: recipe, name: "Balefire", details: { priceCp: 700, intensity: 6, note: "" }, knownBy: [lab.ann] },
  });
  expect(lab.refusal({ type: "recipe.add", ...PAGE, intensity: -1 }).field).toBe("intensity");
});

test("no two pages, hidden or not, have what people would call one name", () => {
  const lab = new Study();
  lab.recipe({ name: "Dragon's breath", hidden: true });
  const recipe = lab.recipe();
  const name = "dragon’s  BREATH";
  expect(lab.refusal({ type: "recipe.add", ...PAGE, name }).code).toBe("recipe-exists");
  expect(lab.refusal({ type: "recipe.edit", recipe, ...PAGE, name }).code).toBe("recipe-exists");
});

test("a page is granted and taken away once each, and can be struck out", () => {
  const lab = new Study();
  const whose = { recipe: lab.recipe({ knownBy: [lab.ben] }), character: lab.ann };
  const knownBy = () => lab.open.recipes[whose.recipe]?.knownBy;
  lab.send({ type: "recipe.grant", ...whose });
  expect([knownBy(), lab.refusal({ type: "recipe.grant", ...whose }).code]).toEqual([
    [lab.ben, lab.ann],
    "recipe-known",
  ]);
  lab.send({ type: "recipe.revoke", ...whose });
  expect([knownBy(), lab.refusal({ type: "recipe.revoke", ...whose }).code]).toEqual([[lab.ben], "recipe-unknown"]);
  lab.send({ type: "recipe.strike", recipe: whose.recipe });
  expect([knownBy(), lab.refusal({ type: "recipe.grant", ...whose }).code]).toEqual([undefined, "unknown-recipe"]);
});

test("many pages are granted to many characters at once, and what someone knows is passed over", () => {
  const lab = new Study();
  const recipes = [lab.recipe({ knownBy: [lab.ben] }), lab.recipe({ name: "Venom", hidden: true })];
  const grant = { type: "recipe.grantMany", recipes, characters: [lab.ann, lab.ben] };
  expect(lab.refusal({ ...grant, characters: [] }).field).toBe("characters");
  expect(lab.refusal({ ...grant, characters: [lab.ann, "nobody"] }).code).toBe("unknown-character");
  expect(lab.refusal({ ...grant, recipes: [...recipes, "nothing"] }).code).toBe("unknown-recipe");
  expect(lab.refusal({ ...grant, recipes: Array.from({ length: 501 }, (_, n) => `r${n}`) }).code).toBe(
    "too-many-grants",
  );
  expect(lab.forecast(grant).warnings.join()).toContain("shows it to the whole table");
  lab.send(grant);
  expect(recipes.map((recipe) => lab.replay("table").open.recipes[recipe]?.knownBy)).toEqual([
    [lab.ben, lab.ann],
    [lab.ann, lab.ben],
  ]);
  expect(lab.refusal(grant).code).toBe("recipe-known");
});

test("a page can't be known by someone who isn't there", () => {
  expect(new Study().refusal({ type: "recipe.add", ...PAGE, knownBy: ["nobody"] }).code).toBe("unknown-character");
});

test("the book is the referee's to keep", () => {
  const lab = new Study();
  const recipe = lab.recipe({ knownBy: [lab.ann] });
  const commands = [
    { type: "recipe.add", ...PAGE },
    { type: "recipe.edit", recipe, ...PAGE },
    { type: "recipe.strike", recipe },
    { type: "recipe.grant", recipe, character: lab.ann },
    { type: "recipe.revoke", recipe, character: lab.ann },
  ];
  for (const command of commands) expect(lab.refusal(command, lab.alice).code).toBe("referee-only");
});

describe("a hidden page", () => {
  test("is written, edited and struck out with no commit for the table", () => {
    const lab = new Study();
    const before = structuredClone(lab.open);
    const happened = lab.during(() => {
      const recipe = lab.recipe({ hidden: true });
      lab.send({ type: "recipe.edit", recipe, ...PAGE, hidden: true });
      expect([lab.secret.recipes[recipe]!.details.intensity, lab.open]).toEqual([6, before]);
      lab.send({ type: "recipe.strike", recipe });
    });
    expect([happened.atTable.commits, lab.secret.recipes]).toEqual([[], {}]);
  });

  test("stays hidden through an edit that doesn't say, and is shown by one that does", () => {
    const lab = new Study();
    const edit = { type: "recipe.edit", recipe: lab.recipe({ hidden: true }), ...PAGE };
    expect(lab.send(edit).atTable.types).toEqual([]);
    expect(lab.send({ ...edit, hidden: false }).atTable.types).toEqual(["recipe.written"]);
    expect(lab.secret.recipes).toEqual({});
  });

  test("is offered to the referee alone, and refused to a player as one that doesn't exist", () => {
    const lab = new Study().at({ intensity: 9, quantity: 1 });
    const recipe = lab.recipe({ hidden: true });
    lab.act("rubedo");
    expect(JSON.stringify(lab.offers())).toContain(recipe);
    expect(JSON.stringify(lab.offers(lab.alice))).not.toContain(recipe);
    const making = (item: string) => lab.refusal(lab.command("make", { items: [{ item }] }), lab.alice);
    expect(making(recipe)).toEqual(making("no-such-page"));
  });

  test("can be a research project's prize without the table being told", () => {
    const lab = new Study();
    const recipe = lab.recipe({ hidden: true });
    const project = lab.project({ recipe });
    expect(lab.secret.rules.prizes[project]).toBe(recipe);
    expect(JSON.stringify(lab.replay("table"))).not.toContain(recipe);
  });

  test("is shown when someone learns it", () => {
    const lab = new Study();
    const recipe = lab.recipe({ hidden: true });
    lab.send({ type: "recipe.grant", recipe, character: lab.ann });
    expect(lab.replay("table").open.recipes[recipe]).toMatchObject({ name: "Hellfire", knownBy: [lab.ann] });
    expect(lab.secret.recipes).toEqual({});
  });

  test("can be made of a shown one only while nobody knows it, and the table isn't told its new words", () => {
    const lab = new Study();
    const recipe = lab.recipe({ knownBy: [lab.ann] });
    const hide = { type: "recipe.edit", recipe, ...PAGE, hidden: true };
    expect(lab.refusal(hide).field).toBe("hidden");
    lab.send({ type: "recipe.revoke", recipe, character: lab.ann });
    expect(JSON.stringify(lab.send({ ...hide, name: "Balefire" }).atTable.commits)).not.toContain("Balefire");
    expect([lab.open.recipes, lab.secret.recipes[recipe]!.name]).toEqual([{}, "Balefire"]);
  });
});
