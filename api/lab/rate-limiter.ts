import { formatNumber } from "../../core/text/words.ts";
import { Problem } from "../shared/problem.ts";

const MINUTE_MS = 60_000;

/** Counts each key's requests in the current minute. An object is evicted only when idle, so memory is enough. */
export class RateLimiter {
  private readonly counts = new Map<string, { since: number; count: number }>();

  constructor(private readonly most: number) {}

  admit(key: string): void {
    const now = Date.now();
    const last = this.counts.get(key);
    const window = last && now - last.since < MINUTE_MS ? last : { since: now, count: 0 };
    this.counts.set(key, window);
    if (++window.count <= this.most) return;
    const problem = new Problem(
      429,
      "too-fast",
      `One link can make ${formatNumber(this.most)} requests a minute. Wait a moment.`,
    );
    throw problem.after(Math.ceil((window.since + MINUTE_MS - now) / 1000));
  }
}
