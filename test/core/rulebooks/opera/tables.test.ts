import { describe, expect, test } from "vitest";
import type { RollTable } from "../../../../core/dice/table.ts";
import { SUBSTANCES } from "../../../../core/rulebooks/opera/model/substances.ts";
import * as T from "../../../../core/rulebooks/opera/model/tables.ts";
import { entriesOf, flawsOf, spread, tablesIn } from "../../support/tables.ts";
import { upTo } from "../../support/throws.ts";

const DAY = 86_400;

/** In the chart's order, with prices in silver. */
// biome-ignore format: a few to a line
const CHART = {
  "useless slug": 0, clay: 0.1, chalk: 0.1, turpentine: 0.5, salt: 0.5, potash: 1, saltpeter: 3, copper: 5, sulfur: 5,
  iron: 10, tin: 10, quicksilver: 15, zinc: 15, arsenic: 15, glass: 15, plumbago: 20, lead: 25, silver: 30,
  electrum: 50, gold: 100, platinum: 200, unobtanium: null,
};

const like = (pattern: RegExp): unknown => expect.stringMatching(pattern);
const anyWords = (count: number): unknown[] => Array(count).fill(expect.any(String));

// biome-ignore format: a table to a line or two
const WRITTEN: Record<string, [dice: string, entries: unknown[]]> = {
  DURATION_NUMBER: ["2d4", [1, 3, 6, 7, 9, 12, 13]],
  DURATION_UNIT: ["2d4", ["round", "turn", "hour", "day", "week", "month", "year"]],
  RESULTS: ["1d20", spread({
    "1-4": "no result", "5-7": "change in appearance", "8-10": "change in quality", "11-12": "change in quantity",
    "13-14": "glow", "15-16": "magnetism", 17: "radiation", 18: "absorb energy", 19: "transform energy",
    20: "true transmutation",
  })],
  APPEARANCES: ["1d5", ["likeness", "colour", "transparency", "reflectiveness", "texture"]],
  LIKENESSES: ["1d20", Object.keys(CHART).slice(1, -1)],
  TRANSPARENCIES: ["1d6", [like(/barely/), ...anyWords(4), like(/invisible/)]],
  REFLECTIONS: ["1d6", [like(/faint/), ...anyWords(4), like(/any mirror/)]],
  QUALITIES: ["1d8", [
    "flexible", "stretchable", "malleable", "rigid", "durable", "extremely durable", "fragile", "extremely fragile",
  ]],
  DIRECTIONS: ["1d6", spread({ "1-3": "shrink", "4-6": "grow" })],
  AMOUNTS: ["1d8", spread({
    "1-3": { shrink: 10, grow: 2 }, "4-5": { shrink: 5, grow: 3 }, "6-7": { shrink: 3, grow: 5 }, 8: { shrink: 2, grow: 10 },
  })],
  GLOW_DISTANCES: ["1d6", [5, 10, 15, 20, 25, 30]],
  GLOW_INTENSITIES: ["1d6", [/phosphorescent/, /candle/, /torch/, /lantern/, /lantern/, /blinding/].map(like)],
  GLOW_CHARACTERS: ["1d6", [/flicker/, /flicker/, /constant/, /constant/, /puls/, /strobo/].map(like)],
  GLOW_DURATIONS: ["1d6", Object.entries({ turn: 600, hour: 3600, day: DAY, month: 30 * DAY, year: 365 * DAY, ever: null })
    .map(([words, seconds]) => ({ words: expect.stringContaining(words), seconds }))],
  MAGNET_RANGES: ["1d4", [5, 10, 15, 20]],
  RADIATION_RATES: ["1d10", spread({ "1-5": /day/, "6-7": /hour/, "8-9": /turn/, 10: /round/ }).map(like)],
  ENERGIES: ["1d10", spread({
    "1-3": /impact/, "4-5": /heat/, 6: /magnetism.*electricity.*lightning/, 7: /sound/, 8: /^light$/, 9: /magical/,
    10: /thoughts/,
  }).map(like)],
  RELEASE_INTENSITIES: ["2d3", [/quarter/, /half/, /about/, /twice/, /four times/].map(like)],
  RELEASE_DELAYS: ["2d3", [/day/, /turn/, /round/, /at once/, /trigger/].map(like)],
};

describe.each(tablesIn(T).filter(([name]) => name !== "COLOURS"))("%s", (name, table) => {
  test("has one row for every total, and no other", () => {
    expect(flawsOf(table)).toEqual({ gaps: [], overlaps: [], unreachable: [] });
  });

  test("is as the text has it", () => {
    expect([table.dice, entriesOf(table)]).toEqual(WRITTEN[name]);
  });
});

test("the 13 colours are as the text has them, and leave 14 to 20 to be rolled again", () => {
  const colours: RollTable<string> = T.COLOURS;
  expect(flawsOf(colours)).toEqual({ gaps: upTo(20, 14), overlaps: [], unreachable: [] });
  expect(entriesOf({ ...colours, dice: "1d13" }).join(" ")).toBe(
    "black blue bone brown dolm green jale orange purple red ulfire white yellow",
  );
});

test("the 22 substances have the chart's order and prices", () => {
  expect(SUBSTANCES.map(({ name, priceCp }) => [name, priceCp && priceCp / 10])).toEqual(Object.entries(CHART));
});
