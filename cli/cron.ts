import type { Miniflare } from "miniflare";
import { messageOf } from "./failure.ts";

const HOUR_MS = 3_600_000;

/** Miniflare fires no crons. Running at start too catches up on what fell due while the server was off. */
export function startCron(runtime: Miniflare): void {
  void runScheduled(runtime);
  setInterval(runScheduled, HOUR_MS, runtime);
}

async function runScheduled(runtime: Miniflare): Promise<void> {
  try {
    const worker = await runtime.getWorker();
    const { outcome } = await worker.scheduled();
    if (outcome !== "ok") throw new Error(outcome);
  } catch (error) {
    console.error(`Waking overdue labs failed (${messageOf(error)}). The next try is in an hour.`);
  }
}
