import { SP } from "../../../text/money.ts";

export interface Substance {
  name: string;
  /** For one unit. Unobtanium has none until the referee gives it one. */
  priceCp: number | null;
  alias?: string;
}

/** A substance's number is its place here. */
export const SUBSTANCES: readonly Substance[] = [
  { name: "useless slug", priceCp: 0, alias: "slug" },
  { name: "clay", priceCp: 1 },
  { name: "chalk", priceCp: 1 },
  { name: "turpentine", priceCp: 5 },
  { name: "salt", priceCp: 5 },
  { name: "potash", priceCp: 1 * SP },
  { name: "saltpeter", priceCp: 3 * SP },
  { name: "copper", priceCp: 5 * SP },
  { name: "sulfur", priceCp: 5 * SP, alias: "sulphur" },
  { name: "iron", priceCp: 10 * SP },
  { name: "tin", priceCp: 10 * SP },
  { name: "quicksilver", priceCp: 15 * SP, alias: "mercury" },
  { name: "zinc", priceCp: 15 * SP },
  { name: "arsenic", priceCp: 15 * SP },
  { name: "glass", priceCp: 15 * SP },
  { name: "plumbago", priceCp: 20 * SP, alias: "graphite" },
  { name: "lead", priceCp: 25 * SP },
  { name: "silver", priceCp: 30 * SP },
  { name: "electrum", priceCp: 50 * SP },
  { name: "gold", priceCp: 100 * SP },
  { name: "platinum", priceCp: 200 * SP },
  { name: "unobtanium", priceCp: null },
];

export const UNOBTANIUM = SUBSTANCES.length - 1;

export function substanceAt(number: number): Substance {
  const substance = SUBSTANCES[number];
  if (!substance) throw new RangeError("The chart has no such substance");
  return substance;
}

export function numberOf(name: string): number {
  return SUBSTANCES.findIndex((substance) => substance.name === name || substance.alias === name);
}

/** All below the chart is slug, and all above it Unobtanium. */
export function transmuted(number: number, steps: number): number {
  return Math.min(UNOBTANIUM, Math.max(0, number + steps));
}

// Ruling: what costs less than a silver piece weighs a pound, like clay.
export function unitsToThePound(priceCp: number): number {
  return Math.max(1, priceCp / SP);
}
