import { tidied } from "../../dice/odds.ts";
import type { Rulebook } from "../../engine/rulebook.ts";
import { type Forecast, NO_FORECAST, withBreakage } from "../../forms/forecast.ts";
import { find, must } from "../../state/register.ts";
import type { Open } from "../../state/state.ts";
import { formatMoney } from "../../text/money.ts";
import { formatRoughly, formatWait } from "../../text/time.ts";
import { counted } from "../../text/words.ts";
import { errandCalled } from "../bench/errands.ts";
import { presentAlchemists } from "../characters/present.ts";
import { debtWarnings } from "../purses/purses.ts";
import { describeTakings } from "../stores/shopping.ts";
import { judgeEntry, keepsFloor } from "./judging.ts";
import { cleared, costOf, idle, lackingFor, type Run, runOf, Schedule } from "./outlook.ts";
import type { Entry } from "./state.ts";

declare module "../../forms/forecast.ts" {
  interface Forecast {
    /** Of an entry of a plan: the forecast of one start. */
    each?: Forecast;
    /** And the debt that the character would be in, were all of their plan to be paid for. */
    debtCp?: number;
  }
}

interface Totals {
  starts: number;
  successes: number;
  costCp: number;
  seconds: number;
  /** The chance of getting through with no disaster. */
  safe: number;
}

/** Each start counts by the chance that the entry gets as far as that. */
function totalsOf(slots: number | null, entry: Entry, { outlays }: Run, odds: Forecast): Totals {
  const { success = 1, [odds.danger ?? ""]: danger = 0 } = odds.chances;
  const safeSuccess = success - (odds.successInDanger ?? 0);
  const goesOn = { done: 1, success: 1 - success, failure: success }[entry.until];
  const goesOnSafely = { done: 1 - danger, success: 1 - danger - safeSuccess, failure: safeSuccess }[entry.until];
  const schedule = new Schedule(slots, 0);
  const totals = { starts: 0, successes: 0, costCp: 0, seconds: 0, safe: 1 };
  let lastEnd = 0;
  for (const [before, outlay] of outlays.entries()) {
    const reached = goesOn ** before;
    const end = schedule.add(outlay, entry);
    totals.starts += reached;
    totals.successes += reached * success;
    totals.costCp += reached * (outlay.costCp + (outlay.laterCp ?? 0));
    totals.seconds += reached * (end - lastEnd);
    totals.safe -= goesOnSafely ** before * danger;
    lastEnd = end;
  }
  return totals;
}

/** How many of the starts the purse would pay for, once the rest of the plan has had its share. */
function affordable(purseCp: number, { floorCp }: Entry, { outlays }: Run): number {
  let left = purseCp;
  const short = outlays.findIndex(({ costCp }) => {
    left -= costCp;
    return !keepsFloor(left + costCp, costCp, floorCp);
  });
  return short < 0 ? outlays.length : short;
}

/** Work that is left to itself overlaps, unless the entry waits for each result. */
function crowdsOthers(open: Open, slots: number | null, { until }: Entry, { outlays }: Run): boolean {
  const overlaps = until === "done" && outlays.length > 1 && outlays[0].unattendedSeconds === null;
  return overlaps && slots !== null && slots > 1 && outlays.length >= slots && presentAlchemists(open).length > 1;
}

const UNFORESEEN = "There are no odds for it until it can start.";

/** What an entry should bring, if it is added to the end of the character's plan. */
export function forecastEntry(book: Rulebook, open: Open, character: string, entry: Entry): Forecast {
  const ahead = cleared(open);
  const obstacle = judgeEntry(book, idle(open), character, { ...entry, floorCp: Number.NEGATIVE_INFINITY }).refusal;
  const waits = obstacle ? [`It will wait until it can start. ${obstacle.detail}`] : [];
  const earlier = (find(open.plans, character)?.entries ?? []).flatMap(
    (each) => runOf(book, ahead, character, each)?.outlays ?? [],
  );
  const run = runOf(book, ahead, character, entry);
  if (!run) return { ...NO_FORECAST, warnings: [...waits, UNFORESEEN] };

  const odds = run.odds();
  const slots = errandCalled(book, entry.work.type) ? null : book.slots(open);
  const { starts, successes, costCp, seconds, safe } = totalsOf(slots, entry, run, odds);
  const { name, purseCp } = must(open.characters, character);
  const leftCp = purseCp - costOf(earlier);
  const paidFor = affordable(leftCp, entry, run);
  const debtCp = Math.max(0, costOf(run.outlays) - leftCp);
  // The plan's floor decides about debt.
  const ofDebt = debtWarnings(open, character, run.outlays[0].costCp);
  const { length } = run.outlays;
  const isFixed = run.outlays.every(({ varies, laterCp }) => !varies && !laterCp);
  const about = isFixed && (entry.until === "done" || length === 1) ? "" : "about ";
  const money = (amountCp: number): string => formatMoney(Math.round(amountCp), book.coinage(open.settings));
  const breakageCp = starts * (odds.breakageCp ?? 0);
  const stored = describeTakings(
    open,
    run.outlays.flatMap(({ takings = [] }) => takings),
  ).join("; ");
  const short = run.outlays.findIndex(lackingFor);
  const lacking = run.outlays[short];
  const known = Number.isFinite(seconds);
  const busy = run.outlays.reduce((sum, outlay) => sum + outlay.seconds, 0);
  return {
    chances: { disaster: tidied(1 - safe) },
    means: {
      ...(!odds.noOdds && { successes: tidied(successes) }),
      costCp: tidied(costCp),
      ...(known && { seconds: tidied(seconds) }),
    },
    labels: { disaster: odds.labels[odds.danger ?? ""] ?? "A disaster", successes: "Successes" },
    danger: "disaster",
    each: odds,
    debtCp: costCp > 0 ? debtCp : 0,
    facts: [
      withBreakage(
        {
          label: "Cost",
          text:
            (costCp > 0 ? about + money(costCp) : stored ? "No money" : "Nothing") +
            (stored && `; ${about && "up to "}${stored}`),
        },
        breakageCp > 0 && money(breakageCp),
      ),
      {
        label: "Time",
        text: known
          ? about + (about ? formatRoughly(seconds) : formatWait(Math.round(seconds)))
          : Number.isFinite(busy)
            ? `${about && "up to "}${formatWait(busy)} of work, and waits of secret length`
            : "Nobody can say",
      },
      ...odds.facts.filter(({ label }) => label === "Worst case"),
    ],
    warnings: [
      ...waits,
      ...odds.warnings.filter((warning) => !ofDebt.includes(warning)),
      ...(crowdsOthers(open, slots, entry, run)
        ? ["Each try keeps its vessel while it waits, so they may fill the bench."]
        : []),
      ...(length < entry.left
        ? [`The stores have enough for ${counted(length, "try", "tries")}, and then it will wait.`]
        : []),
      ...(lacking && short > 0
        ? [
            `There is enough ${lackingFor(lacking)} for ${counted(short, "try", "tries")}. Then the plan waits for more.`,
          ]
        : []),
      ...(lacking && short === 0 && !obstacle
        ? [`The plan's earlier work uses up the ${lackingFor(lacking)}, so this will wait for more.`]
        : []),
      ...(paidFor < length
        ? [
            `${name}'s purse pays for ${length === 1 ? "none of it" : `${paidFor || "none"} of the ${length}`}, and then the plan waits for money.`,
          ]
        : []),
    ],
  };
}
