import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { seededRoller } from "../../core/engine/dice-source.ts";
import { workOffers } from "../../core/features/bench/starting.ts";
import { RULEBOOKS } from "../../core/rulebooks/index.ts";
import type { Demo } from "../../web/client/demo.ts";
import { demo as challenge } from "../../web/rulebooks/challenge/demo.ts";
import { demo as forge } from "../../web/rulebooks/forge/demo.ts";
import { demo as oldworld } from "../../web/rulebooks/oldworld/demo.ts";
import { demo as opera } from "../../web/rulebooks/opera/demo.ts";
import { TestLab } from "../core/support/lab.ts";
import { roomOf } from "../core/support/room.ts";

const DEMOS: Record<string, Demo<any>> = { challenge, forge, oldworld, opera };
const GAMES = 60;

describe.each(RULEBOOKS)("the demo of $id", (book) => {
  test("leaves the visitor one result to open and work to start, in a busy lab by day, whatever the dice", async () => {
    const { play, settings = {}, lab: figures = {} } = DEMOS[book.id]!;
    for (let game = 0; game < GAMES; game++) {
      const lab = new TestLab(book, { settings, lab: figures });
      const seed = createHash("sha256").update(`${game}`).digest("hex");
      lab.roller = seededRoller({ open: seed, secret: seed });
      const player = lab.seat("A visitor");
      let seen = 0;
      await play({
        referee: async (command) => lab.send(command).created ?? "",
        async visitor(command) {
          seen = lab.log.length + 1;
          return lab.send(command, player).created ?? "";
        },
        read: async () => lab.open,
      });
      const own = Object.values(lab.open.characters).find(({ seat }) => seat === player.seat)!;
      const news = lab.log.slice(seen).flatMap(({ events }) => events);
      expect(news.filter(({ type }) => type === "activity.finished")).toMatchObject([{ character: own.id }]);
      expect(roomOf(lab)).toMatchObject({ night: false, fire: true, sign: undefined });
      expect(workOffers(book, { open: lab.open }, player, own).some(({ refusal }) => !refusal)).toBe(true);
    }
  });
});
