import { abortAllDurableObjects } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { MAX_CHANNELS } from "../../../api/lab/channels.ts";
import { expectProblem } from "../support/client.ts";
import { PUSH, pushChannel } from "../support/push.ts";
import { DISCORD, makePost, SLACK, WEBHOOK } from "../support/receiver.ts";

describe("adding a channel", () => {
  test.each([
    ["discord", "http://discord.com/api/webhooks/1/abc", "must start with https://"],
    ["discord", "https://discord.com.other.test/api/webhooks/1/abc", "one for Discord"],
    ["discord", "https://discord.com:8443/api/webhooks/1/abc", "one for Discord"],
    ["discord", "https://discord.com/channels/1/2", "one for Discord"],
    ["discord", "https://discord.com@other.test/api/webhooks/1/abc", "user name"],
    ["discord", "https://other.test/discord.com/api/webhooks/1/abc", "one for Discord"],
    ["slack", DISCORD, "one for Slack"],
    ["ntfy", "https://ntfy.sh/", "name of a topic"],
    ["ntfy", "ntfy.sh/cellar", "whole address"],
    ["webhook", "https://other.test/hook", "--webhook-host"],
    ["webhook", "https://sub.receiver.test/hook", "--webhook-host"],
    ["webhook", "https://narrow.test/hook", "--webhook-host"],
    ["webhook", "ftp://receiver.test/hook", "whole address"],
    ["push", "https://push.apple.com.other.test/x", "one for Push"],
  ])("refuses %s at %s with the reason, and makes no connection", async (kind, url, reason) => {
    const { lab, receiver, channels } = await makePost();
    const answer = await lab.referee.request("POST", "/channels", { body: { kind, url } });
    expectProblem(answer, 400, "malformed");
    expect(answer.body).toMatchObject({ field: "url", detail: expect.stringContaining(reason) });
    expect([receiver.received, await channels()]).toEqual([[], []]);
  });

  test.each([
    ["discord", ` ${DISCORD}?thread_id=5\n`],
    ["discord", "http://receiver.test:9000/any"],
    ["webhook", "https://NARROW.test:8443/hook"],
  ])("takes %s at %j", async (kind, url) => {
    expect(await (await makePost()).add({ kind, url })).toMatchObject({ kind, audience: "table", enabled: true });
  });

  test("lets a player add only the table's push, and see and remove only their own", async () => {
    const { lab, player, add } = await makePost();
    for (const body of [{ kind: "slack", url: SLACK }, await pushChannel(PUSH, { audience: "referee" })]) {
      expectProblem(await player.request("POST", "/channels", { body }), 403, "referee-only");
    }
    const [referees, own] = [await add({ kind: "slack", url: SLACK }), await add(await pushChannel(), player)];
    expect(await player.read("/channels")).toEqual({ channels: [own] });
    expectProblem(await player.request("DELETE", `/channels/${referees.id}`), 409, "unknown-channel");
    expectProblem(await player.request("POST", `/channels/${referees.id}/test`), 409, "unknown-channel");
    expect((await player.request("DELETE", `/channels/${own.id}`)).status).toBe(204);
    expect(await lab.referee.read("/channels")).toEqual({ channels: [referees] });
  });

  test("refuses push keys that nothing could be encrypted to", async () => {
    const { player } = await makePost();
    const body = { kind: "push", url: PUSH, keys: { p256dh: "AAAA", auth: "A".repeat(22) } };
    expect((await player.request("POST", "/channels", { body })).body.field).toBe("keys.p256dh");
  });

  test("twice at one address makes one channel", async () => {
    const { add, finish, drain, receiver } = await makePost();
    await add({ kind: "slack", url: SLACK });
    await finish("Maria");
    await add({ kind: "slack", url: SLACK });
    await drain();
    expect(receiver.received).toHaveLength(1);
  });

  test("is refused past a seat's limit", async () => {
    const { add, player } = await makePost();
    for (let index = 0; index < MAX_CHANNELS.player; index++) await add(await pushChannel(PUSH + index), player);
    expectProblem(await player.request("POST", "/channels", { body: await pushChannel() }), 409, "too-many-channels");
  });

  test("is open to the referee, and to a device that is only renewing, when players have filled the lab", async () => {
    const { lab, add, player } = await makePost();
    const { id } = await add(await pushChannel(), player);
    await env.DB.prepare(
      `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?2)
       INSERT INTO channels (lab, id, kind, url, secret, origin, audience, scope, seat, enabled, cursor, not_before, failures)
       SELECT lab, i, kind, url, secret, origin, audience, scope, 'seat ' || i, 1, cursor, 0, 0 FROM n, channels WHERE id = ?1`,
    )
      .bind(id, MAX_CHANNELS.lab - 1)
      .run();
    await abortAllDurableObjects();
    const another = await pushChannel(`${PUSH}-2`);
    expectProblem(await player.request("POST", "/channels", { body: another }), 409, "too-many-channels");
    await add({ kind: "slack", url: SLACK }, lab.referee);
    await add({ ...another, replaces: id }, player);
  });

  test("puts its address in no log, state or answer", async () => {
    const { lab, player, add } = await makePost();
    const added = [await add({ kind: "discord", url: DISCORD }), await add(await pushChannel(), player)];
    const reads = await Promise.all(["/commits", "/state", "/channels"].map((path) => lab.referee.read(path)));
    expect(JSON.stringify([added, reads])).not.toMatch(/webhooks\/1|send\/device|p256dh/);
    expect(JSON.stringify(await player.read("/channels"))).not.toContain("google");
  });

  test("is undone, with its waiting news, by deleting the lab", async () => {
    const { lab, add, finish } = await makePost();
    await add({ kind: "webhook", url: WEBHOOK });
    await finish("Maria");
    await lab.referee.request("DELETE", "");
    const left = env.DB.prepare("SELECT lab FROM channels WHERE lab = ?1 UNION SELECT lab FROM outbox WHERE lab = ?1");
    expect((await left.bind(lab.id).all()).results).toEqual([]);
  });
});
