import type { HonoRequest } from "hono";
import type * as v from "valibot";
import { LIMITS } from "../../core/forms/limits.ts";
import { nestsTooDeep } from "../../core/forms/nesting.ts";
import { parse } from "../../core/forms/parse.ts";
import { malformed } from "../../core/forms/refusal.ts";
import { logFault } from "../log.ts";
import { Problem, unavailable } from "../problem.ts";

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

export function bearerKey(request: HonoRequest): string {
  return /^Bearer +(\S+)$/i.exec(request.header("Authorization") ?? "")?.[1] ?? "";
}

export function unknownCursor(): Problem {
  return new Problem(400, "unknown-cursor", "after: this lab has no such commit. Read again from the start.", "after");
}

/** What a caller is told of a fault. Anything unforeseen is logged, and none of it is echoed. */
export function problemFrom(fault: unknown): Problem {
  if (fault instanceof Problem) return fault;
  logFault(fault);
  return unavailable();
}

export function noSuchRoute(): Response {
  return new Problem(404, "unknown-route", "The API has no such route. See /api/v1/openapi.json.").toResponse();
}

/** A browser that is still sending doesn't read the answer. */
export function drain(body: ReadableStream<Uint8Array>): Promise<void> {
  return body.pipeTo(new WritableStream()).catch(() => {});
}

/** For every answer that took a key or gives one. */
export function privately(response: Response): Response {
  response.headers.set("Cache-Control", "no-store");
  response.headers.set("X-Content-Type-Options", "nosniff");
  return response;
}
