import { LIMITS } from "./limits.ts";

/** Looks no deeper than the limit, so that no value can overflow the stack. */
export function nestsTooDeep(json: unknown, depth = 0): boolean {
  if (typeof json !== "object" || json === null) return false;
  return depth === LIMITS.nesting || Object.values(json).some((value) => nestsTooDeep(value, depth + 1));
}
