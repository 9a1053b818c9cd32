import { listTable, rollTable } from "../../../dice/table.ts";
import { DAY, HOUR, MONTH, TURN, YEAR } from "../../../text/time.ts";
import { SUBSTANCES } from "./substances.ts";

export const DURATION_UNITS = ["round", "turn", "hour", "day", "week", "month", "year"] as const;
export const DURATION_NUMBER = listTable("2d4", [1, 3, 6, 7, 9, 12, 13], 2);
export const DURATION_UNIT = listTable("2d4", DURATION_UNITS, 2);

export const RESULTS = rollTable("1d20", [
  [1, 4, "no result"],
  [5, 7, "change in appearance"],
  [8, 10, "change in quality"],
  [11, 12, "change in quantity"],
  [13, 14, "glow"],
  [15, 16, "magnetism"],
  [17, 17, "radiation"],
  [18, 18, "absorb energy"],
  [19, 19, "transform energy"],
  [20, 20, "true transmutation"],
]);

export type ResultName = (typeof RESULTS.rows)[number][2];

export const APPEARANCES = listTable("1d5", ["likeness", "colour", "transparency", "reflectiveness", "texture"]);

export const LIKENESSES = listTable(
  "1d20",
  SUBSTANCES.slice(1, 21).map((substance) => substance.name),
);

/** The d20 is rolled again until it lands on a row. */
export const COLOURS = listTable("1d20", [
  "black",
  "blue",
  "bone",
  "brown",
  "dolm",
  "green",
  "jale",
  "orange",
  "purple",
  "red",
  "ulfire",
  "white",
  "yellow",
]);

// The text fixes the two ends of these scales; the words between are ours.
export const TRANSPARENCIES = listTable("1d6", [
  "barely translucent",
  "cloudy",
  "half transparent",
  "mostly clear",
  "clear as water",
  "all but invisible",
]);

export const REFLECTIONS = listTable("1d6", [
  "shows a faint outline",
  "shows a blurred likeness",
  "reflects like polished metal",
  "reflects like a common mirror",
  "reflects like the finest mirror",
  "outshines any mirror ever made",
]);

export const QUALITIES = listTable("1d8", [
  "flexible",
  "stretchable",
  "malleable",
  "rigid",
  "durable",
  "extremely durable",
  "fragile",
  "extremely fragile",
]);

/** House rule: the text doubles a quality that a substance has already, and doesn't say which have any. */
export const NATURAL_QUALITIES: Readonly<Record<string, readonly string[]>> = {
  malleable: ["clay", "copper", "tin", "lead", "silver", "electrum", "gold", "platinum"],
  rigid: ["iron", "zinc", "glass"],
  durable: ["iron", "platinum"],
  fragile: ["chalk", "sulfur", "arsenic", "glass", "plumbago"],
};

export const DIRECTIONS = rollTable("1d6", [
  [1, 3, "shrink"],
  [4, 6, "grow"],
]);

/** The amount is divided by `shrink` or multiplied by `grow`. */
export const AMOUNTS = rollTable("1d8", [
  [1, 3, { shrink: 10, grow: 2 }],
  [4, 5, { shrink: 5, grow: 3 }],
  [6, 7, { shrink: 3, grow: 5 }],
  [8, 8, { shrink: 2, grow: 10 }],
]);

export const GLOW_DISTANCES = listTable("1d6", [5, 10, 15, 20, 25, 30]);

export const GLOW_INTENSITIES = rollTable("1d6", [
  [1, 1, "phosphorescent"],
  [2, 2, "bright as a candle"],
  [3, 3, "bright as a torch"],
  [4, 5, "bright as a lantern"],
  [6, 6, "blinding"],
]);

export const GLOW_CHARACTERS = rollTable("1d6", [
  [1, 2, "flickering"],
  [3, 4, "constant"],
  [5, 5, "pulsing slowly between dark and full"],
  [6, 6, "stroboscopic"],
]);

export const GLOW_DURATIONS = listTable("1d6", [
  { words: "for a turn", seconds: TURN },
  { words: "for an hour", seconds: HOUR },
  { words: "for a day", seconds: DAY },
  { words: "for a month", seconds: MONTH },
  { words: "for a year", seconds: YEAR },
  { words: "for ever", seconds: null },
]);

export const MAGNET_RANGES = listTable("1d4", [5, 10, 15, 20]);

export const RADIATION_RATES = rollTable("1d10", [
  [1, 5, "once a day"],
  [6, 7, "once an hour"],
  [8, 9, "once a turn"],
  [10, 10, "once a round"],
]);

export const ENERGIES = rollTable("1d10", [
  [1, 3, "impact"],
  [4, 5, "heat"],
  [6, 6, "magnetism, electricity or lightning"],
  [7, 7, "sound"],
  [8, 8, "light"],
  [9, 9, "magical energy"],
  [10, 10, "thoughts"],
]);

export const RELEASE_INTENSITIES = listTable(
  "2d3",
  ["a quarter as strong", "half as strong", "about as strong", "twice as strong", "four times as strong"],
  2,
);

export const RELEASE_DELAYS = listTable("2d3", ["day", "turn", "round", "at once", "on a trigger"], 2);
