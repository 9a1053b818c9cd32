import { recipeWritten } from "../../core/features/recipes/events.ts";
import type { Lab } from "./lab.ts";

/** Puts what concerns the starter book last, so that it doesn't bury the table's own recipes. */
export function ownFirst<T>({ played: [founding] }: Lab, items: readonly T[], recipeOf: (item: T) => unknown): T[] {
  const starters = new Set<unknown>(founding?.events.filter(recipeWritten.is).map(({ recipe }) => recipe));
  return [false, true].flatMap((isStarter) => items.filter((item) => starters.has(recipeOf(item)) === isStarter));
}
