import { describe, expect, test } from "vitest";
import { DAY, HOUR } from "../../../../core/text/time.ts";
import type { Script } from "../../support/script.ts";
import { cardsIn, GP, Study } from "./study.ts";

/** When the rolls fall, after a Rubedo alone. */
const THEN = 6 * HOUR;

/** Makes two acids and rolls this total first. Any later rolls are small, and their saves are passed. */
function rolling(total: number, script: Script = {}, volatility = Math.max(1, total - 20)) {
  const lab = new Study().at({ intensity: 1, quantity: 2, volatility });
  const happened = lab.make({ acid: 2 }, { ...script, Volatility: [total - volatility, ...Array(50).fill(1)] });
  return { lab, happened };
}

describe("each row changes Volatility, whether or not its save is passed", () => {
  // The die shows at least 1 and Volatility is at least 1, so no total is below 2.
  const rows: [number[], string, number][] = [
    [[2], "Toxic Gases", -1],
    [[3, 6], "Minor Explosion", -1],
    [[7, 8], "Strange Fumes", -1],
    [[9, 12], "Disease-laden Vapors", -2],
    [[13, 16], "Destructive Explosion", -3],
    [[17, 18], "Odd Malfunction", -1],
    [[19, 20], "Malaise", -3],
    [[21, 22], "Coughing Fit", -3],
    [[23], "Unexpected Insight!", 1],
    [[24, 45], "Big Boom!", -3],
  ];
  test.each(rows.flatMap(([ends, title, change]) => ends.map((total) => ({ total, title, change }))))(
    "$total, $title: $change",
    ({ total, title, change }) => {
      const before = total > 24 ? 25 : Math.min(4, total - 1);
      for (const face of [1, 20]) {
        const saves = { "Dexterity save": [face], "Constitution save": [face], "Intelligence save": [face] };
        const { lab, happened } = rolling(total, saves, before);
        const left = before + change;
        expect(cardsIn(happened)[0]).toBe(title);
        expect(happened.rolls.filter((roll) => roll.startsWith("Volatility"))[1]).toBe(
          left > 0 ? `Volatility 1d20+${left}` : undefined,
        );
        expect(lab.qualities.volatility).toBe(0);
      }
    },
  );
});

test("nothing is rolled at Volatility 0", () => {
  expect(new Study().begin().make().rolls).toEqual([]);
});

test.each([
  [2, "Constitution save", 2, "1d10", 7, "poison"],
  [3, "Dexterity save", 1, "1d10+2", 9, "fire and acid"],
  [6, "Dexterity save", 1, "1d10+2", 9, "fire and acid"],
])("%i hurts unless a %s makes 12", (total, save, bonus, dice, damage, detail) => {
  expect(rolling(total, { [save]: 12 - bonus }).happened.types).not.toContain("damage.taken");
  const { happened } = rolling(total, { [save]: 11 - bonus, Damage: 7 });
  expect(happened.rolls.slice(1)).toEqual([
    `${save} (DC 12): ${total < 3 ? "Toxic Gases" : "Minor Explosion"} 1d20+${bonus}`,
    `Damage ${dice}`,
  ]);
  expect(happened.one("damage.taken")).toMatchObject({ victim: "Ann", damage, detail });
});

test.each([
  [7, /Charisma checks/],
  [8, /Charisma checks/],
  [9, /Constitution saves/],
  [12, /Constitution saves/],
  [19, /−2 to attacks/],
  [20, /−2 to attacks/],
  [21, /Stealth/],
  [22, /Stealth/],
])("%i gives a condition, %s, for 1d6+1 days with no save", (total, name) => {
  const { lab, happened } = rolling(total, { Days: 4 });
  expect(happened.rolls.slice(1)).toEqual([expect.stringMatching(/^Days: .* 1d6\+1$/)]);
  expect(lab.conditions).toEqual([{ name: expect.stringMatching(name), until: THEN + 5 * DAY }]);
});

test.each([13, 16])("%i needs 50 gp of repairs unless an Intelligence save makes 12", (total) => {
  expect(rolling(total, { "Intelligence save": 9 }).lab.repairs).toEqual([]);
  const { lab } = rolling(total, { "Intelligence save": 8 });
  expect(lab.repairs).toMatchObject([{ billCp: 50 * GP }]);
  lab.collect();
  expect([lab.stock, lab.whyNot("begin")]).toEqual([{ Acid: 2 }, "lab-shut"]);
});

test("the laboratory can be wrecked by Fate and then twice more", () => {
  const lab = new Study().at({ volatility: 4 });
  lab.tempt(15, { "Intelligence save": 1 });
  lab.make({}, { Volatility: 12, "Intelligence save": 1 });
  expect(lab.repairs.map(({ billCp }) => billCp / GP)).toEqual([25, 50, 50]);
});

test.each([17, 18])("%i makes one unit malfunction unless a secret Intelligence save makes 12", (total) => {
  const malfunctions = (face: number) => {
    const { lab, happened } = rolling(total, { "Intelligence save": face });
    expect(happened.atTable.rolls).toEqual(["Volatility 1d20+1"]);
    lab.collect();
    return lab.send({ type: "lot.use", lot: lab.lots[0]!.id, units: 2 }).all("challenge.malfunctioned");
  };
  expect([malfunctions(9), malfunctions(8)]).toMatchObject([[], [{ units: 1 }]]);
});

test("23 gives a research point every time, and the one that finishes a project ends it", () => {
  const lab = new Study().at({ volatility: 3 });
  lab.project({ needed: 2 });
  const happened = lab.make({}, { Volatility: [20, 19, 18, 13, 16] });
  expect(happened.all("challenge.researched").map(({ points }) => points)).toEqual([1, 2]);
  expect(happened.one("challenge.projectClosed").finished).toBe(true);
});

describe("24 or more", () => {
  test.each([
    [1, { Acid: 2 }],
    [2, { Ink: 1, Acid: 1 }],
    [3, { Ink: 1, Acid: 1 }],
  ])("destroys one unit, old or new: a %i leaves %o", (which, stock) => {
    const lab = new Study().at({ intensity: 1, quantity: 1 });
    lab.make({ ink: 1 });
    lab.collect();
    lab.at({ intensity: 1, quantity: 2, volatility: 4 });
    expect(lab.make({ acid: 2 }, { Volatility: [20, 1], "Which item": which }).rolls[1]).toBe("Which item 1d3");
    lab.collect();
    expect(lab.stock).toEqual(stock);
  });

  test("can take goods that the referee gave, and so can Fate's", () => {
    for (const boom of [(lab: Study) => lab.make({}, { Volatility: [19, 1] }), (lab: Study) => lab.tempt(25)]) {
      const lab = new Study().at({ volatility: 5 });
      lab.send({ type: "lot.add", character: lab.ann, name: "Potion of flying", units: 2 });
      boom(lab);
      expect(lab.stock).toEqual({ "Potion of flying": 1 });
    }
  });

  test("never destroys a unit twice, nor anyone else's", () => {
    const lab = new Study().at({ quantity: 2 });
    lab.make({ oil: 2 });
    lab.collect();
    lab.send({ type: "lot.give", lot: lab.lots[0]!.id, to: lab.ben, units: 1 });
    lab.at({ intensity: 1, quantity: 1, volatility: 10 });
    expect(lab.make({ acid: 1 }, { Volatility: [20, 20, 20, 1], "Which item": 1 }).all("lot.taken")).toHaveLength(1);
    expect(lab.collect().one("activity.finished").outcome).toBe("failure");
    expect(lab.lots).toMatchObject([{ character: lab.ben, units: 1 }]);
  });
});
