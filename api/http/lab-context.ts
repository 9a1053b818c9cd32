import type { Context } from "hono";
import type { LabQueue } from "../lab/queue.ts";
import type { Sockets } from "../lab/sockets.ts";
import type { Visit } from "../lab/visit.ts";
import { validated } from "../shared/input.ts";
import type { KeyRole } from "../shared/keys.ts";
import type { Variables } from "../shared/variables.ts";
import { bearerKey } from "./helpers.ts";
import { commandHeaders } from "./schemas.ts";

/** What a route has when it runs inside a lab's object. */
export interface LabContext {
  Bindings: { queueOf(lab: string): LabQueue; sockets: Sockets; variables: Variables; bytes: ArrayBuffer };
}

type Handler<R extends KeyRole> = (
  c: Context<LabContext>,
  visit: Visit<R> & { body: string; queue: LabQueue },
) => Response | Promise<Response>;

const decoder = new TextDecoder();

export function queueFor(c: Context<LabContext>): LabQueue {
  return c.env.queueOf(c.req.param("id") ?? "");
}

/** Answers in the caller's turn, while the state holds still. */
export function withRole<R extends KeyRole>(
  roles: readonly R[],
  handler: Handler<R>,
): (c: Context<LabContext>) => Promise<Response> {
  return (c) => {
    const body = decoder.decode(c.env.bytes);
    const queue = queueFor(c);
    return queue.visit(bearerKey(c.req), roles, ({ ledger, caller }) => handler(c, { ledger, caller, body, queue }));
  };
}

export function idempotencyKeyOf(c: Context<LabContext>): string | undefined {
  return validated(commandHeaders, { "Idempotency-Key": c.req.header("Idempotency-Key") })["Idempotency-Key"];
}

/** Where people open the site. Behind a proxy the request's own address isn't that, but a browser's `Origin` is. */
export function siteOf(c: Context<LabContext>): string {
  const claimed = c.req.header("Origin") ?? "";
  return /^https?:\/\/[\w.:[\]-]{1,200}$/.test(claimed) ? claimed : new URL(c.req.url).origin;
}
