import { YEAR } from "../text/time.ts";

/** Each is far above what a real table uses. */
export const LIMITS = {
  nesting: 20,
  nameLength: 80,
  noteLength: 1000,
  seats: 100,
  characters: 100,
  conditions: 50,
  /** Work that finishes always gets its lot: only adding more by hand is refused. */
  lots: 2000,
  recipes: 2500,
  repairs: 100,
  units: 1_000_000,
  moneyCp: 100_000_000_000,
  spanSeconds: 1000 * YEAR,
  rate: YEAR,
};
