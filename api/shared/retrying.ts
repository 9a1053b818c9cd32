import { classOf, logFault } from "./log.ts";

const PAUSES_MS = [50, 250];

/** A Durable Object marks its errors, and D1 has only their words. Trying an overload again would make it worse. */
export function isRetryable(fault: unknown): boolean {
  if (!(fault instanceof Error) || Reflect.get(fault, "overloaded")) return false;
  const kind = classOf(fault);
  if (kind === "allowance-spent") return false;
  return Reflect.get(fault, "retryable") === true || kind === "connection-lost" || kind === "reset";
}

/** Only for work that can't act twice, since what failed may have been done all the same. */
export async function retrying<T>(work: () => Promise<T>): Promise<T> {
  for (const pause of PAUSES_MS) {
    try {
      return await work();
    } catch (fault) {
      if (!isRetryable(fault)) throw fault;
      logFault(fault);
      await scheduler.wait(pause * (1 + Math.random()));
    }
  }
  return work();
}
