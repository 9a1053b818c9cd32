import { describe, expect, test } from "vitest";
import { FATE, VOLATILITY } from "../../../../core/rulebooks/challenge/tables.ts";
import { DAY, HOUR, WEEK } from "../../../../core/text/time.ts";
import { Study } from "./study.ts";

function fogged(settings: object = {}): Study {
  const lab = new Study({ settings }).begin({ time: 40 }).at({ volatility: 2 });
  lab.tempt(22, { "Constitution save": 1 });
  return lab;
}

/** Free, and 7 days from the end of a condition off the Volatility table. */
function after(total: number): Study {
  const lab = new Study().at({ volatility: 1 });
  lab.make({}, { Volatility: total - 1, Days: 6 });
  lab.collect();
  return lab;
}

function interruption(lab: Study, skill: string): string[] {
  lab.at({}).tempt(20);
  return lab
    .do("placate", { skill }, { Interruption: 20 })
    .all("roll")
    .map(({ notation }) => notation);
}

describe("within a challenge a condition runs out by the Time spent", () => {
  test.each([
    [2, 3, "2d20kl1+5"],
    [2, 4, "1d20+5"],
    [1, 7, "2d20kl1+5"],
    [4, 2, "1d20+5"],
  ])("at %i hours a unit, a day's fog and %i more units leave a roll of %s", (hoursPerUnit, units, dice) => {
    const lab = fogged({ hoursPerUnit });
    lab.tempt(10, { Time: units - 1 });
    expect(lab.diceFor("citrinitas")).toBe(dice);
  });

  test("and not by the clock", () => {
    const lab = fogged();
    lab.advance(WEEK);
    expect([lab.conditions, lab.diceFor("citrinitas")]).toEqual([[], "2d20kl1+5"]);
  });
});

describe("a condition that is ended stops acting at once", () => {
  const end = (lab: Study, character = lab.ann) =>
    lab.send({ type: "condition.end", character, name: lab.work.conditions[0]!.name });

  test("by the referee, and doesn't come back when its day is up", () => {
    const lab = fogged();
    end(lab);
    expect(lab.diceFor("citrinitas")).toBe("1d20+5");
    lab.advance(WEEK);
    expect(lab.diceFor("citrinitas")).toBe("1d20+5");
  });

  test("but not when it is someone else's", () => {
    const lab = new Study().begin();
    const name = "Malaise (−2 to attacks)";
    for (const character of [lab.ann, lab.ben]) lab.send({ type: "condition.add", character, name });
    lab.make();
    lab.collect();
    end(lab.begin(), lab.ben);
    expect(lab.work.conditions).toMatchObject([{ name }]);
  });

  test("while its dice are out", () => {
    const lab = fogged();
    lab.send({ type: "settings.edit", dice: "table" });
    lab.act("citrinitas");
    end(lab);
    lab.enter([20, 1]);
    expect(lab.requests).toMatchObject([{ purpose: "Citrinitas (DC 14)", notation: "1d20" }]);
    lab.rollAll();
    expect([lab.qualities.quantity, lab.awaits]).toEqual([2, "action"]);
  });

  test("by a cure", () => {
    const lab = after(21).begin();
    lab.do("cure", { magic: true });
    expect(interruption(lab, "stealth")).toEqual(["1d20"]);
  });
});

describe("every condition that a card gives ends by itself", () => {
  const totalsIn = ({ rows }: typeof FATE) => rows.flatMap(([from, , card]) => (card.affliction ? from : []));
  function expectAnEnd(lab: Study): void {
    expect(lab.conditions).toHaveLength(1);
    lab.advance(10 * DAY);
    expect(lab.conditions).toEqual([]);
  }

  test.each(totalsIn(FATE))("Fate %i", (total) => {
    const lab = new Study().at({ volatility: 4 });
    lab.tempt(total, { "Constitution save": 1 });
    expectAnEnd(lab);
  });

  test.each(totalsIn(VOLATILITY))("Volatility %i", (total) => expectAnEnd(after(total)));
});

test("a condition drawn after a long pause still has all its days to run", () => {
  const lab = new Study().begin();
  lab.advance(WEEK);
  lab.tempt(17);
  expect(lab.conditions).toMatchObject([{ until: WEEK + 3 * DAY }]);
});

test("a condition follows the alchemist into the next challenge, until the clock ends it", () => {
  const lab = new Study().begin();
  lab.tempt(17);
  lab.make();
  lab.collect();
  expect(lab.forecast(lab.command("begin")).warnings).toEqual([expect.stringContaining("Refinement")]);
  expect(lab.fork().begin().diceFor("nigredo")).toBe("2d20kl1+5");
  lab.advance(6 * HOUR + 3 * DAY - lab.now);
  expect(lab.begin().diceFor("nigredo")).toBe("1d20+5");
});

test("Inspiration cancels a fog and a first pressed Nigredo together", () => {
  const lab = fogged().at({ intensity: 1, volatility: 0 });
  lab.tempt(2);
  expect(lab.diceFor("nigredo")).toBe("1d20+5");
});

test("vapors hamper a Constitution save later in the same end step, and no other save", () => {
  const { rolls } = new Study().at({ volatility: 4 }).make({}, { Volatility: [5, 1, 1] });
  expect(rolls.filter((roll) => roll.includes("save"))).toEqual([
    "Dexterity save (DC 12): Minor Explosion 1d20+1",
    "Constitution save (DC 12): Toxic Gases 2d20kl1+2",
  ]);
});

describe("at the door", () => {
  test("fumes hamper Charisma alone", () => {
    expect([interruption(after(7), "intimidation"), interruption(after(7), "wisdom")]).toEqual([["2d20kl1"], ["1d20"]]);
  });

  test("a fog hampers Wisdom", () => {
    expect(interruption(fogged(), "wisdom")).toEqual(["2d20kl1"]);
  });

  test("refinement helps Strength", () => {
    const lab = new Study().begin();
    lab.tempt(17);
    expect(interruption(lab, "strength")).toEqual(["2d20kh1"]);
  });

  test("a cough fails Stealth with no roll, and no other skill", () => {
    expect([interruption(after(21), "stealth"), interruption(after(21), "dexterity")]).toEqual([["1d4"], ["1d20"]]);
  });
});

describe("a cough", () => {
  test("is cured by a Medicine check of 15", () => {
    const lab = after(21);
    lab.do("cure", { bonus: 3 }, { Medicine: 11 });
    expect(lab.conditions).toHaveLength(1);
    lab.do("cure", { bonus: 3 }, { Medicine: 12 });
    expect(lab.conditions).toEqual([]);
  });

  test("is cured by magic with no roll", () => {
    expect(after(21).do("cure", { magic: true }).types).toEqual(["challenge.treated", "condition.ended"]);
  });

  test("is all that can be cured", () => {
    expect(after(19).whyNot("cure", { magic: true })).toBe("unknown-condition");
  });
});
