import { DrizzleQueryError } from "drizzle-orm";

/** A failed drizzle query has every bound value in its message, keys and secrets included: log only its cause. */
export function logFault(fault: unknown): void {
  const safe = fault instanceof DrizzleQueryError ? fault.cause : fault;
  console.error(safe instanceof Error ? (safe.stack ?? safe.message) : "An unknown fault");
}
