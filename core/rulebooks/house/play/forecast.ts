import { throwAll, totalOf } from "../../../dice/expression.ts";
import { parseNotation } from "../../../dice/notation.ts";
import { tidied } from "../../../dice/odds.ts";
import { diceInWords } from "../../../dice/words.ts";
import { type Fact, type Forecast, NO_FORECAST } from "../../../forms/forecast.ts";
import { must } from "../../../state/register.ts";
import { inGold } from "../../../text/money.ts";
import { percent } from "../../../text/odds.ts";
import { formatRoughly, formatSpan } from "../../../text/time.ts";
import { capitalised, formatNumber, listed } from "../../../text/words.ts";
import { hasChoices, outcomesOfWork, type Rules } from "../file/format.ts";
import { PLAIN_NUMBER, wholeFrom } from "../formulas/evaluating.ts";
import { keyInWords } from "../formulas/words.ts";
import { type Prospect, prospectOf } from "./chain.ts";
import { courseOf, type Deed, diceAt, type Position, scopeOf, tried } from "./course.ts";
import type { Job } from "./types.ts";

const NO_ODDS = "There are too many ways for this to go to work out its odds";

function mostOf(damage: string): number {
  if (PLAIN_NUMBER.test(damage)) return Number(damage);
  const dice = parseNotation(damage);
  return totalOf(
    dice,
    throwAll(dice, (sides) => sides),
  );
}

function worstOf({ deeds, success, harm }: Prospect, failuresRoll: boolean): string {
  const most = (of: (deed: Deed) => number): number => Math.max(0, ...deeds.map(of));
  const [bill, shut, paid] = [most(({ repairCp }) => repairCp), most(({ shut }) => shut), most(({ payCp }) => payCp)];
  const damages = deeds.flatMap(({ damage }) => damage ?? []);
  const isRolled = damages.some((damage) => !PLAIN_NUMBER.test(damage));
  const harms = [
    ...(damages.length > 0
      ? [`${isRolled ? "up to " : ""}${Math.max(...[...new Set(damages)].map(mostOf))} damage`]
      : []),
    ...new Set(deeds.flatMap(({ condition }) => (condition ? `the condition ${condition}` : []))),
    ...(paid > 0 ? [`up to ${inGold(paid)} more to pay at a time`] : []),
    ...(deeds.some(({ lose }) => lose.length > 0) ? ["some goods lost"] : []),
    ...(bill > 0 ? [`${inGold(bill)} of repairs`] : []),
    ...(shut > 0 ? [`the laboratory shut for ${formatSpan(shut)}`] : []),
    ...(deeds.some(({ mishap }) => mishap) || (failuresRoll && harm > 0) ? ["a roll for a mishap"] : []),
  ];
  if (harms.length > 0) return capitalised(listed(harms));
  return success < 1 ? "It fails" : "None";
}

export const countersInWords = (counters: Job["counters"]): string =>
  Object.entries(counters)
    .map(([key, count]) => `${keyInWords(key)}: ${formatNumber(count)}`)
    .join(", ");

function rollFacts(rules: Rules, terms: Position & Pick<Job, "kind" | "given">): Fact[] {
  const course = courseOf(rules, terms);
  const { against, rollUnder, secret } = must(course.work.stages, terms.stage);
  const roll = tried(() => {
    const dice = diceAt(course, terms);
    const target =
      against === undefined
        ? ""
        : `, for ${wholeFrom(against, scopeOf(course, terms.counters))} or ${rollUnder ? "less" : "more"}`;
    return dice && `${capitalised(diceInWords(dice))}${target}${secret ? ", in secret" : ""}`;
  });
  return roll.fault === undefined && roll.value ? [{ label: "The first roll", text: roll.value }] : [];
}

export interface Spending {
  /** What is paid at the start, in all and in words. */
  costCp: number;
  words: readonly string[];
}

/** From the start of some work, or from one option of the choice that it waits at. */
export function forecastOf(
  rules: Rules,
  job: Parameters<typeof prospectOf>[1],
  { costCp, words }: Spending,
  option?: string,
): Forecast {
  const prospect = prospectOf(rules, job, option);
  const work = must(rules.works, job.kind);
  const later = Math.round(prospect?.costCp ?? 0);
  const onTheWay =
    later === 0 ? [] : [`${inGold(Math.abs(later))} ${later > 0 ? "more on the way" : "back"}, on average`];
  const cost = { label: "Cost", text: [...words, ...onTheWay].join("; ") || "Nothing" };
  const roll = option === undefined ? rollFacts(rules, job) : [];
  if (!prospect) {
    const unknown = ["Time", "Worst case"].map((label) => ({ label, text: "It can't be foreseen" }));
    const mayPay = outcomesOfWork(work).some(({ pay }) => pay !== undefined);
    const paid = mayPay ? { ...cost, text: `${cost.text}; perhaps more on the way` } : cost;
    return { ...NO_FORECAST, noOdds: NO_ODDS, facts: [paid, ...unknown, ...roll] };
  }

  const { success, stuck, harm, endings, fixed, seconds, rolls } = prospect;
  const failure = tidied(
    Object.entries(endings).reduce((sum, [key, chance]) => sum + (work.endings[key] === "failure" ? chance : 0), 0),
  );
  return {
    chances: {
      success,
      failure,
      ...(harm > 0 && { harm }),
      ...(stuck > 0 && { stuck }),
      ...Object.fromEntries(Object.entries(endings).map(([key, chance]) => [`ending.${key}`, chance])),
    },
    means: { costCp: tidied(costCp + prospect.costCp), seconds, rolls },
    labels: {
      success: "Success",
      failure: "Failure",
      ...(harm > 0 && { harm: "Harm" }),
      ...(stuck > 0 && { stuck: "Left to the referee" }),
      ...Object.fromEntries(Object.keys(endings).map((key) => [`ending.${key}`, `Ending: ${keyInWords(key)}`])),
    },
    ...(harm > 0 && { danger: "harm", successInDanger: prospect.harmAndSuccess }),
    facts: [
      cost,
      { label: "Time", text: fixed ? formatSpan(fixed.seconds) : `${formatRoughly(seconds)}, on average` },
      { label: "Worst case", text: worstOf(prospect, job.failuresRoll) },
      ...roll,
      ...(fixed || rolls === 0
        ? []
        : [{ label: "Rolls", text: `${formatNumber(Number(rolls.toFixed(1)))}, on average` }]),
      ...(hasChoices(work)
        ? [{ label: "Choices", text: "These odds suppose that each is the one likeliest to succeed" }]
        : []),
    ],
    warnings:
      stuck > 0.001
        ? [`The rules can't always see this through (${percent(stuck)}). The referee is then asked what happens.`]
        : [],
  };
}
