import { describe, expect, test } from "vitest";
import { gauges, Study, totalling } from "./study.ts";

test("a challenge begins with Time 12 and nothing else", () => {
  expect(new Study().begin().qualities).toEqual(gauges({ time: 12 }));
});

test("the starting Time is a setting, and only the referee can give more", () => {
  const lab = new Study({ settings: { time: 20 } });
  expect(lab.fork().begin().qualities.time).toBe(20);
  expect(lab.refusal(lab.command("begin", { time: 21 }), lab.alice).code).toBe("referee-only");
  expect(lab.begin({ time: 21 }).qualities.time).toBe(21);
});

test("a challenge keeps the bonus and the settings that it began with", () => {
  const lab = new Study().at({ time: 1 });
  lab.send({ type: "character.edit", character: lab.ann, sheet: { alchemy: 9 } });
  lab.send({ type: "settings.edit", overrun: "void" });
  expect(lab.act("citrinitas").rolls[0]).toBe("Citrinitas (DC 14) 1d20+5");
  expect(lab.qualities.quantity).toBe(1);
});

test("an alchemist has one challenge at a time, and nobody else's player can play it", () => {
  const lab = new Study().begin();
  expect(lab.whyNot("begin")).toBe("character-busy");
  expect(lab.refusal(lab.command("act", { action: "albedo" }), lab.bob).code).toBe("not-your-character");
  expect(lab.send(lab.command("begin", { character: lab.ben }), lab.bob).types).toContain("activity.started");
});

describe("Nigredo", () => {
  test("waits for the choice to double before Time and Fate, and offers it once", () => {
    const lab = new Study().begin();
    expect(lab.act("nigredo").rolls).toEqual(["Nigredo (DC 14) 1d20+5"]);
    expect(lab.whyNot("act", { action: "citrinitas" })).toBe("wrong-moment");
    expect(lab.whyNot("choose", { choice: "cost" })).toBe("no-such-choice");
    expect(lab.choose("double").rolls.slice(0, 2)).toEqual(["Time 1d6+1", "Fate 1d20+2"]);
    expect(lab.whyNot("choose", { choice: "double" })).toBe("wrong-moment");
  });

  test("doubles only the points of this roll, and costs nothing if they are kept", () => {
    const lab = new Study().at({ intensity: 3 });
    lab.act("nigredo");
    const doubled = lab.fork();
    doubled.choose("double");
    lab.choose("keep");
    expect(doubled.qualities).toEqual(gauges({ intensity: 5, volatility: 2, cost: 2, time: 9 }));
    expect(lab.qualities).toEqual(gauges({ intensity: 4, time: 9 }));
  });

  test("that fails goes straight on to a Fate roll with the new Volatility", () => {
    const { rolls } = new Study().begin().act("nigredo", { Nigredo: 1 });
    expect(rolls.slice(1, 3)).toEqual(["Time 1d6+1", "Fate 1d20+2"]);
  });

  test("on top of Intensity takes the lower of two dice, and other actions don't", () => {
    const lab = new Study().at({ intensity: 1 });
    expect(lab.diceFor("citrinitas")).toBe("1d20+5");
    lab.act("nigredo", { Nigredo: [[20, 9]] });
    expect(lab.qualities.intensity).toBe(2);
  });

  test("has a disadvantage that Inspiration cancels the first time, and not after", () => {
    const lab = new Study().begin({ time: 30 });
    lab.act("nigredo");
    lab.choose("keep", { Fate: 2 });
    expect(lab.act("nigredo").rolls).toEqual(["Nigredo (DC 14) 1d20+5"]);
    lab.choose("keep", { Fate: 1, "Carried die": 1 });
    expect([lab.diceFor("nigredo"), lab.diceFor("citrinitas")]).toEqual(["2d20kl1+5", "2d20kh1+5"]);
  });

  test("that failed on top of Intensity still counts as the first", () => {
    const lab = new Study().at({ intensity: 1 });
    lab.act("nigredo", { Nigredo: 1 });
    lab.at({ volatility: 0 }).tempt(2);
    expect(lab.diceFor("nigredo")).toBe("2d20kl1+5");
  });

  test("after discarding is rolled plainly for 2 Cost, and the count starts again", () => {
    const lab = new Study().begin({ time: 30 }).at({ intensity: 3 });
    lab.act("nigredo");
    lab.choose("keep");
    expect(lab.act("nigredo", {}, { discard: true }).rolls).toEqual(["Nigredo (DC 14) 1d20+5"]);
    lab.choose("keep", { Fate: 2 });
    expect(lab.qualities).toMatchObject(gauges({ intensity: 1, cost: 2 }));
    expect(lab.diceFor("nigredo")).toBe("1d20+5");
  });

  test("loses the discarded Intensity even if it fails", () => {
    const lab = new Study().at({ intensity: 3 });
    lab.act("nigredo", { Nigredo: 1 }, { discard: true });
    expect(lab.qualities).toMatchObject(gauges({ volatility: 2, cost: 2 }));
  });

  test("is the only action that can discard, and needs something to discard", () => {
    const lab = new Study().begin();
    expect(lab.whyNot("act", { action: "nigredo", discard: true })).toBe("nothing-to-discard");
    expect(lab.refusal(lab.command("act", { action: "albedo", discard: true })).field).toBe("discard");
  });
});

describe("Albedo", () => {
  test.each([
    [17, 2, 1],
    [21, 2, 1],
    [22, 2, 0],
    [22, 1, 0],
  ])("of %i takes Volatility from %i to %i, for 2 Cost and 2d6+2 Time", (total, before, volatility) => {
    const lab = new Study().at({ volatility: before });
    expect(lab.act("albedo", { Albedo: totalling(total), Time: 7 }).rolls[1]).toBe("Time 2d6+2");
    expect(lab.qualities).toEqual(gauges({ volatility, cost: 2, time: 3 }));
  });

  test.each([
    ["intensity", { intensity: 0 }],
    ["quantity", { quantity: 0 }],
    ["volatility", { volatility: 2 }],
    ["cost", { cost: 4 }],
  ])("of 16 fails, and the player may take it out on %s", (choice, expected) => {
    const lab = new Study().at({ intensity: 2, quantity: 2 });
    lab.act("albedo", { Albedo: totalling(16) });
    lab.choose(choice);
    expect(lab.qualities).toEqual(gauges({ intensity: 2, quantity: 2, cost: 2, time: 8, ...expected }));
  });

  test.each(["intensity", "quantity"])("that fails can't be taken out on a single point of %s", (choice) => {
    const lab = new Study().at({ intensity: 1, quantity: 1 });
    lab.act("albedo", { Albedo: 1 });
    expect(lab.whyNot("choose", { choice })).toBe("no-such-choice");
  });
});

test.each([
  [13, { cost: 4 }],
  [14, { quantity: 1, cost: 2 }],
  [18, { quantity: 1, cost: 2 }],
  [19, { quantity: 2, cost: 2 }],
  [24, { quantity: 3, cost: 2 }],
])("a Citrinitas of %i gives %o, in 1d6+1 Time", (total, expected) => {
  const lab = new Study().begin();
  expect(lab.act("citrinitas", { Citrinitas: totalling(total), Time: 6 }).rolls[1]).toBe("Time 1d6+1");
  expect(lab.qualities).toEqual(gauges({ ...expected, time: 5 }));
});

describe("Rubedo", () => {
  const START = { intensity: 2, quantity: 2, volatility: 2, cost: 2, time: 12 };

  test("of 20 changes nothing, rolls no Fate and takes none of the Time left", () => {
    const lab = new Study().at(START);
    expect(lab.act("rubedo", { Rubedo: totalling(20) }).rolls).toEqual(["Rubedo (DC 21) 1d20+5", "Time 1d6+1"]);
    expect([lab.qualities, lab.awaits]).toEqual([START, "basket"]);
  });

  test.each([
    ["intensity", 3],
    ["quantity", 3],
    ["volatility", 1],
    ["cost", 1],
  ])("of 21 may take %s from 2 to %i", (choice, value) => {
    const lab = new Study().at(START);
    lab.act("rubedo", { Rubedo: totalling(21) });
    lab.choose(choice);
    expect([lab.qualities, lab.awaits]).toEqual([{ ...START, [choice]: value }, "basket"]);
  });

  test("can't lower what is at 0", () => {
    const lab = new Study().begin();
    lab.act("rubedo", { Rubedo: 20 });
    expect(lab.whyNot("choose", { choice: "cost" })).toBe("no-such-choice");
  });

  test("is all that is left at Time 0", () => {
    const lab = new Study().at({ time: 0 });
    for (const action of ["nigredo", "albedo", "citrinitas"]) expect(lab.whyNot("act", { action })).toBe("out-of-time");
    expect(lab.diceFor("rubedo")).toBe("1d20+5");
  });
});

describe("an action that overruns the Time", () => {
  test("completes, with its Fate roll, and all of it counts as spent", () => {
    const lab = new Study().begin({ time: 2 });
    expect(lab.act("citrinitas", { Time: 6 }).rolls).toContain("Fate 1d20");
    expect([lab.qualities, lab.work.spent]).toEqual([gauges({ quantity: 1, cost: 2, time: 0 }), 7]);
  });

  test("is void by a setting: its doubling and discarding are undone, and there is no Fate", () => {
    const lab = new Study({ settings: { overrun: "void" } }).begin({ time: 2 }).at({ intensity: 3 });
    lab.act("nigredo", {}, { discard: true });
    expect(lab.choose("double").rolls).toEqual(["Time 1d6+1"]);
    expect([lab.qualities, lab.work.spent]).toEqual([gauges({ intensity: 3, time: 0 }), 2]);
  });

  test("is not one that takes exactly what is left", () => {
    const lab = new Study({ settings: { overrun: "void" } }).begin({ time: 3 });
    lab.act("citrinitas");
    expect(lab.qualities).toEqual(gauges({ quantity: 1, cost: 2, time: 0 }));
  });
});
