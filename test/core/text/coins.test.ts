import { expect, test } from "vitest";
import { inSentence, malformed, missing, refuse } from "../../../core/forms/refusal.ts";
import { coinage } from "../../../core/rulebooks/opera/model/coinage.ts";
import { GOLD_STANDARD, parseMoney } from "../../../core/text/money.ts";

const [silver, shifted] = [false, true].map((goldStandard) => coinage({ goldStandard } as any));

test.each([
  ["2 pp 1 ep", GOLD_STANDARD, 2050],
  ["150 gp", silver, 15_000],
  ["150", silver, 1500],
  ["150 gp", shifted, 1500],
  ["1 pp", shifted, 100],
  ["30 cp", shifted, 3],
  ["3 cp", shifted, undefined],
  ["3 constructor", GOLD_STANDARD, undefined],
])("%s is read in any lab's coin", (text, coins, amountCp) => {
  expect(parseMoney(text, coins!)).toBe(amountCp);
});

test.each([
  [malformed("name", "can't be empty"), "The name can't be empty."],
  [missing("sheet.saveBreath"), "The save breath is missing."],
  [malformed("recipes.2.priceCp", "can't be negative"), "The price can't be negative."],
  [malformed("lines.0", "can't be empty"), "The lines can't be empty."],
  [refuse("lab-shut", "It is shut."), "It is shut."],
  [{ field: "Time", detail: "Row 2, Time: it is empty." }, "Row 2, Time: it is empty."],
])("a refusal is put to people as a sentence", (refusal, sentence) => {
  expect(inSentence(refusal)).toBe(sentence);
});
