import type * as v from "valibot";
import { LIMITS } from "../../core/forms/limits.ts";
import { nestsTooDeep } from "../../core/forms/nesting.ts";
import { parse } from "../../core/forms/parse.ts";
import { malformed } from "../../core/forms/refusal.ts";
import { Problem } from "./problem.ts";

function parsedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw Problem.of(malformed("", "must be JSON"));
  }
}

export function readJson(text: string): unknown {
  const json = parsedJson(text);
  if (nestsTooDeep(json)) throw Problem.of(malformed("", `can be nested at most ${LIMITS.nesting} deep`));
  return json;
}

export function validated<S extends v.GenericSchema>(schema: S, input: unknown): v.InferOutput<S> {
  const parsed = parse(schema, input);
  if (parsed.refusal) throw Problem.of(parsed.refusal);
  return parsed.value;
}
