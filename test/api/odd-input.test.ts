// Seeded property tests: whatever is sent, the answer is a success or a named refusal, and the lab still opens.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { RULEBOOKS } from "../../core/rulebooks/index.ts";
import { Chance } from "../core/conformance/chance.ts";
import { correction, randomMove } from "../core/conformance/moves.ts";
import { REFEREE, TestLab } from "../core/support/lab.ts";
import { placesIn } from "../core/support/places.ts";
import { type Answer, expectProblem, labOf, makeLab, request } from "./support/client.ts";
import { ROLL } from "./support/commands.ts";
import { watchLog } from "./support/faults.ts";
import { exportOf, importFile, rewritten } from "./support/files.ts";
import { fixture, playedLab } from "./support/fixtures.ts";

const seeded = (numRuns: number) => ({ seed: 1, numRuns, endOnFailure: true });

const ODDITIES = [
  null,
  "",
  " ",
  "__proto__",
  "constructor",
  "\u0000",
  "\ud800",
  "x".repeat(2000),
  [],
  [null],
  {},
  true,
];
const odd = fc.oneof(fc.constantFrom(...ODDITIES), fc.constantFrom(0, -1, 0.5, 1e6, 2 ** 53, 1e308), fc.jsonValue());

function expectNoFault(answer: Answer): void {
  expect(answer.status).toBeLessThan(500);
  if (answer.status < 400) return;
  // A refusal may quote what was sent, line ends and all.
  const detail = answer.body.detail.replace(/\s/g, " ");
  expectProblem({ ...answer, body: { ...answer.body, detail } }, answer.status, answer.body.code);
}

/** A copy with the value at one place, at any depth, replaced. */
function spoiled(whole: unknown, place: number, value: unknown): any {
  const copy = structuredClone(whole);
  const places = placesIn(copy);
  const [owner, key] = places[place % places.length]!;
  owner[key] = value;
  return copy;
}

test("any dice notation", async () => {
  const { referee } = await makeLab();
  const piece = fc.constantFrom(
    "d6",
    "100d1000",
    "d%",
    "d",
    "0",
    "9999999999",
    "+",
    "-",
    "x",
    "(",
    ")",
    "kh",
    "kl0",
    "é",
  );
  const notation = fc.oneof(fc.string({ unit: piece, maxLength: 5 }), fc.string({ unit: "binary" }));
  await fc.assert(
    fc.asyncProperty(notation, fc.constantFrom("/commands", "/forecast"), async (notation, path) =>
      expectNoFault(await referee.request("POST", path, { body: { ...ROLL, notation } })),
    ),
    seeded(150),
  );
});

describe.each(RULEBOOKS)("in $id", (book) => {
  test("any command, as a form would send it or with one field spoiled", async () => {
    const logged = watchLog();
    const { referee } = await playedLab(book.id);
    const [mirror, chance, statuses] = [new TestLab(book), new Chance(1), new Set<number>()];
    mirror.state = await referee.read("/state");
    await fc.assert(
      fc.asyncProperty(fc.nat(), odd, async (place, value) => {
        const sound = chance.happens(0.1) ? correction(mirror, chance) : randomMove(mirror, REFEREE, chance);
        const answer = await referee.attempt(chance.happens(0.2) ? sound : spoiled(sound, place, value));
        expectNoFault(answer);
        statuses.add(answer.status);
        if (answer.status === 200) mirror.state = await referee.read("/state");
      }),
      seeded(120),
    );
    expect([...statuses]).toEqual(expect.arrayContaining([200, 400]));
    expect((await importFile(await exportOf(referee))).status).toBe(201);
    expect(logged()).toBe("");
  });

  test("any export with one value spoiled and its checksum made good", async () => {
    watchLog();
    await fc.assert(
      fc.asyncProperty(fc.nat(), odd, async (place, value) => {
        const file = rewritten(fixture(`${book.id}.jsonl`), (commits) => spoiled(commits.slice(0, 40), place, value));
        const answer = await importFile(file);
        expectNoFault(answer);
        if (answer.status !== 201) return;
        expectNoFault(await labOf(answer.body).referee.attempt(ROLL));
      }),
      seeded(30),
    );
  });
});

describe.each(RULEBOOKS.filter((book) => book.recipes))("in $id", (book) => {
  test("any recipe file with a stretch of it overwritten", async () => {
    const { referee } = await makeLab({ rulebook: book.id });
    const file: string = await referee.read("/recipes");
    const junk = fc.string({
      unit: fc.constantFrom(",", ";", '"', "\n", "\t", "-", "1e9", "0", "=", "\u0000", "é", "d6"),
    });
    await fc.assert(
      fc.asyncProperty(fc.nat(file.length), fc.nat(12), junk, async (at, length, text) =>
        expectNoFault(
          await referee.request("POST", "/recipes", { body: file.slice(0, at) + text + file.slice(at + length) }),
        ),
      ),
      seeded(30),
    );
  });
});

test("any text as an export, a new lab or a command", async () => {
  const { referee } = await makeLab();
  await fc.assert(
    fc.asyncProperty(fc.oneof(fc.json(), fc.string({ unit: "binary" })), async (body) => {
      for (const answer of [
        await importFile(body),
        await request("POST", "/labs", { body }),
        await referee.attempt(body),
      ])
        expect(answer.status).toBe(400);
    }),
    seeded(30),
  );
});
