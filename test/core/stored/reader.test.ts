import fc from "fast-check";
import { expect, test } from "vitest";
import { BadExport } from "../../../core/stored/export-reader.ts";
import { Workshop } from "../rulebooks/opera/workshop.ts";
import { exportOf, read } from "../support/exports.ts";
import { placesIn } from "../support/places.ts";

const lab = new Workshop();
lab.work("experiment");
lab.learn();
const text = exportOf(lab);
const lines = text.trimEnd().split("\n");

/** The message of a `BadExport`. Any other error fails the test. */
function refusalOf(file: string): string | undefined {
  try {
    read(file);
    return undefined;
  } catch (error) {
    if (error instanceof BadExport) return error.message;
    throw error;
  }
}

const joined = (...parts) => parts.flat().join("\n");

test.each([
  ["as written", text],
  ["with CRLF", text.replaceAll("\n", "\r\n")],
  ["with a byte-order mark", `\uFEFF${text}`],
  ["with blank lines and no last line feed", lines.join("\n\n")],
])("an export reads back %s", (_how, file) => {
  expect(read(file)).toEqual(lab.log);
});

test.each([
  ["nothing in it", "", /not an Athanor export/],
  ["other contents", "name,price", /not an Athanor export/],
  ["a newer format", text.replace('"format":1', '"format":2'), /format 2.*Upgrade/],
  ["an unknown rulebook", text.replace('"opera"', '"constructor"'), /rulebook that this version doesn't have/],
  ["a bad header", text.replace("2030-01-01", "2030-13-01"), /first line is damaged.*exportedAt/],
  ["no end", joined(lines.slice(0, 4)), /stops after 3 commits/],
  ["half a line", joined(lines[0], lines[1].slice(0, 50)), /line 2\. It is cut short/],
  ["a lost line", joined(lines.slice(0, 2), lines.slice(3)), /It should have \d+ commits/],
  ["no commits", exportOf({ book: lab.book, open: lab.open, wall: lab.wall, log: [] }), /has 0/],
  ["more after the end", text + lines[2], /more after the end/],
  ["a changed word", text.replace("Alice", "Alicia"), /checksum doesn't match/],
  ["a bad commit", text.replace('"gameTime":0', '"gameTime":-1'), /line 2\..*gameTime/],
  ["an unknown event", text.replace("seat.taken", "seat.eaten"), /no event called “seat.eaten”/],
  ["a bad event", text.replace('"role":"player"', '"role":"king"'), /line 3\. In seat.taken.*role/],
  ["no founding", joined(lines[0], lines.slice(2)), /founded in its first commit/],
  ["two foundings", joined(lines.slice(0, 2), lines.slice(1)), /founded in its first commit/],
])("a file with %s is refused with its cause", (_what, file, message) => {
  expect(refusalOf(file)).toMatch(message);
});

test("whichever value is changed, the file is refused, and only ever with BadExport", () => {
  const odd = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom("__proto__", "9d0", "", -1, 1e308, undefined));
  fc.assert(
    fc.property(fc.nat(lines.length - 1), fc.nat(), odd, (line, place, value) => {
      const json = JSON.parse(lines[line]);
      const places = placesIn(json);
      const [owner, key] = places[place % places.length];
      owner[key] = value;
      const changed = JSON.stringify(json);
      fc.pre(changed !== lines[line]);
      expect(refusalOf(joined(lines.slice(0, line), changed, lines.slice(line + 1)))).toBeDefined();
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("wherever a file is cut, it is refused", () => {
  fc.assert(
    fc.property(fc.nat(text.length - 2), (length) => {
      expect(refusalOf(text.slice(0, length))).toMatch(/cut short|not an Athanor export/);
    }),
    { seed: 1, numRuns: 50 },
  );
});
