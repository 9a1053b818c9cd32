import { createHmac } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { facesFromSeed, type RollInputs, seedHash } from "../../../core/dice/faces.ts";
import { facesFromTable, facesMistake } from "../../../core/dice/typed-faces.ts";
import { upTo } from "../support/throws.ts";

const SEED = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f";

function wordsByNode(seed: string, { step, purpose, occurrence }: RollInputs): number[] {
  return upTo(19, 0).flatMap((block) => {
    const mac = createHmac("sha256", Buffer.from(seed, "hex"))
      .update(JSON.stringify([step, purpose, occurrence, block]))
      .digest();
    return upTo(7, 0).map((word) => mac.readUInt32BE(4 * word));
  });
}

describe("faces from a seed", () => {
  // Worked out with Python's hmac. If one of these changes, stored logs no longer verify.
  test.each([
    ["step", "Alchemy check", 0, [20], [20]],
    ["step", "Alchemy check", 1, [20], [11]],
    ["step", "Loyalty: Zoë", 0, Array(10).fill(6), [3, 5, 1, 4, 5, 2, 5, 5, 3, 2]],
    ["other", "Free roll", 0, [100, 4, 1000], [75, 2, 261]],
  ])("%s, %s, occurrence %d never changes", (step, purpose, occurrence, dice, faces) => {
    expect(facesFromSeed(SEED, { step, purpose, occurrence }, dice)).toEqual(faces);
  });

  test("a seed's hash is the SHA-256 of its bytes", () => {
    expect(seedHash(SEED)).toBe("630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd");
  });

  test("anyone can check them with another HMAC-SHA-256", () => {
    const seeds = fc.uint8Array({ minLength: 32, maxLength: 32 }).map((bytes) => Buffer.from(bytes).toString("hex"));
    const rolls = fc.record({ step: fc.string(), purpose: fc.string({ unit: "grapheme" }), occurrence: fc.nat(50) });
    const dice = fc.array(fc.integer({ min: 2, max: 1000 }), { minLength: 1, maxLength: 100, size: "max" });
    fc.assert(
      fc.property(seeds, rolls, dice, (seed, inputs, sides) => {
        const words = wordsByNode(seed, inputs);
        expect(facesFromSeed(seed, inputs, sides)).toEqual(sides.map((most, die) => (words[die]! % most) + 1));
      }),
      { seed: 1, numRuns: 50 },
    );
  });

  test("a word that would favour the low faces is passed over", () => {
    // A real die meets such a word once in millions; this one does every other time.
    const sides = 2 ** 31 + 1;
    const inputs = { step: "step", purpose: "Free roll", occurrence: 0 };
    const words = wordsByNode(SEED, inputs);
    const fair = words.filter((word) => word < sides).slice(0, 20);
    expect(fair).not.toEqual(words.slice(0, 20));
    expect(facesFromSeed(SEED, inputs, Array(20).fill(sides))).toEqual(fair.map((word) => word + 1));
  });
});

describe("faces typed in", () => {
  test("00 on a d100 is 100", () => {
    expect(facesFromTable("2d%+1d6", ["00", 0, 3])).toEqual([100, 100, 3]);
    expect(facesMistake("d%", ["00"])).toBeUndefined();
  });

  test("0 on a d10 is 10", () => {
    expect(facesFromTable("3d10", [0, 7, 10])).toEqual([10, 7, 10]);
    expect(facesMistake("3d10", [0, 7, 10])).toBeUndefined();
  });

  test.each<[string, (number | "00")[], RegExp]>([
    ["2d4", [3], /two d4s gives 2 numbers, not 1/],
    ["1d20+5", [3, 5], /a d20 gives one number, not 2/],
    ["1d20+1d6", [20, 7], /d6 can't show 7/],
    ["1d20", [0], /d20 can't show 0/],
    ["1d20", ["00"], /d20 can't show 00/],
    ["d%", [101], /d100 can't show 101/],
  ])("%s can't be %j", (notation, faces, mistake) => {
    expect(facesMistake(notation, faces)).toMatch(mistake);
  });

  test("a die shows its own faces and no others", () => {
    fc.assert(
      fc.property(fc.integer({ min: 2, max: 20 }), fc.nat(22), (sides, face) => {
        expect(facesMistake(`d${sides}`, [face]) === undefined).toBe(face >= 1 && face <= sides);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});
