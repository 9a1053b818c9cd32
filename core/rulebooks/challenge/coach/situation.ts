import type { Work } from "../types.ts";

/** At least this many units of an item of this Intensity, left after the Volatility rolls. */
export interface Goal {
  intensity: number;
  units: number;
  /** The item needs a formula, which Fate can ruin. */
  formula: boolean;
}

export interface Situation {
  work: Work;
  startedAt: number;
  goal: Goal;
  /** Units already in their stores, which can take a Big Boom. */
  stock: number;
  /** How many formulas they have (deeds.ts formulasOf). */
  formulas: number;
  /** Their bonus for the neighbours' check. */
  skillBonus: number;
}
