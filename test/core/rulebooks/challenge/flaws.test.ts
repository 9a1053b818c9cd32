import { expect, test } from "vitest";
import { Study } from "./study.ts";

/** As many failed Odd Malfunctions as there are places, each of which picks among the sound units. */
function spoil(lab: Study, basket: Record<string, number>, places = [1]): Study {
  lab.at({ intensity: 4, quantity: 9, volatility: places.length });
  const Volatility = places.map((_, index) => 17 - (places.length - index));
  lab.make(basket, { Volatility, "Intelligence save": 1, "Which unit": places });
  return lab;
}

function flawed(basket: Record<string, number>, places?: number[]): Study {
  const lab = spoil(new Study(), basket, places);
  lab.collect();
  return lab;
}

/** Uses a lot up a unit at a time, and tells which went wrong. */
function useUp(lab: Study, lot: string): boolean[] {
  const use = () => lab.send({ type: "lot.use", lot }).atTable.types.includes("challenge.malfunctioned");
  return Array.from({ length: lab.open.lots[lot]!.units }, use);
}

const spoilt = (lab: Study): string[] =>
  lab.lots.filter(({ id }) => useUp(lab, id).includes(true)).map(({ name }) => name);

test("the flaw falls on the highest Intensity, and then on the highest price", () => {
  expect(spoilt(flawed({ "basic-poison": 1, "potion-of-healing": 1 }))).toEqual(["Potion of healing"]);
  expect(spoilt(flawed({ "healers-kit": 1, ink: 1 }))).toEqual(["Ink"]);
});

test("a second flaw falls on another unit, or on the next best thing", () => {
  const lab = flawed({ acid: 3 }, [1, 1]);
  expect(useUp(lab, lab.lots[0]!.id)).toEqual([true, true, false]);
  expect(spoilt(flawed({ acid: 1, ink: 1, oil: 1 }, [1, 1]))).toEqual(["Acid", "Ink"]);
});

test("with nothing made, older things are safe", () => {
  const lab = new Study().at({ quantity: 1 });
  lab.make({ oil: 1 });
  lab.collect();
  spoil(lab, {}).collect();
  expect(useUp(lab, lab.lots[0]!.id)).toEqual([false]);
});

test("it shows when that unit is used, and the referee is asked how", () => {
  const lab = flawed({ acid: 3 }, [2]);
  expect(useUp(lab, lab.lots[0]!.id)).toEqual([false, true, false]);
  const { suggestion } = lab.decisions[0]!;
  expect(lab.sentences(lab.send(suggestion))).toEqual([expect.stringMatching(/^The referee says: .*Acid/)]);
  expect([lab.decisions, lab.secret.rules.flaws]).toEqual([[], {}]);
});

test.each([
  [2, [false, false], [false, true]],
  [3, [true, false], [false, false]],
])("it follows unit %i when a lot is split", (place, kept, given) => {
  const lab = flawed({ acid: 4 }, [place]);
  const { id: lot } = lab.lots[0]!;
  const gift = lab.send({ type: "lot.give", lot, to: lab.ben, units: 2 }).one("lot.added").lot;
  expect([useUp(lab, lot), useUp(lab, gift)]).toEqual([kept, given]);
});

test("it goes with a whole lot that is handed over", () => {
  const lab = flawed({ acid: 2 }, [2]);
  const { id: lot } = lab.lots[0]!;
  lab.send({ type: "lot.give", lot, to: lab.ben });
  expect(useUp(lab, lot)).toEqual([false, true]);
});

test.each(["lot.sell", "lot.discard"])("it leaves unseen by %s", (type) => {
  const lab = flawed({ acid: 2 });
  const { id: lot } = lab.lots[0]!;
  expect(lab.send({ type, lot, units: 1 }).types).not.toContain("challenge.malfunctioned");
  expect(useUp(lab, lot)).toEqual([false]);
});

test("it stays within a batch that a Big Boom then shrinks", () => {
  const lab = new Study().at({ intensity: 1, quantity: 2, volatility: 5 });
  lab.make({ acid: 2 }, { Volatility: [12, 20, 1], "Intelligence save": 1, "Which unit": 2, "Which item": 1 });
  lab.collect();
  expect(useUp(lab, lab.lots[0]!.id)).toEqual([true]);
});
