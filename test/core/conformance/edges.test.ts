import * as v from "valibot";
import { beforeAll, describe, expect, test } from "vitest";
import { blankState } from "../../../core/engine/fold.ts";
import { eventKind } from "../../../core/engine/registry.ts";
import { replay } from "../../../core/engine/voiding.ts";
import { LIMITS } from "../../../core/forms/limits.ts";
import { decodeAll } from "../../../core/stored/decode.ts";
import { exportOf, read } from "../support/exports.ts";
import { Happened } from "../support/happened.ts";
import { Game } from "./game.ts";
import { PROFILES, type Profile } from "./profile.ts";

const PLANS = [
  { seed: 1, dice: "server", edginess: 0.3 },
  { seed: 2, dice: "server", edginess: 0.9 },
  { seed: 3, dice: "table", edginess: 0.6 },
] as const;
const MOVES = 200;

/** Where a rulebook multiplies two typed numbers, play is steered there, as few random recipes can be made at all. */
const MULTIPLYING: Record<string, (profile: Profile) => Partial<Profile>> = {
  oldworld: ({ setUp, favoured = [] }) => ({
    favoured: [...favoured, "oldworld.craft"],
    *setUp(character, lab) {
      yield* setUp?.(character, lab) ?? [];
      const special = [{ name: "Soot", units: 10_000, priceCp: 0 }];
      yield { type: "recipe.add", name: `Ink ${character.slice(0, 6)}`, priceCp: 1, level: 0, dc: 0, special };
    },
  }),
};

// An export names its rulebook, and the toy one isn't registered.
describe.each(PROFILES.filter(({ book }) => book.id !== "kiln"))("$book.id at the edges of its forms", (profile) => {
  const { book, foundings } = profile;
  const games: Game[] = [];

  beforeAll(() => {
    const urged = { ...profile, moves: MOVES, ...MULTIPLYING[book.id]?.(profile) };
    for (const { seed, dice, edginess } of PLANS)
      games.push(new Game(urged, foundings[seed % foundings.length]!, dice, seed, edginess));
  });

  test.each(PLANS)("decodes, exports and imports to the same state (seed $seed)", (plan) => {
    const game = games[PLANS.indexOf(plan)]!;
    const decoded = decodeAll(book, read(exportOf(game)));
    expect(replay(book, blankState(book), decoded)).toEqual(game.state);
    // A browser stores what it has decoded, and decodes it again at the next visit.
    expect(decodeAll(book, decoded)).toEqual(decoded);
  });

  test("is not hollow: it reaches the edges, and stores products that no form would take", () => {
    const { events } = new Happened(games.flatMap(({ log }) => log));
    const pastLimits = events.filter((event) => !v.is(v.object(eventKind(book, event).fields(book)), event));
    expect(JSON.stringify(events)).toContain(String(LIMITS.moneyCp));
    expect(events.filter(({ type }) => type === "activity.finished")).not.toEqual([]);
    if (book.id in MULTIPLYING) expect(pastLimits).not.toEqual([]);
  });
});
