import { d20, mishapChance } from "../checks.ts";
import type { Card } from "../tables.ts";
import type { Work } from "../types.ts";

/** The saves that stand between the work and the mishap chart. Null where the chart isn't used. */
export type Guard = Work["terms"]["sheet"]["saves"] | null;

export function guardOf({ chart, terms }: Work): Guard {
  return chart && terms.sheet.saves;
}

/** That a card ruins the work. Whatever fogs Intelligence checks fogs its saves, and nothing hampers Dexterity. */
export function riskOf(card: Card, guard: Guard, fogged: boolean): number {
  if (!guard) return 0;
  return mishapChance(card, (ability) =>
    d20(fogged && ability === "int" ? "disadvantage" : "plain", guard[ability] ?? 0),
  );
}
