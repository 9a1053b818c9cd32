import { Hono } from "hono";
import { reissueLink } from "../lab/links.ts";
import { firstReferee, reissueSeat, revokeSeat, takeSeat } from "../lab/seats.ts";
import { settle } from "../lab/settle.ts";
import { readJson, validated } from "../shared/input.ts";
import { isOperator } from "../shared/keys.ts";
import { unknownKey } from "../shared/problem.ts";
import { bearerKey } from "./helpers.ts";
import { type LabContext, queueFor, withRole } from "./lab-context.ts";
import { linkParams, rekeyBody, rekeyQuery, seatBody } from "./schemas.ts";

/** Who can get in. */
export const seatRoutes = new Hono<LabContext>();

seatRoutes.get(
  "/links",
  withRole(["referee"], (c, { ledger }) =>
    c.json({ keys: Object.fromEntries(ledger.keys.flatMap(({ role, plain }) => (plain ? [[role, plain]] : []))) }),
  ),
);

seatRoutes.post(
  "/links/:link",
  withRole(["referee"], async (c, { ledger }) =>
    c.json({ key: await reissueLink(ledger, validated(linkParams, c.req.param()).link) }),
  ),
);

seatRoutes.get(
  "/seats",
  withRole(["referee"], (c, { ledger }) => {
    const seats = Object.values(ledger.state.open.seats);
    return c.json({
      seats: seats.map((seat) => ({ ...seat, hasKey: ledger.keys.some((key) => key.seat === seat.id) })),
    });
  }),
);

for (const [path, keyNeeded, role] of [
  ["/seats", "invite", "player"],
  ["/referees", "referee", "referee"],
] as const) {
  seatRoutes.post(
    path,
    withRole([keyNeeded], async (c, { ledger, body }) =>
      c.json(await takeSeat(ledger, validated(seatBody, readJson(body)), role), 201),
    ),
  );
}

seatRoutes.post(
  "/seats/:seat/key",
  withRole(["referee"], async (c, { ledger, caller, body }) => {
    const wanted = { ...validated(rekeyBody, readJson(body || "{}")), ...validated(rekeyQuery, c.req.query()) };
    return c.json({ key: await reissueSeat(ledger, c.req.param("seat") ?? "", caller.seat ?? "", wanted) });
  }),
);

seatRoutes.delete(
  "/seats/:seat/key",
  withRole(["referee"], async (c, { ledger, caller }) => {
    const { shared } = validated(rekeyQuery, c.req.query());
    await revokeSeat(ledger, c.req.param("seat") ?? "", caller.seat ?? "", shared);
    return c.body(null, 204);
  }),
);

// For whoever runs the server, when a referee has lost their link.
seatRoutes.post("/referee-key", async (c) => {
  if (!isOperator(c.env.variables, bearerKey(c.req))) throw unknownKey();
  const key = await queueFor(c).run(async (ledger) => {
    await settle(ledger);
    const referee = firstReferee(ledger);
    return referee && reissueSeat(ledger, referee.id, referee.id);
  });
  if (!key) throw unknownKey();
  return c.json({ key });
});
