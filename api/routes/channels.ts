import { Hono } from "hono";
import { viewOf } from "../../core/engine/fold.ts";
import { CALENDARS, READERS, SEATS } from "../keys.ts";
import { calendarOf } from "../notify/calendar.ts";
import { addChannel, channelBody, channelOf, channelsOf, describeChannel, removeChannel } from "../notify/channels.ts";
import { sendTest } from "../notify/courier.ts";
import { as, type Inside, keeperFor, siteOf } from "./inside.ts";
import { bearerKey, readJson, validated } from "./reading.ts";

/** The ways of hearing from a lab with its page closed. */
export const channelRoutes = new Hono<Inside>();

channelRoutes.get(
  "/channels",
  as(SEATS, (c, visit) => c.json({ channels: channelsOf(visit).map((channel) => describeChannel(visit, channel)) })),
);

channelRoutes.post(
  "/channels",
  as(SEATS, async (c, visit) => {
    const channel = await addChannel(visit, validated(channelBody, readJson(visit.body)), siteOf(c));
    return c.json(
      { ...describeChannel(visit, channel), ...(channel.kind === "webhook" && { secret: channel.secret }) },
      201,
    );
  }),
);

channelRoutes.delete(
  "/channels/:channel",
  as(SEATS, async (c, visit) => {
    await removeChannel(visit.ledger, channelOf(visit, c.req.param("channel")));
    return c.body(null, 204);
  }),
);

channelRoutes.post("/channels/:channel/test", async (c) => {
  const keeper = keeperFor(c);
  const { ledger, channel } = await keeper.visit(bearerKey(c.req), SEATS, (visit) => ({
    ledger: visit.ledger,
    channel: channelOf(visit, c.req.param("channel")),
  }));
  const outcome = await sendTest(keeper, ledger, channel);
  return c.json(outcome.result === "delivered" ? { delivered: true } : { delivered: false, error: outcome.error });
});

channelRoutes.get(
  "/calendar",
  as(READERS, (c, { ledger, caller }) => {
    const pathFor = (role: string): string =>
      `/api/v1/labs/${ledger.lab.id}/calendar/${ledger.keys.find((key) => key.role === role)?.plain}.ics`;
    return c.json({
      table: pathFor("calendar"),
      ...(caller.role === "referee" && { referee: pathFor("referee-calendar") }),
    });
  }),
);

// A calendar app can't send a header, so this token, which opens nothing else, is in the address.
channelRoutes.get("/calendar/:file", (c) =>
  keeperFor(c).visit(c.req.param("file").replace(/\.ics$/, ""), CALENDARS, ({ ledger, caller }) => {
    const view = viewOf(ledger.state, caller.role === "calendar" ? "table" : "referee");
    const feed = calendarOf(view, ledger.lab.id, `${siteOf(c)}/lab/${ledger.lab.id}`);
    return c.body(feed, 200, { "Content-Type": "text/calendar; charset=utf-8" });
  }),
);
