import { describe, expect, test } from "vitest";
import { folded } from "../../../core/engine/fold.ts";
import { offersOn } from "../../../core/engine/offers.ts";
import type { Rulebook } from "../../../core/engine/rulebook.ts";
import { workOffers } from "../../../core/features/bench/starting.ts";
import { RULEBOOKS } from "../../../core/rulebooks/index.ts";
import { oldworld } from "../../../core/rulebooks/oldworld/index.ts";
import { entriesOf, seal } from "../../../core/state/register.ts";
import type { Command } from "../../../core/state/state.ts";
import { decodeAll } from "../../../core/stored/decode.ts";
import { playSizedLab } from "../../bench/support/sized-labs.ts";
import { REFEREE } from "../support/lab.ts";

/** The same register, but it can't be gone through. */
function unlisted<T extends object>(register: T): T {
  return new Proxy(register, {
    ownKeys() {
      throw new Error("A whole register was listed");
    },
  });
}

describe.each(RULEBOOKS)("in $id", (book) => {
  const lab = playSizedLab(book, "usual");
  const [lot] = Object.keys(lab.open.lots);

  test("the offers on a lot are found without going through the lots or the book", () => {
    const open = { ...lab.open, lots: unlisted(lab.open.lots), recipes: unlisted(lab.open.recipes) };
    const offers = offersOn(book, { ...lab.state, open }, REFEREE, lot!);
    expect(offers.map(({ title }) => title)).toContain("Sell");
  });

  test("a page's fold keeps whatever a commit leaves alone", () => {
    const before = structuredClone(lab.state);
    const after = (command: Command) => folded(book, before, decodeAll(book, lab.send(command).commits));
    expect(after({ type: "dice.roll", notation: "2d6" })).toBe(before);
    const { open } = after({ type: "lot.sell", lot });
    expect(open.lots).not.toHaveProperty(lot!);
    expect(open.recipes).toBe(before.open.recipes);
  });
});

test("Start work makes few proposals, however many recipes could be made", () => {
  const lab = playSizedLab(oldworld as Rulebook, "usual");
  const character = Object.values(lab.open.characters)[0]!;
  let made = 0;
  function* endless(): Iterable<Command> {
    while (++made < 1000) yield { type: "oldworld.craft", character: character.id, recipe: "none" };
  }
  const offers = workOffers({ ...lab.book, waysToStart: () => [endless()] }, lab.state, REFEREE, character);
  expect(offers.map(({ refusal }) => refusal?.code)).toEqual(["unknown-recipe"]);
  expect(made).toBeLessThan(30);
});

test("a register is listed afresh until it is sealed, and then only once", () => {
  const register: Record<string, number> = { a: 1 };
  entriesOf(register);
  register.b = 2;
  expect(entriesOf(register)).toEqual([1, 2]);
  seal([register]);
  expect(entriesOf(register)).toBe(entriesOf(register));
});
