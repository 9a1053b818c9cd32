import { expect, test } from "vitest";
import { oddsInWords } from "../../../core/text/odds.ts";

test.each([
  [0.7, "7 in 10"],
  [0.65, "13 in 20"],
  [0.05, "1 in 20"],
  [0.63, "about 6 in 10"],
  [0.03, "about 1 in 33"],
  [0.99, "99 in 100"],
  [0.00037, "about 1 in 3,000"],
  [0.9997, "about 2,999 in 3,000"],
])("a chance of %d is %s", (chance, words) => {
  expect(oddsInWords(chance)).toBe(words);
});
