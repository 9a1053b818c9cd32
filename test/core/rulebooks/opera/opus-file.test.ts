import * as v from "valibot";
import { expect, test } from "vitest";
import { opusFile, writeOpusFile } from "../../../../core/rulebooks/opera/opus-file.ts";
import { TestLab } from "../../support/lab.ts";
import { Workshop } from "./workshop.ts";

function sample(fields = {}) {
  const lab = new Workshop();
  const opus = lab.do("handOut", { dice: { result: 1 }, ...fields });
  return { lab, procedure: lab.secret.rules.unfamiliar[opus] };
}

test("whatever the tables give travels by file, and arrives unfamiliar", () => {
  const [from, to] = [new Workshop(), new Workshop()];
  TestLab.prototype.script.call(from, {});
  for (let count = 0; count < 60; count++) {
    const original = from.send(from.command("handOut")).one("opera.sealed").procedure;
    const { name, procedure } = v.parse(opusFile, JSON.parse(writeOpusFile("Zoë's tincture", original)));
    const { created, atTable } = to.send(to.command("import", { name, procedure }));
    expect(to.secret.rules.unfamiliar[created]).toEqual(original);
    expect(to.open.rules.opera[created]).toMatchObject({ name: "Zoë's tincture", procedure: null });
    expect(atTable.types).toEqual(["opera.obtained"]);
  }
});

test.each([
  [{ type: "athanor-lab" }, /opus file/],
  [{ format: 2 }, /newer/],
])("a file with %j is refused", (change, message) => {
  const file = JSON.parse(writeOpusFile("Salt", sample().procedure));
  expect(() => v.parse(opusFile, { ...file, ...change })).toThrow(message);
});

test.each([
  ["no result", { results: [] }],
  ["three results", { results: [{ result: 1 }, { result: 1 }, { result: 1 }] }],
  ["an empty result", { results: [{}] }],
  ["a total off the table", { results: [{ result: 101 }] }],
  ["a roll that isn't called for", { results: [{ result: 1, stepsUp: 3 }] }],
  ["a number that wasn't rolled", { duration: { number: 999 } }],
  ["a longer unit than was rolled", { duration: { unit: "year" } }],
  ["a unit roll off the table", { duration: { unitRoll: 99 } }],
])("an opus with %s is refused", (_what, change) => {
  const { lab, procedure } = sample();
  const changed = { ...procedure, ...change, duration: { ...procedure.duration, ...change.duration } };
  expect(lab.refusal(lab.command("import", { name: "Salt", procedure: changed })).detail).toContain("procedure");
});

test("only the referee hands one out", () => {
  const { lab, procedure } = sample();
  expect(lab.refusal(lab.command("import", { name: "Salt", procedure }), lab.alice).code).toBe("referee-only");
});
