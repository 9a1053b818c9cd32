import { formulaOf, piecesOf, type Written } from "../formulas/syntax.ts";
import type { Vocabulary } from "../formulas/typing.ts";
import { keyInWords, spoken } from "../formulas/words.ts";
import { type Outcome, stageTitle, type Work } from "./format.ts";

// Parts of a rule file, as a referee would say them.

type Names = Vocabulary["names"];

/** Throws `RuleFault`, as do the others. */
export const formulaInWords = (written: Written, names: Names): string =>
  spoken(formulaOf(written), names).replace(/^\(((?:[^()]|\([^()]*\))*)\)$/, "$1");

export const templateInWords = (template: string, names: Names): string =>
  piecesOf(template)
    .map((piece) => (typeof piece === "string" ? piece : `[${spoken(piece, names)}]`))
    .join("");

export function effectsInWords(outcome: Outcome, work: Work, names: Names): string {
  const say = (written: Written): string => formulaInWords(written, names);
  const fill = (template: string): string => templateInWords(template, names);
  const { set = {}, add = {}, gain = [], lose = [], lasts = "1 day" } = outcome;
  const given = <T>(value: T | undefined, words: (value: T) => string): string[] =>
    value === undefined || value === false ? [] : [words(value)];
  return [
    ...given(outcome.say, (words) => `“${fill(words)}”`),
    ...Object.entries(set).map(([key, value]) => `The count of ${keyInWords(key)} becomes ${say(value)}.`),
    ...Object.entries(add).map(([key, value]) => `Add ${say(value)} to ${keyInWords(key)}.`),
    ...given(outcome.make, (count) => `It yields ${say(count)}.`),
    ...gain.map(({ name, units }) => `Gain ${say(units)} × ${fill(name)}.`),
    ...lose.map(({ name, units }) => `Lose ${say(units)} × ${fill(name)}.`),
    ...given(outcome.pay, (sum) => `Pay ${say(sum)}.`),
    ...given(outcome.refund, (sum) => `Get back ${say(sum)}.`),
    ...given(outcome.salvage, () => "The ingredients are saved."),
    ...given(outcome.learn, () => "Learn the recipe."),
    ...given(outcome.damage, (dice) => `Take ${fill(String(dice))} damage.`),
    ...given(outcome.condition, (name) => `Gain the condition ${name} for ${say(lasts)}.`),
    ...given(outcome.repair, (sum) => `Repairs cost ${say(sum)}.`),
    ...given(outcome.shut, (span) => `The laboratory is shut for ${say(span)}.`),
    ...given(outcome.mend, () => "The oldest repairs are done."),
    ...given(outcome.table, (name) => `Roll on the table “${fill(name)}”.`),
    ...given(outcome.mishap, () => "Roll for a mishap."),
    ...given(outcome.ask, (question) => `The referee is asked: “${fill(question)}”`),
    ...given(outcome.go, (stage) => `Go to “${stageTitle(work, stage)}”.`),
    ...given(outcome.end, (key) => `It ends ${endingInWords(work, key)}.`),
  ].join(" ");
}

export function endingInWords({ endings }: Work, key: string): string {
  return endings[key] === key ? `in ${key}` : `as “${keyInWords(key)}”, which is a ${endings[key]}`;
}

export const RECIPE_USE_WORDS: Record<Work["recipe"], string> = {
  any: "from any recipe in the book",
  known: "from a recipe that the alchemist knows",
  unknown: "on a recipe that the alchemist doesn't know yet",
  none: "with no recipe",
};
