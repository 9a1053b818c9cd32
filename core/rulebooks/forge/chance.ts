import { type Factor, sumOf } from "../../forms/forecast.ts";
import { DISCOVERY, type Level, PERCENT_A_POINT_SHORT, PERCENT_A_SLOT, TALENT_NEEDED } from "./tables.ts";
import type { Forge } from "./types.ts";

// Ruling: rounded down after adding. The sum is tidied first, for binary fractions can fall a hair short.
export function talentOf({ intellect, insight }: Forge["sheet"]): number {
  return Math.floor(Number((intellect + insight).toFixed(6)));
}

// Ruling: talent to spare gives nothing.
export function factorsOf(sheet: Forge["sheet"], level: Level): Factor[] {
  const short = TALENT_NEEDED[level] - talentOf(sheet);
  return [
    { label: `${sheet.slots} skill slots`, bonus: sheet.slots * PERCENT_A_SLOT },
    ...(short > 0
      ? [{ label: `Talent ${short} short of ${TALENT_NEEDED[level]}`, bonus: -short * PERCENT_A_POINT_SHORT }]
      : []),
  ];
}

export function percentFor(sheet: Forge["sheet"], level: Level): number {
  return Math.max(0, sumOf(factorsOf(sheet, level)));
}

export function discoveryPercent(percent: number): number {
  return percent >= DISCOVERY.leastChance ? DISCOVERY.percent : 0;
}
