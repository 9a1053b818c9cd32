import { runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { expect, onTestFinished, vi } from "vitest";
import { DAY } from "../../../core/text/time.ts";
import { alarmOf, holdWallClock, objectOf } from "./backstage.ts";
import { type Caller, type Lab, makeLab, until } from "./client.ts";
import { addCharacter, advance, experiment } from "./commands.ts";

export const DISCORD = "https://discord.com/api/webhooks/1/abc";
export const SLACK = "https://hooks.slack.com/services/T1/B1/abc";
export const NTFY = "https://ntfy.sh/cellar";
export const WEBHOOK = "https://receiver.test/hook";

export interface Received {
  url: string;
  init: RequestInit & { headers: Record<string, string> };
  text: string;
  json: any;
}

type Reply = (received: Received) => Response | Promise<Response>;

/** Stands in for the whole network: the lab's object shares this isolate, so nothing that it sends leaves the test. */
export class Receiver {
  readonly received: Received[] = [];
  private readonly replies: { url: string; reply: Reply }[] = [];

  constructor() {
    const spy = vi.spyOn(globalThis, "fetch").mockImplementation(async (url: any, init: any) => {
      const text = typeof init.body === "string" ? init.body : "";
      const received = { url, init, text, json: text && JSON.parse(text) };
      this.received.push(received);
      const next = this.replies.findIndex((planned) => url.startsWith(planned.url));
      return next < 0 ? new Response("ok") : this.replies.splice(next, 1)[0]!.reply(received);
    });
    onTestFinished(() => spy.mockRestore());
  }

  /** Its next answers at an address. After them it says yes. */
  plan(url: string, ...replies: Reply[]): void {
    this.replies.push(...replies.map((reply) => ({ url, reply })));
  }

  recover(): void {
    this.replies.length = 0;
  }

  at(url: string): Received[] {
    return this.received.filter((received) => received.url.startsWith(url));
  }
}

export const status =
  (code: number, headers?: Record<string, string>, body = "Secret words of the receiver") =>
  () =>
    new Response(body, { status: code, headers });

export interface Post {
  lab: Lab;
  player: Caller;
  receiver: Receiver;
  pass(milliseconds: number): void;
  /** Gives the answer's body. */
  add(channel: object, by?: Caller): Promise<any>;
  channels(): Promise<any[]>;
  /** Starts an experiment for each name, and advances past their ends. */
  finish(...names: string[]): Promise<void>;
  /** Rings the alarm, and waits until every message that it started is recorded. */
  ring(): Promise<void>;
  /** Moves the wall clock from alarm to alarm until none is left. */
  drain(): Promise<void>;
}

/** A lab whose wall clock stands still, so that messages go only when the test rings for them. */
export async function makePost(founding: object = {}): Promise<Post> {
  const pass = holdWallClock();
  const receiver = new Receiver();
  const lab = await makeLab({
    settings: { longestUnit: "day", gentleDisasters: true },
    lab: { squares: 1000, valueCp: 1e9 },
    ...founding,
  });
  const player = await lab.join();
  async function ring(): Promise<void> {
    await runDurableObjectAlarm(objectOf(lab));
    await until(async () => expect(await messagesUnderWay(lab)).toBe(0));
  }
  return {
    lab,
    player,
    receiver,
    pass,
    ring,
    async add(channel, by = lab.referee) {
      const { status, body } = await by.request("POST", "/channels", { body: channel });
      expect(status, body.detail).toBe(201);
      return body;
    },
    channels: async () => (await lab.referee.read("/channels")).channels,
    async finish(...names) {
      for (const name of names) await player.send(experiment(await addCharacter(player, name)));
      await lab.referee.send(advance(21 * DAY));
    },
    async drain() {
      for (let alarm = await alarmOf(lab); alarm !== null; alarm = await alarmOf(lab)) {
        pass(Math.max(0, alarm - Date.now()));
        await ring();
      }
    },
  };
}

function messagesUnderWay(lab: Lab): Promise<number> {
  return runInDurableObject(objectOf(lab), async ({ queue }: any) => {
    await queue?.tail;
    return queue?.inFlight.size ?? 0;
  });
}
