import { expect, test } from "vitest";
import { diceInWords } from "../../../core/dice/words.ts";
import { spokenPurpose } from "../../../core/engine/purposes.ts";
import { oldworld } from "../../../core/rulebooks/oldworld/index.ts";

test.each([
  ["d%", "a d100"],
  ["2d20kl1", "two d20s, keeping the lower"],
  ["2d20kh1-2", "two d20s, keeping the higher, minus 2"],
  ["4d6kh3", "four d6s, keeping the highest three"],
  ["12d6", "12 d6s"],
  ["1d20x100+1000", "a d20 times 100 plus 1,000"],
  ["(1d4+1)x1000", "a d4 plus 1, all times 1,000"],
  ["1d20-(1d4+1)", "a d20 minus (a d4 plus 1)"],
])("%s is said as %s", (notation, words) => {
  expect(diceInWords(notation)).toBe(words);
});

test.each([
  ["Its lie", "What it is mistaken for"],
  ["Craft (DC 20)", "Crafting (DC 20)"],
  ["Spoilage: Moss", "Whether it spoils: Moss"],
  ["Crafty plan", "Crafty plan"],
  ["constructor", "constructor"],
])("a roll for “%s” is shown as “%s”", (purpose, spoken) => {
  expect(spokenPurpose(oldworld, purpose)).toBe(spoken);
});
