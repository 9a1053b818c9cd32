import * as v from "valibot";
import { nameKey } from "../text/words.ts";
import { type Field, line, money, prompted, type Wording, wholeNumber } from "./field.ts";
import { LIMITS } from "./limits.ts";

export const MAX_GOODS = 20;

export const good = v.strictObject({
  name: line(LIMITS.nameLength),
  units: v.optional(wholeNumber(1, 10_000), 1),
  /** For one unit. What has no price can't be bought. */
  priceCp: v.optional(v.nullable(money({ label: "Price" })), null),
});

export type Good = v.InferOutput<typeof good>;

/** A recipe's list of ingredients. */
export function goods(wording: Wording): Field<v.GenericSchema<v.InferInput<typeof good>[], Good[]>> {
  const schema = v.pipe(
    v.array(good, "must be a list"),
    v.maxLength(MAX_GOODS, `can have at most ${MAX_GOODS} lines`),
    v.check(
      (list) => new Set(list.map(({ name }) => nameKey(name))).size === list.length,
      "can't name the same thing twice",
    ),
  );
  return prompted(schema, { ...wording, input: "goods" });
}
