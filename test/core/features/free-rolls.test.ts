import * as v from "valibot";
import { expect, test } from "vitest";
import { facesFromSeed, type RollInputs, seedHash } from "../../../core/dice/faces.ts";
import { eventKind } from "../../../core/engine/registry.ts";
import { storedSchemaOf } from "../../../core/stored/schema.ts";
import { pottery } from "../support/kiln.ts";
import { SEEDS } from "../support/lab.ts";

test("a roll logs every face, and its total follows from them", () => {
  const { lab, alice } = pottery();
  lab.script({ "Free roll": [[3, 5]] });
  expect(lab.send({ type: "dice.roll", notation: "2D6 + 2" }, alice).events).toMatchObject([
    { type: "roll", audience: "table", notation: "2d6+2", faces: [3, 5], total: 10, source: "server" },
  ]);
});

test.each([
  ["open", false],
  ["secret", true],
] as const)("a roll can be checked against the %s seed from what the log holds", (lane, secret) => {
  const { lab } = pottery();
  const rolled = lab.send({ type: "dice.roll", notation: "10d20", secret });
  const roll = rolled.one("roll");
  expect(roll.step).toBe(rolled.commits[0]!.id);
  expect(roll.faces).toEqual(facesFromSeed(SEEDS[lane], roll as unknown as RollInputs, Array(10).fill(20)));
});

test("the log holds the seeds' hashes, never the seeds", () => {
  const { lab } = pottery();
  expect(lab.open.seedHashes).toEqual({ open: seedHash(SEEDS.open), secret: seedHash(SEEDS.secret) });
  expect(JSON.stringify([lab.log, lab.state])).not.toMatch(new RegExp(`${SEEDS.open}|${SEEDS.secret}`));
});

test("the same roll made twice has dice of its own", () => {
  const { lab } = pottery();
  const roll = (): number[] => lab.send({ type: "dice.roll", notation: "10d20" }).one("roll").faces;
  expect(roll()).not.toEqual(roll());
});

test("a secret roll is the referee's alone, and doesn't exist for the table", () => {
  const { lab, alice } = pottery();
  const roll = { type: "dice.roll", notation: "d20", secret: true };
  expect(lab.refusal(roll, alice).ground).toBe("forbidden");
  expect(lab.send(roll).atTable.commits).toEqual([]);
});

test("real dice can be typed in with the roll", () => {
  const { lab, alice } = pottery();
  const rolled = lab.send({ type: "dice.roll", notation: "d% x 10", faces: ["00"] }, alice);
  expect(rolled.one("roll")).toMatchObject({ faces: [100], total: 1000, source: "table" });
});

test("a free roll never waits, even in a lab that rolls by hand", () => {
  const { lab, alice } = pottery({ settings: { dice: "table-all" } });
  expect(lab.send({ type: "dice.roll", notation: "d6" }, alice).events).toMatchObject([{ source: "server" }]);
});

test("the longest notation that can be typed makes a valid event, though it is logged in full", () => {
  const { lab } = pottery();
  const roll = lab.send({ type: "dice.roll", notation: Array(33).fill("d%").join("+") }).one("roll");
  expect(v.safeParse(storedSchemaOf(lab.book, eventKind(lab.book, roll)), roll).issues).toBeUndefined();
});
