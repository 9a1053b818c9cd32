import type { Stack } from "../../../core/features/stores/stacks.ts";
import { nameKey } from "../../../core/text/words.ts";

/** Stacks of one name stand side by side, where the first of them stood. */
export function byName(stacks: readonly Stack[]): Stack[][] {
  const groups = new Map<string, Stack[]>();
  for (const stack of stacks) {
    const key = nameKey(stack[0].name);
    groups.set(key, [...(groups.get(key) ?? []), stack]);
  }
  return [...groups.values()];
}
