import * as v from "valibot";
import { malformed, type Refusal } from "./refusal.ts";

export type Parsed<T> = { value: T; refusal?: undefined } | { refusal: Refusal };

function mistakeOf(issue: v.BaseIssue<unknown>): string {
  if (!issue.type.endsWith("object")) return issue.message;
  if (issue.expected === "never") return "is not a known field";
  return issue.expected === "Object" ? "must be an object" : "is missing";
}

/** Reads untrusted input. A refusal names the first field that is wrong. */
export function parse<S extends v.GenericSchema>(schema: S, input: unknown): Parsed<v.InferOutput<S>> {
  const result = v.safeParse(schema, input, { abortEarly: true });
  if (result.success) return { value: result.output };
  const [issue] = result.issues;
  return { refusal: malformed((v.getDotPath(issue) ?? "").slice(0, 100), mistakeOf(issue)) };
}
