import { abortAllDurableObjects, createScheduledController, runDurableObjectAlarm } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { SEND_TIMEOUT_MS } from "../../../api/notify/send.ts";
import worker from "../../../api/worker.ts";
import { alarmOf, inStorage, objectOf } from "../support/backstage.ts";
import { until } from "../support/client.ts";
import { ROLL } from "../support/commands.ts";
import { PUSH, pushChannel } from "../support/push.ts";
import { DISCORD, makePost, NTFY, type Post, type Received, SLACK, status, WEBHOOK } from "../support/receiver.ts";

const HOUR_MS = 3_600_000;

async function postWith(url = WEBHOOK, kind = "webhook"): Promise<Post> {
  const post = await makePost();
  await post.add({ kind, url });
  return post;
}

const waiting = ({ lab }: Post) =>
  env.DB.prepare("SELECT count(*) AS n FROM outbox WHERE lab = ?").bind(lab.id).first("n");
const namesIn = (received: Received[]): string[] => received.map(({ json }) => json.data.text.split(" ")[0]);
const silence = (): Promise<Response> => new Promise(() => {});

/** Counts the timers that limit a send, and has them ring after this long. */
function watchDeadlines(ringAfterMs = SEND_TIMEOUT_MS): { set: number; pending: Set<unknown> } {
  const { setTimeout: set, clearTimeout: clear } = globalThis;
  const deadlines = { set: 0, pending: new Set<unknown>() };
  vi.stubGlobal("setTimeout", (ring: () => void, ms: number) => {
    if (ms !== SEND_TIMEOUT_MS) return set(ring, ms);
    const timer = set(ring, ringAfterMs);
    deadlines.set++;
    deadlines.pending.add(timer);
    return timer;
  });
  vi.stubGlobal("clearTimeout", (timer: number) => {
    deadlines.pending.delete(timer);
    clear(timer);
  });
  onTestFinished(() => void vi.unstubAllGlobals());
  return deadlines;
}

describe("delivery", () => {
  test("leaves no timer to keep the object awake, whatever the answer", async () => {
    const post = await postWith();
    const deadlines = watchDeadlines();
    post.receiver.plan(WEBHOOK, status(500), () => Promise.reject(new Error("Unreachable")));
    await post.finish("Maria");
    await post.drain();
    expect([deadlines.set, deadlines.pending.size]).toEqual([3, 0]);
  });

  test("leaves no news, alarm or wake time behind", async () => {
    const post = await postWith();
    await post.finish("Maria");
    expect(await waiting(post)).toBe(1);
    await post.ring();
    expect(await post.channels()).toMatchObject([{ deliveredAt: new Date().toISOString(), error: null }]);
    expect(await waiting(post)).toBe(0);
    expect(await alarmOf(post.lab)).toBeNull();
    expect(await env.DB.prepare("SELECT wake_at FROM labs WHERE id = ?").bind(post.lab.id).first("wake_at")).toBeNull();
  });

  test.each([
    ["seconds", WEBHOOK, "webhook", () => status(429, { "Retry-After": "600" })],
    ["a date", WEBHOOK, "webhook", () => status(503, { "Retry-After": new Date(Date.now() + 600_000).toUTCString() })],
    ["Discord's body", DISCORD, "discord", () => status(429, {}, '{"retry_after": 599.5}')],
    [
      "a header, with a body that isn't JSON",
      DISCORD,
      "discord",
      () => status(429, { "Retry-After": "600" }, "<html>"),
    ],
  ])("waits as long as it is asked to by %s", async (_how, url, kind, reply) => {
    const post = await postWith(url, kind);
    post.receiver.plan(url, reply());
    await post.finish("Maria");
    await post.ring();
    post.pass(598_000);
    await post.ring();
    expect(post.receiver.received).toHaveLength(1);
    post.pass(2000);
    await post.ring();
    expect(post.receiver.received).toHaveLength(2);
    expect(await waiting(post)).toBe(0);
  });

  test("after a 500 sends the same message again, and later news after it", async () => {
    const post = await postWith();
    post.receiver.plan(WEBHOOK, status(500), status(502));
    await post.finish("Ada");
    await post.ring();
    const [failing] = await post.channels();
    expect(failing).toMatchObject({
      enabled: true,
      error: "It had a fault of its own (500).",
      retryAt: expect.any(String),
    });
    await post.finish("Basil");
    await post.drain();
    expect(namesIn(post.receiver.received)).toEqual(["Ada", "Ada", "Ada", "Basil"]);
    expect(new Set(post.receiver.received.map(({ init }) => init.headers["webhook-id"])).size).toBe(2);
  });

  test("gives up on a silent receiver, and tries again", async () => {
    const post = await postWith();
    const deadlines = watchDeadlines(1);
    post.receiver.plan(
      WEBHOOK,
      ({ init }) => new Promise((_, reject) => init.signal!.addEventListener("abort", reject)),
    );
    await post.finish("Maria");
    await post.ring();
    expect(deadlines.set).toBe(1);
    expect(await post.channels()).toMatchObject([{ error: "It took too long to answer." }]);
    await post.drain();
    expect(await post.channels()).toMatchObject([{ error: null, deliveredAt: expect.any(String) }]);
  });

  test("backs off for three days, then turns the channel off until a test arrives, and sends what it missed", async () => {
    const post = await postWith();
    const times: number[] = [];
    const fail = (): Response => {
      times.push(Date.now());
      return status(500)();
    };
    post.receiver.plan(WEBHOOK, ...Array(200).fill(fail));
    await post.finish("Ada");
    await post.drain();
    expect(times.slice(1, 4).map((time, index) => time - times[index]!)).toEqual([2000, 4000, 8000]);
    expect(times.at(-1)! - times[0]!).toBeGreaterThanOrEqual(72 * HOUR_MS);
    const [{ id, enabled }] = await post.channels();
    expect([enabled, await waiting(post)]).toEqual([false, 1]);
    await post.finish("Basil");
    await abortAllDurableObjects();

    const tested = () => post.lab.referee.request("POST", `/channels/${id}/test`);
    expect((await tested()).body).toEqual({ delivered: false, error: "It had a fault of its own (500)." });
    post.receiver.recover();
    expect((await tested()).body).toEqual({ delivered: true });
    await post.drain();
    expect(namesIn(post.receiver.received).slice(-3)).toEqual(["This", "Ada", "Basil"]);
    expect(await waiting(post)).toBe(0);
  });

  test("sends a dead channel's news to its new address, and to no other channel twice", async () => {
    const post = await postWith();
    await post.add({ kind: "slack", url: SLACK });
    post.receiver.plan(WEBHOOK, status(404));
    await post.finish("Maria");
    await post.drain();
    const [dead] = await post.channels();
    await post.add({ kind: "discord", url: DISCORD, replaces: dead.id });
    await post.drain();
    expect(post.receiver.at(DISCORD).map(({ text }) => text)).toEqual([expect.stringContaining("Maria")]);
    expect(post.receiver.at(SLACK)).toHaveLength(1);
    expect([(await post.channels()).map(({ kind }) => kind), await waiting(post)]).toEqual([["slack", "discord"], 0]);
  });

  test("keeps nothing for a dead channel once it is removed", async () => {
    const post = await postWith();
    post.receiver.plan(WEBHOOK, status(404));
    await post.finish("Maria");
    await post.drain();
    await post.lab.referee.request("DELETE", `/channels/${(await post.channels())[0].id}`);
    expect(await waiting(post)).toBe(0);
  });

  test.each([302, 400, 404, 410])("stops at a %i, says why, and echoes nothing", async (code) => {
    const post = await postWith();
    post.receiver.plan(WEBHOOK, status(code, { Location: "https://receiver.test/elsewhere" }));
    await post.finish("Maria");
    await post.drain();
    expect(post.receiver.received).toHaveLength(1);
    const channels = await post.channels();
    expect(channels).toMatchObject([{ enabled: false, error: expect.stringContaining(`(${code})`) }]);
    expect(JSON.stringify(channels)).not.toContain("Secret words");
  });

  test("drops a push subscription at a 410", async () => {
    const post = await makePost();
    await post.add(await pushChannel(), post.player);
    post.receiver.plan(PUSH, status(410));
    await post.finish("Maria");
    await post.drain();
    expect(post.receiver.received).toHaveLength(1);
    expect(await post.channels()).toEqual([]);
  });

  test("to receivers that hang holds up neither a command nor another channel", async () => {
    const post = await makePost();
    for (let index = 0; index < 7; index++) await post.add({ kind: "webhook", url: `${WEBHOOK}${index}` });
    await post.add({ kind: "slack", url: SLACK });
    post.receiver.plan(WEBHOOK, ...Array(7).fill(silence));
    await post.finish("Ada");
    await until(async () => {
      await runDurableObjectAlarm(objectOf(post.lab));
      expect(post.receiver.at(SLACK)).toHaveLength(1);
    });
    await post.player.send(ROLL);
    expect(post.receiver.at(WEBHOOK)).toHaveLength(7);
  });

  test("loses nothing when the object dies, and its alarm with it, between commit and send", async () => {
    const post = await postWith();
    await post.finish("Maria");
    await inStorage(post.lab, (storage) => storage.deleteAlarm());
    await abortAllDurableObjects();
    await worker.scheduled(createScheduledController(), env as any);
    await until(async () => expect(await waiting(post)).toBe(0));
    expect(namesIn(post.receiver.received.filter(({ json }) => json.data?.lab.id === post.lab.id))).toEqual(["Maria"]);
  });

  test("sends again under the same id when the object dies with a message on its way, though more news has come", async () => {
    const post = await postWith();
    post.receiver.plan(WEBHOOK, silence);
    await post.finish("Ada");
    await runDurableObjectAlarm(objectOf(post.lab));
    await until(() => expect(post.receiver.received).toHaveLength(1));
    await abortAllDurableObjects();
    await post.finish("Basil");
    await post.drain();
    const [first, second, third] = post.receiver.received.map(({ init }) => init.headers["webhook-id"]);
    expect(namesIn(post.receiver.received)).toEqual(["Ada", "Ada", "Basil"]);
    expect(second).toBe(first);
    expect(third).not.toBe(first);
  });
});

describe("each service's own ways", () => {
  const bucket = (remaining: string, reset: string) => ({
    "X-RateLimit-Remaining": remaining,
    "X-RateLimit-Reset-After": reset,
  });

  test.each([
    ["Discord, with messages to spare", 500, "discord", DISCORD, bucket("1", "64.5")],
    ["Discord, with none", 64_500, "discord", DISCORD, bucket("0", "64.5")],
    ["Discord, with a wait that is no number", 500, "discord", DISCORD, bucket("0", "soon")],
    ["ntfy", 5000, "ntfy", NTFY, {}],
  ])("after a message to %s, the next waits %i ms", async (_who, waitMs, kind, url, headers) => {
    const post = await postWith(url, kind);
    post.receiver.plan(new URL(url).origin, status(200, headers));
    await post.finish("Ada");
    await post.ring();
    await post.finish("Basil");
    post.pass(waitMs - 1);
    await post.ring();
    expect(post.receiver.received).toHaveLength(1);
    post.pass(1);
    await post.ring();
    expect(post.receiver.received).toHaveLength(2);
  });

  test("a webhook's body has the time of its news, and its header the time of each attempt", async () => {
    const post = await postWith();
    post.receiver.plan(WEBHOOK, status(500));
    const happened = new Date().toISOString();
    await post.finish("Maria");
    post.pass(HOUR_MS);
    await post.drain();
    const { received } = post.receiver;
    expect(received.map(({ json }) => json.timestamp)).toEqual([happened, happened]);
    expect(new Set(received.map(({ init }) => init.headers["webhook-timestamp"])).size).toBe(2);
  });

  test("Edge's 406 is a request to slow down", async () => {
    const post = await makePost();
    await post.add(await pushChannel());
    post.receiver.plan(PUSH, status(406));
    await post.finish("Maria");
    await post.drain();
    expect(post.receiver.received).toHaveLength(2);
    expect(await post.channels()).toMatchObject([{ enabled: true, error: null }]);
  });

  test("a push service is shown one token for hours, and then a new one", async () => {
    const service = "https://own.push.apple.com/";
    const post = await makePost();
    const { id } = await post.add(await pushChannel(`${service}a`));
    await post.add(await pushChannel(`${service}b`), post.player);
    const tokens = () => new Set(post.receiver.received.map(({ init }) => init.headers.Authorization)).size;
    await post.finish("Maria");
    await post.drain();
    await abortAllDurableObjects();
    post.pass(5 * HOUR_MS);
    await post.lab.referee.request("POST", `/channels/${id}/test`);
    expect([post.receiver.received.length, tokens()]).toEqual([3, 1]);
    post.pass(2 * HOUR_MS);
    await post.lab.referee.request("POST", `/channels/${id}/test`);
    expect(tokens()).toBe(2);
  });

  test("Discord is told who is calling, and a forum channel is explained", async () => {
    const post = await postWith(DISCORD, "discord");
    post.receiver.plan(DISCORD, status(400, {}, '{"code": 220001}'));
    await post.finish("Maria");
    await post.drain();
    const [forum] = await post.channels();
    expect(forum).toMatchObject({ enabled: false, error: expect.stringMatching(/forum channel.*\?thread_id=/) });
    await post.add({ kind: "discord", url: `${DISCORD}?thread_id=7`, replaces: forum.id });
    await post.drain();
    const { url, init } = post.receiver.received[1]!;
    expect(url).toBe(`${DISCORD}?thread_id=7&wait=true`);
    expect(init.headers["User-Agent"]).toMatch(/^DiscordBot \(http:\/\/athanor\.test, [\d.]+\)/);
  });

  test.each([
    { code: 42901, waitMs: 60_000, error: "fewer messages" },
    { code: 42908, waitMs: 3 * HOUR_MS, error: "no more messages from this server's address today" },
  ])("ntfy's $code is left alone for $waitMs ms", async ({ code, waitMs, error }) => {
    const post = await postWith(NTFY, "ntfy");
    post.receiver.plan("https://ntfy.sh", status(429, {}, JSON.stringify({ code })));
    await post.finish("Maria");
    await post.ring();
    const retryAt = new Date(Date.now() + waitMs).toISOString();
    expect(await post.channels()).toMatchObject([{ retryAt, error: expect.stringContaining(error) }]);
  });
});
