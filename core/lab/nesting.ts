import { LIMITS } from "./limits.ts";

/** Walked a level at a time, for it is just such a value that would overflow the stack. */
export function nestsTooDeep(json: unknown): boolean {
  let level = [json];
  for (let depth = 0; depth <= LIMITS.nesting && level.length > 0; depth++) {
    level = level.flatMap((value) => (typeof value === "object" && value !== null ? Object.values(value) : []));
  }
  return level.length > 0;
}
