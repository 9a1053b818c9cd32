import * as v from "valibot";
import { malformed, missing, type Refusal } from "./refusal.ts";

export type Parsed<T> = { value: T; refusal?: undefined } | { refusal: Refusal };

function refusalFor(issue: v.BaseIssue<unknown>): Refusal {
  const field = (v.getDotPath(issue) ?? "").slice(0, 100);
  if (!issue.type.endsWith("object")) return malformed(field, issue.message);
  if (issue.expected === "never") return malformed(field, "is not a known field");
  return issue.expected === "Object" ? malformed(field, "must be an object") : missing(field);
}

/** Reads untrusted input. A refusal names the first field that is wrong. */
export function parse<S extends v.GenericSchema>(schema: S, input: unknown): Parsed<v.InferOutput<S>> {
  const result = v.safeParse(schema, input, { abortEarly: true });
  if (result.success) return { value: result.output };
  return { refusal: refusalFor(result.issues[0]) };
}
