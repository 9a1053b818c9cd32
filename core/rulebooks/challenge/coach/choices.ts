import type { Choice } from "../choices.ts";
import { type Changes, DOUBLING, QUALITIES, type Quality } from "../tables.ts";
import type { Qualities } from "../types.ts";

// The engine's choicesIn would bring every command into the worker. A test holds the two together.

export type Choices = [Choice, Changes][];

export function doublings(points: number): Choices {
  return [
    ["keep", {}],
    ["double", { intensity: points, ...DOUBLING }],
  ];
}

/** The slips or boons that apply in full. */
export function possible(amounts: Record<Quality, number>, qualities: Qualities): Choices {
  return QUALITIES.filter((quality) => qualities[quality] + amounts[quality] >= 0).map((quality) => [
    quality,
    { [quality]: amounts[quality] },
  ]);
}
