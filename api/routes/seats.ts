import { Hono } from "hono";
import { isOperator } from "../keys.ts";
import { reissueLink } from "../laboratory/links.ts";
import { firstReferee, reissueSeat, revokeSeat, takeSeat } from "../laboratory/seats.ts";
import { settle } from "../laboratory/settle.ts";
import { unknownKey } from "../problem.ts";
import { as, type Inside, keeperFor } from "./inside.ts";
import { bearerKey, readJson, validated } from "./reading.ts";
import { linkParams, seatBody } from "./schemas.ts";

/** Who can get in. */
export const seatRoutes = new Hono<Inside>();

seatRoutes.get(
  "/links",
  as(["referee"], (c, { ledger }) =>
    c.json({ keys: Object.fromEntries(ledger.keys.flatMap(({ role, plain }) => (plain ? [[role, plain]] : []))) }),
  ),
);

seatRoutes.post(
  "/links/:link",
  as(["referee"], async (c, { ledger }) =>
    c.json({ key: await reissueLink(ledger, validated(linkParams, c.req.param()).link) }),
  ),
);

seatRoutes.get(
  "/seats",
  as(["referee"], (c, { ledger }) => {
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
    as([keyNeeded], async (c, { ledger, body }) =>
      c.json(await takeSeat(ledger, validated(seatBody, readJson(body)).name, role), 201),
    ),
  );
}

seatRoutes.post(
  "/seats/:seat/key",
  as(["referee"], async (c, { ledger, caller }) =>
    c.json({ key: await reissueSeat(ledger, c.req.param("seat") ?? "", caller.seat ?? "") }),
  ),
);

seatRoutes.delete(
  "/seats/:seat/key",
  as(["referee"], async (c, { ledger, caller }) => {
    await revokeSeat(ledger, c.req.param("seat") ?? "", caller.seat ?? "");
    return c.body(null, 204);
  }),
);

// For whoever runs the server, when a referee has lost their link.
seatRoutes.post("/referee-key", async (c) => {
  if (!isOperator(c.env.variables, bearerKey(c.req))) throw unknownKey();
  const key = await keeperFor(c).attend(async (ledger) => {
    await settle(ledger);
    const referee = firstReferee(ledger);
    return referee && reissueSeat(ledger, referee.id, referee.id);
  });
  if (!key) throw unknownKey();
  return c.json({ key });
});
