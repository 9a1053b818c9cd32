import type { Context } from "hono";
import type { Variables } from "../env.ts";
import type { KeyRole } from "../keys.ts";
import type { Keeper, Visit } from "../laboratory/keeper.ts";
import type { Sockets } from "../laboratory/sockets.ts";
import { bearerKey, validated } from "./reading.ts";
import { commandHeaders } from "./schemas.ts";

/** What a route has when it runs inside a lab's object. */
export interface Inside {
  Bindings: { keeperOf(lab: string): Keeper; sockets: Sockets; variables: Variables; bytes: ArrayBuffer };
}

type Handler<R extends KeyRole> = (
  c: Context<Inside>,
  visit: Visit<R> & { body: string; keeper: Keeper },
) => Response | Promise<Response>;

const decoder = new TextDecoder();

export function keeperFor(c: Context<Inside>): Keeper {
  return c.env.keeperOf(c.req.param("id") ?? "");
}

/** Answers in the caller's turn, while the state holds still. */
export function as<R extends KeyRole>(
  roles: readonly R[],
  handler: Handler<R>,
): (c: Context<Inside>) => Promise<Response> {
  return (c) => {
    const body = decoder.decode(c.env.bytes);
    const keeper = keeperFor(c);
    return keeper.visit(bearerKey(c.req), roles, ({ ledger, caller }) => handler(c, { ledger, caller, body, keeper }));
  };
}

export function idempotencyKeyOf(c: Context<Inside>): string | undefined {
  return validated(commandHeaders, { "Idempotency-Key": c.req.header("Idempotency-Key") })["Idempotency-Key"];
}

/** Where people open the site. Behind a proxy the request's own address isn't that, but a browser's `Origin` is. */
export function siteOf(c: Context<Inside>): string {
  const claimed = c.req.header("Origin") ?? "";
  return /^https?:\/\/[\w.:[\]-]{1,200}$/.test(claimed) ? claimed : new URL(c.req.url).origin;
}
