import type { Prompt } from "../../../core/forms/field.ts";
import { MAX_GOODS } from "../../../core/forms/good.ts";
import { LIMITS } from "../../../core/forms/limits.ts";
import type { Chance } from "./chance.ts";

/** Read from the field's own schema, so that a new form is tried at its edges with no work here. */
function limitOf(field: any, type: string): number | undefined {
  if (field.wrapped) return limitOf(field.wrapped, type);
  return field.pipe?.find((action: any) => action.type === type)?.requirement;
}

/** Distinct for each index. */
const longText = (length: number, index: number): string => `${index} `.padEnd(length, 'é\\"');

/** The least or the most that a field takes. Undefined where it is a choice, and has no edges. */
export function edgeAnswer(field: unknown, { input }: Prompt, chance: Chance): unknown {
  const length = limitOf(field, "max_length") ?? 0;
  const some = (most: number): number[] => [...Array(chance.pick([1, most])).keys()];
  switch (input) {
    case "number":
      return limitOf(field, chance.pick(["min_value", "max_value"]));
    case "money":
    case "span":
      return limitOf(field, chance.happens(0.7) ? "max_value" : "min_value");
    case "name":
    case "note":
      return longText(length, chance.between(0, 3));
    case "lines":
      return some(length).map((index) => longText(LIMITS.noteLength, index));
    case "goods":
      return some(MAX_GOODS).map((index) => ({
        name: longText(LIMITS.nameLength, index),
        units: 10_000,
        priceCp: chance.pick([1, LIMITS.moneyCp]),
      }));
    default:
      return undefined;
  }
}
