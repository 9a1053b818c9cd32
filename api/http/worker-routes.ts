import { sql } from "drizzle-orm";
import { Hono } from "hono";
import { MAX_FILE_BYTES, TOO_LARGE } from "../../core/files/recipes/reading.ts";
import { foundLab } from "../lab/founding.ts";
import { vapidPublicKey } from "../notify/services/vapid.ts";
import { readJson } from "../shared/input.ts";
import { isOperator, LAB_ID, newId } from "../shared/keys.ts";
import { problemFrom, unknownKey } from "../shared/problem.ts";
import { openDatabase } from "../store/database.ts";
import { withinLimit } from "./body-limit.ts";
import { type Env, laboratoryOf } from "./env.ts";
import { bearerKey, drain, noSuchRoute, withPrivateHeaders } from "./helpers.ts";
import { authorizeNewLab } from "./new-lab-auth.ts";

export const MAX_BODY_BYTES = 64 * 1024;
const TOO_LONG = `A request can be at most ${MAX_BODY_BYTES / 1024} KB.`;

/** The Worker's own routes. It has 10 ms of CPU a request, so all that concerns one lab goes on to that lab's object. */
export const workerRoutes = new Hono<{ Bindings: Env }>().basePath("/api/v1");

// Before the limits, for it is streamed to the new lab's object, which has the time to check it and limits of its own.
workerRoutes.post("/imports", async (c) => {
  const body = c.req.raw.body ?? new Blob([]).stream();
  await authorizeNewLab(c).catch(async (refusal) => {
    await drain(body);
    throw refusal;
  });
  const lab = newId();
  return laboratoryOf(c.env, lab).importFrom(lab, body);
});

workerRoutes.use(async (c, next) => {
  const [mostBytes, refusal] = /\/labs\/\w+\/recipes$/.test(c.req.path)
    ? [MAX_FILE_BYTES, TOO_LARGE]
    : [MAX_BODY_BYTES, TOO_LONG];
  c.req.raw = await withinLimit(c.req.raw, mostBytes, refusal);
  await next();
});

workerRoutes.get("/health", async (c) => {
  await (await openDatabase(c.env.DB)).run(sql`SELECT 1`);
  return c.json({ ok: true });
});

workerRoutes.get("/operator", (c) =>
  isOperator(c.env, bearerKey(c.req)) ? c.body(null, 204) : unknownKey().toResponse(),
);

// It takes longer to make than a Worker has, so an object that holds no lab makes it.
workerRoutes.get("/openapi.json", async (c) =>
  c.body(await laboratoryOf(c.env, "openapi").describeApi(), 200, { "Content-Type": "application/json" }),
);

workerRoutes.get("/push-key", async (c) => c.json({ key: await vapidPublicKey(await openDatabase(c.env.DB)) }));

workerRoutes.post("/labs", async (c) => {
  const body = await c.req.text();
  await authorizeNewLab(c);
  return withPrivateHeaders(c.json(await foundLab(await openDatabase(c.env.DB), readJson(body)), 201));
});

workerRoutes.all("/labs/:id/*", (c) => {
  const lab = c.req.param("id");
  if (!LAB_ID.test(lab)) throw unknownKey();
  return laboratoryOf(c.env, lab).fetch(c.req.raw);
});

workerRoutes.notFound(noSuchRoute);
workerRoutes.onError((fault) => withPrivateHeaders(problemFrom(fault).toResponse()));
