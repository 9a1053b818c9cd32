import { expect, test } from "vitest";
import { cardsIn, GP, gauges, Study } from "./study.ts";

const asked = ({ requests }: Study): string[] => requests.map(({ purpose, notation }) => `${purpose} ${notation}`);

test("a player finishes alone with their own dice, and each step lands once its last roll is in", () => {
  const lab = new Study({ settings: { dice: "table" } }).begin();
  const play = (verb: string, fields: object) => lab.send(lab.command(verb, fields), lab.alice);
  const enter = (request: string, ...faces: number[]) => {
    expect(asked(lab)).toEqual([request]);
    return lab.enter(faces, lab.alice);
  };
  play("act", { action: "nigredo" });
  enter("Nigredo (DC 14) 1d20", 9);
  play("choose", { choice: "double" });
  enter("Time 1d6", 3);
  expect(lab.qualities).toEqual(gauges({ intensity: 1, time: 12 }));
  expect(lab.whyNot("choose", { choice: "keep" })).toBe("roll-awaited");
  enter("Fate 1d20", 2);
  expect(lab.qualities).toEqual({ intensity: 2, quantity: 1, volatility: 2, cost: 2, time: 8 });
  play("act", { action: "rubedo" });
  enter("Rubedo (DC 21) 1d20", 16);
  enter("Time 1d6", 1);
  play("choose", { choice: "volatility" });
  play("make", { items: [{ item: "antitoxin" }] });
  enter("Volatility 1d20", 1);
  enter("Constitution save (DC 12): Toxic Gases 1d20", 1);
  expect(lab.purseCp).toBe(1000 * GP);
  expect(enter("Damage 1d10", 6).one("damage.taken").damage).toBe(6);
  lab.collect();
  expect([lab.purseCp, lab.stock]).toEqual([990 * GP, { Antitoxin: 1 }]);
  expect(lab.replay("table").open).toEqual(lab.open);
});

test("disadvantage asks for both dice", () => {
  const lab = new Study({ settings: { dice: "table" } }).at({ intensity: 1 });
  lab.act("nigredo");
  expect(lab.enter([20, 9]).one("roll").total).toBe(14);
});

test.each([
  ["table", []],
  ["table-all", ["Intelligence save (DC 12): Odd Malfunction 1d20"]],
])("with %s dice, the players are never asked for Odd Malfunction's save", (dice, ofReferee) => {
  const lab = new Study({ settings: { dice } }).at({ quantity: 1, volatility: 1 });
  lab.act("rubedo");
  lab.rollAll();
  const happened = lab.during(() => {
    lab.make({ oil: 1 });
    lab.enter([16]);
    expect([lab.open.requests, asked(lab)]).toEqual([{}, ofReferee]);
    lab.rollAll();
  });
  expect(cardsIn(happened)).toEqual(["Odd Malfunction"]);
});

test("a basket whose formula is taken away while the dice are out costs nothing, and can be filled again", () => {
  const lab = new Study({ settings: { dice: "table" } }).at({ intensity: 5, quantity: 1, volatility: 1, cost: 1 });
  const recipe = lab.recipe({ knownBy: [lab.ann] });
  lab.act("rubedo");
  lab.rollAll();
  lab.make({ [recipe]: 1 });
  lab.send({ type: "recipe.revoke", recipe, character: lab.ann });
  expect(lab.enter([18]).one("step.ended").dropped).toContain("formula");
  expect([lab.purseCp, lab.awaits]).toEqual([1000 * GP, "basket"]);
});
