import { type Env, laboratoryOf } from "./http/env.ts";
import { noSuchFile } from "./http/helpers.ts";
import { workerRoutes } from "./http/worker-routes.ts";
import { logFault } from "./shared/log.ts";
import { retrying } from "./shared/retrying.ts";
import { openDatabase } from "./store/database.ts";
import { labsOverdue } from "./store/labs.ts";

export { Laboratory } from "./http/durable-object.ts";

/** A cron run has 10 ms of CPU, and 1,000 calls to objects and D1, retries included. Labs left over are first in line next hour. */
const LABS_PER_SWEEP = 40;

/** The net under the alarms: one that is lost delays a lab by an hour at most. */
async function sweep(env: Env): Promise<void> {
  const labs = await labsOverdue(await openDatabase(env.DB), Date.now(), LABS_PER_SWEEP);
  await Promise.all(labs.map((lab) => retrying(() => laboratoryOf(env, lab).wake(lab)).catch(logFault)));
}

export default {
  fetch: (request, env, context) =>
    new URL(request.url).pathname.startsWith("/api/") ? workerRoutes.fetch(request, env, context) : noSuchFile(request),
  scheduled: (_controller, env) => sweep(env).catch(logFault),
} satisfies ExportedHandler<Env>;
