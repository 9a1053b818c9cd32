import { describe, expect, test } from "vitest";
import { blankState } from "../../../core/engine/fold.ts";
import { replay } from "../../../core/engine/voiding.ts";
import { LIMITS } from "../../../core/forms/limits.ts";
import { decodeAll } from "../../../core/stored/decode.ts";
import { exportOf, read } from "../support/exports.ts";
import { Game } from "./game.ts";
import { PROFILES } from "./profile.ts";

const SEEDS = [1, 2, 3];
const MOVES = 200;

// An export names its rulebook, and the toy one isn't registered.
describe.each(PROFILES.filter(({ book }) => book.id !== "kiln"))(
  "$book.id, played at the edges of its forms",
  (profile) => {
    test.each(SEEDS)("decodes, exports and imports to the same state (seed %i)", (seed) => {
      const { book, foundings } = profile;
      const game = new Game(
        { ...profile, moves: MOVES },
        foundings[seed % foundings.length]!,
        seed === 3 ? "table" : "server",
        seed,
        0.5,
      );
      const file = exportOf(game);
      const decoded = decodeAll(book, read(file));
      expect(replay(book, blankState(book), decoded)).toEqual(game.state);
      // A browser stores what it has decoded, and decodes it again at the next visit.
      expect(decodeAll(book, decoded)).toEqual(decoded);
      expect(file).toContain(String(LIMITS.moneyCp));
    });
  },
);
