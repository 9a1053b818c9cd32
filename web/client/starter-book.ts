import { recipeWritten } from "../../core/features/recipes/events.ts";
import type { Lab } from "./lab.ts";

/** Puts what concerns the table's own recipes first, so that the starter book doesn't bury it. */
export function ownFirst<T>({ played: [founding] }: Lab, items: readonly T[], recipeOf: (item: T) => unknown): T[] {
  const starters = new Set<unknown>(founding?.events.filter(recipeWritten.is).map(({ recipe }) => recipe));
  const isOwn = (item: T): boolean => recipeOf(item) !== undefined && !starters.has(recipeOf(item));
  return [...items.filter(isOwn), ...items.filter((item) => !isOwn(item))];
}
