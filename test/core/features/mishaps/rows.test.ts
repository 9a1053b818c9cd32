import { describe, expect, test } from "vitest";
import { WEEK } from "../../../../core/text/time.ts";
import { Brewery, GP } from "../../rulebooks/forge/brewery.ts";
import { SP, Workshop } from "../../rulebooks/opera/workshop.ts";

const WORTH = 50_000;

/** Each gives what it has lost in its standard coin. */
const LABS = [
  {
    kind: "with a value",
    found(settings: object) {
      const lab = new Workshop({ settings, lab: { valueCp: WORTH * SP } });
      return { lab, coin: SP, offValue: () => WORTH - lab.open.lab.valueCp / SP };
    },
  },
  { kind: "without one", found: (settings: object) => ({ lab: new Brewery({ settings }), coin: GP, offValue: null }) },
];

const NOTHING = { dice: [] as string[], spoiled: 0, loose: false, feet: 0, furnace: false };
const SAFE = { injury: [0, 0], coins: [0, 0], weeks: [0, 0] };

/** From the text, as the rulings settle it. Pairs are the least and the most. */
const ROWS = {
  materials: { ...NOTHING, ...SAFE, dice: ["1d100"], spoiled: 1 },
  vessel: { ...NOTHING, ...SAFE, loose: true },
  minor: { ...NOTHING, ...SAFE, dice: ["1d10"], coins: [10, 100] },
  explosion: { ...NOTHING, dice: ["1d12", "1d10"], feet: 20, injury: [1, 12], coins: [100, 1000], weeks: [1, 1] },
  costly: { ...NOTHING, dice: ["3d8", "1d20", "1d4"], feet: 40, injury: [3, 24], coins: [1100, 3000], weeks: [2, 5] },
  catastrophic: {
    ...NOTHING,
    dice: ["5d10", "1d4", "1d20", "1d4"],
    feet: 100,
    injury: [5, 50],
    coins: [2000 + 1100, 5000 + 3000],
    weeks: [2, 5],
    furnace: true,
  },
};

type Row = keyof typeof ROWS;

function edges(lastCostly: number): [number, Row][] {
  const ends: Record<Row, number[]> = {
    materials: [1, 10],
    vessel: [11, 20],
    minor: [21, 50],
    explosion: [51, 79],
    costly: [80, lastCostly],
    catastrophic: [lastCostly + 1, 100],
  };
  return Object.entries(ends).flatMap(([row, totals]) => totals.map((total): [number, Row] => [total, row as Row]));
}

describe.each(LABS)("in a lab $kind", ({ found }) => {
  /** Rolls `total` on the chart, and then every die at its lowest or at its highest. */
  function roll(total: number, high: boolean, settings: object, fields: object = {}) {
    const { lab, coin, offValue } = found(settings);
    const dice: string[] = [];
    lab.roller = ({ purpose, sides }) => {
      if (purpose === "Mishap chart") return [total];
      dice.push(`${sides.length}d${sides[0]}`);
      return sides.map((most) => (high ? most : 1));
    };
    const happened = lab.send({ type: "chart.roll", character: lab.ann, ingredients: ["Moss"], ...fields });
    const repairs = Object.values(lab.open.repairs);
    const works = repairs.filter(({ shutUntilPaid }) => !shutUntilPaid);
    const billed = works.reduce((sum, { billCp }) => sum + billCp / coin, 0);
    if (offValue) expect(billed).toBe(0);
    const [blast] = happened.all("damage.taken");
    return {
      dice,
      spoiled: happened.all("chart.spoiled").length,
      loose: lab.decisions.some(({ suggestion }) => suggestion.type === "announce"),
      feet: Number(blast?.victim.match(/within (\d+) feet, Ann included/)[1] ?? 0),
      injury: blast?.damage ?? 0,
      coins: offValue ? offValue() : billed,
      weeks: Math.max(0, ...works.map(({ shutUntil }) => (shutUntil ?? 0) / WEEK)),
      furnace: repairs.length > works.length,
    };
  }

  function range(total: number, settings: object, fields?: object) {
    const [low, high] = [roll(total, false, settings, fields), roll(total, true, settings, fields)];
    const ends = (key: "injury" | "coins" | "weeks") => [low[key], high[key]];
    return { ...low, injury: ends("injury"), coins: ends("coins"), weeks: ends("weeks") };
  }

  describe.each([
    ["as it is by default", {}, 95],
    ["given to the catastrophe", { mishapOverlap: "catastrophic" }, 89],
  ])("with the overlap %s", (_, settings, lastCostly) => {
    test.each(edges(lastCostly))("%i does what the %s row says", (total, row) => {
      expect(range(total, settings)).toEqual(ROWS[row]);
    });
  });

  test.each(edges(95))("an aludel at %i (%s) only ever holds a broken vessel", (total, row) => {
    expect(range(total, {}, { aludel: true })).toEqual({ ...ROWS[row], loose: false });
  });

  test.each(edges(95))("alchahest at %i (%s) only ever doubles the two worst injuries", (total, row) => {
    const injury = { costly: [6, 48], catastrophic: [10, 100] }[row as string] ?? ROWS[row].injury;
    expect(range(total, {}, { alchahest: true })).toEqual({ ...ROWS[row], injury });
  });
});
