import { expect, test } from "vitest";
import { DAY } from "../../../../core/text/time.ts";
import { Workshop } from "./workshop.ts";

test.each(["table", "table-all"])("keeping trying goes on after a roll that is typed in, with %s dice", (dice) => {
  const lab = new Workshop({ settings: { dice } });
  const recipe = lab.recipe({ rarity: "rare" });
  lab.do("giveSource", { recipe });
  lab.do("lesson", { recipe, within: 3 * DAY });
  lab.advance(3 * DAY);
  lab.enter([1]);
  lab.enter([20]);
  expect(lab.knows(recipe)).toBe(true);
});

test("the referee is seen to roll as much for a true answer as for a lie", () => {
  const waits = [15, 0].map((bonus) => {
    const lab = new Workshop({ settings: { dice: "table-all" }, ann: { bonus } });
    lab.do("identify", { lot: lab.sample(lab.recipe()) });
    lab.advance(DAY);
    return lab.requests.map(({ purpose }) => purpose);
  });
  expect(waits).toEqual([["Wisdom (DC 5)"], ["Wisdom (DC 5)"]]);
});

test("changing a sample's truth reaches the research into it", () => {
  const lab = new Workshop();
  const lot = lab.sample(lab.recipe());
  const study = lab.create(lab.command("deformulate", { lot }));
  lab.send({ type: "oldworld.alter", lot, recipe: lab.recipe({ name: "Venom" }) });
  expect(lab.secret.rules.studies[study]!.truth.recipe.name).toBe("Venom");
});
