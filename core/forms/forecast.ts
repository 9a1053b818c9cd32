export interface Factor {
  label: string;
  bonus: number;
}

export interface Fact {
  label: string;
  text: string;
}

/** What a command is likely to bring, worked out from the same functions that resolve it. */
export interface Forecast {
  chances: Record<string, number>;
  /** A name that ends in `Cp` is money. */
  means: Record<string, number>;
  /** What to call each chance and mean on a page. */
  labels: Record<string, string>;
  /** The number that the roll is held against, and what it is made of. */
  target?: { label: string; total: number; factors: Factor[] };
  /** Which of the chances is the one to fear. */
  danger?: string;
  /** The chance of a success and that danger together, where the one doesn't rule out the other. */
  successInDanger?: number;
  /** The average damage to the laboratory. */
  breakageCp?: number;
  /** What to say in place of its odds, where they can't be worked out or would mislead. */
  noOdds?: string;
  facts: Fact[];
  warnings: string[];
}

/** The labels of the facts that every forecast of work has. They are shown above the button that starts it. */
export const STAKES = ["Cost", "Time", "Worst case"];

/** What work breaks is part of what it costs. `average` is a sum of money, if there is any. */
export function withBreakage(cost: Fact, average: string | false): Fact {
  return average ? { ...cost, text: `${cost.text}; ${average} in breakage, on average` } : cost;
}

export const NO_FORECAST: Forecast = { chances: {}, means: {}, labels: {}, facts: [], warnings: [] };

export function sumOf(factors: readonly Factor[]): number {
  return factors.reduce((sum, factor) => sum + factor.bonus, 0);
}
