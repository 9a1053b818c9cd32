// The workbook reader, which needs no browser.
import fc from "fast-check";
import { expect, test } from "vitest";
import { worksheetsIn } from "../../web/forms/importing/workbook.ts";
import { workbookOf } from "./support/workbook.ts";

const SEEDED = { seed: 17, numRuns: 60 };
const read = (bytes: Uint8Array) => worksheetsIn(new File([bytes], "brews.xlsx"));
const escaped = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

const words = fc
  .array(fc.constantFrom("Moss", "é", "龍", "<b>", "&amp;", '"', "2d6", "007", "1,250 gp", "=1+1"), { minLength: 1 })
  .map((all) => all.join(" "));
const cell = fc.oneof(
  words,
  fc.nat(1e9),
  fc.nat(1e6).map((cents) => cents / 100),
);
const rows = fc.array(fc.tuple(cell, cell, cell), { minLength: 1, maxLength: 8 });

test("a workbook's cells read as they were written", () =>
  fc.assert(
    fc.asyncProperty(rows, async (written) => {
      const file = workbookOf(
        written.map((row) => row.map((each) => (typeof each === "string" ? escaped(each) : each))),
      );
      const [sheet] = await read(file);
      expect(sheet!.lines.map(({ cells }) => cells)).toEqual(written.map((row) => row.map(String)));
    }),
    SEEDED,
  ));

test("a damaged workbook is read, or is refused in words", () => {
  const sound = workbookOf([
    ["Name", "Price"],
    ["Ink", 5],
  ]);
  const place = fc.nat(sound.length - 1);
  return fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(place, fc.nat(255))), fc.option(place), async (changes, end) => {
      const bytes = Uint8Array.from(sound).slice(0, end ?? undefined);
      for (const [at, byte] of changes) bytes[at] = byte;
      const outcome = await read(bytes).then(
        () => "read",
        ({ message }) => message,
      );
      expect(outcome).toMatch(/^read$|^That workbook can't be opened/);
    }),
    { ...SEEDED, numRuns: 300 },
  );
});
