import { GP } from "../../text/money.ts";

export const LEVELS = ["apprentice", "novice", "journeyman", "master", "transmuter"] as const;
export type Level = (typeof LEVELS)[number];

export const TALENT_NEEDED: Record<Level, number> = {
  apprentice: 13,
  novice: 16,
  journeyman: 19,
  master: 22,
  transmuter: 26,
};

/** From the least to the best. */
export const LABORATORIES = ["traveling", "basic", "advanced", "research"] as const;
export type Laboratory = (typeof LABORATORIES)[number];

export const PRICES_CP: Record<Laboratory, number> = {
  traveling: 75 * GP,
  basic: 300 * GP,
  advanced: 1200 * GP,
  research: 3500 * GP,
};

export const SLOTS = { least: 5, most: 10 };
export const PERCENT_A_SLOT = 10;
export const PERCENT_A_POINT_SHORT = 10;
export const DISCOVERY = { percent: 3, leastChance: 10 };
/** House rule: the text doesn't say by how much. */
export const IMPROVEMENT_PERCENT = 10;
