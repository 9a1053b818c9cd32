import { DrizzleQueryError } from "drizzle-orm";

/** The message of a fault, or of D1's behind it. It is for telling faults apart, and must never be shown or logged. */
export function causeOf(fault: unknown): string {
  return String(fault instanceof DrizzleQueryError ? fault.cause : fault);
}

/**
 * A message can quote anything: drizzle's has every bound value, and a parser's the text that it choked on. So only
 * the kind of fault, the codes in capitals that D1 and SQLite give, and the places in the code are logged.
 */
export function logFault(fault: unknown): void {
  const cause = fault instanceof DrizzleQueryError ? fault.cause : fault;
  if (!(cause instanceof Error)) {
    console.error("An unknown fault");
    return;
  }
  const codes = cause.message.match(/\b(D1|SQLITE)_[A-Z_]+\b/g) ?? [];
  const places = (cause.stack ?? "").replace(cause.message, "").match(/^\s+at .*$/gm) ?? [];
  console.error([[cause.name, ...codes].join(" "), ...places].join("\n"));
}
