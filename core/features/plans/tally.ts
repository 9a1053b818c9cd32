import type { Formatter } from "../../engine/event.ts";
import { describe } from "../../engine/formatter.ts";
import { newsIn } from "../../engine/news.ts";
import { eventKind } from "../../engine/registry.ts";
import type { LabEvent } from "../../state/commit.ts";
import { find, must } from "../../state/register.ts";
import { heaped, unitsOf } from "../../text/goods.ts";
import { capitalised, counted, formatNumber, listed } from "../../text/words.ts";
import { activityFinished, type Outcome } from "../bench/activities.ts";
import { purseChanged } from "../purses/purses.ts";
import { lotAdded } from "../stores/lots.ts";
import { planEnded, planWaits } from "./events.ts";

/** What has come of one character's work. */
export interface Tally {
  character: string;
  outcomes: (Outcome | "headway")[];
  made: { name: string; units: number }[];
  spentCp: number;
  gainedCp: number;
  learnt: string[];
  /** What came of work that made nothing, such as an analysis. Each is a whole sentence, or several. */
  findings: string[];
  brokenCp: number;
  /** These are whole sentences: disasters, and then what waits for someone. */
  broken: string[];
  waiting: string[];
  /** That their plan is stuck or has run out. */
  lastly?: string;
}

const isAboutPlan = (event: LabEvent): boolean => planEnded.is(event) || planWaits.is(event);

/** Of one commit's events, if they end some work or tell how a plan stands. Hand it only what the reader may see. */
export function tallyOf(
  formatter: Formatter,
  events: readonly LabEvent[],
  costOf: (activity: string) => number,
): Tally | undefined {
  const { book } = formatter;
  const work = events.find(activityFinished.is);
  const standing = events.find(planEnded.is) ?? events.find(planWaits.is);
  const character = (work ?? standing)?.character;
  if (!character) return undefined;
  const breakageIn = (event: LabEvent) => eventKind(book, event).breakage?.(event);
  const told = (news: string): string[] =>
    events.flatMap(
      (event) =>
        (newsIn(book, event) === news &&
          !isAboutPlan(event) &&
          !breakageIn(event)?.isMinor &&
          describe(event, formatter)) ||
        [],
    );
  // What goes on the shelf after a failure is only what was left over.
  const made =
    work?.outcome === "success" ? events.filter(lotAdded.is).map(({ name, units }) => ({ name, units })) : [];
  const learnt = events.flatMap((event) => eventKind(book, event).learnt?.(event) ?? []);
  const gains = events
    .filter(purseChanged.is)
    .filter((change) => change.character === character && change.changeCp > 0);
  const isFinding = work?.outcome === "success" && work.summary && made.length + learnt.length === 0;
  return {
    character,
    outcomes: work ? [work.headway ? "headway" : work.outcome] : [],
    made,
    gainedCp: gains.reduce((sum, { changeCp }) => sum + changeCp, 0),
    findings: isFinding ? [`${work.title}: ${work.summary}`] : [],
    spentCp: work ? costOf(work.activity) : 0,
    learnt,
    brokenCp: events.reduce((sum, event) => sum + (breakageIn(event)?.lossCp ?? 0), 0),
    broken: told("disaster"),
    waiting: told("waiting"),
    lastly: standing && describe(standing, formatter),
  };
}

/** What news of some work carries, so that a long run of it can be summed up for its player. */
export interface WorkNews {
  tally: Tally;
  seat: string;
  planned: boolean;
}

/** The formatter has the lab as it stood before these events. */
export function workNewsIn(formatter: Formatter, events: readonly LabEvent[]): WorkNews | undefined {
  const { characters, planned } = formatter.open;
  const tally = tallyOf(formatter, events, (activity) => find(planned, activity)?.costCp ?? 0);
  const byHand = events.some((event) => activityFinished.is(event) && !find(planned, event.activity));
  return tally && { tally, seat: must(characters, tally.character).seat, planned: !byHand };
}

/** One for each character. */
export function summed(tallies: readonly Tally[]): Tally[] {
  return [...new Set(tallies.map(({ character }) => character))].map((character) => {
    const own = tallies.filter((tally) => tally.character === character);
    return {
      character,
      outcomes: own.flatMap(({ outcomes }) => outcomes),
      made: heaped(own.flatMap(({ made }) => made)),
      spentCp: own.reduce((sum, { spentCp }) => sum + spentCp, 0),
      gainedCp: own.reduce((sum, { gainedCp }) => sum + gainedCp, 0),
      findings: [...new Set(own.flatMap(({ findings }) => findings))],
      learnt: [...new Set(own.flatMap(({ learnt }) => learnt))],
      brokenCp: own.reduce((sum, { brokenCp }) => sum + brokenCp, 0),
      broken: own.flatMap(({ broken }) => broken),
      waiting: own.flatMap(({ waiting }) => waiting),
      lastly: own.findLast(({ lastly }) => lastly)?.lastly,
    };
  });
}

const VERBS = { success: "worked", headway: "made headway", failure: "failed", interrupted: "stopped short" };

/** As in "3 worked and 1 failed". */
export function describeOutcomes(outcomes: Tally["outcomes"]): string {
  const parts = Object.entries(VERBS).flatMap(([outcome, verb]) => {
    const count = outcomes.filter((each) => each === outcome).length;
    if (count === outcomes.length) return `${["it", "both"][count - 1] ?? `all ${formatNumber(count)}`} ${verb}`;
    return count === 0 ? [] : `${formatNumber(count)} ${verb}`;
  });
  return capitalised(listed(parts));
}

const MOST_THINGS = 4;
const MOST_SENTENCES = 2;

function things(verb: string, all: readonly string[]): string[] {
  const more = all.length > MOST_THINGS ? [`${formatNumber(all.length - MOST_THINGS)} more`] : [];
  return all.length > 0 ? [`${verb} ${listed([...all.slice(0, MOST_THINGS), ...more])}.`] : [];
}

export function firstSentences(all: readonly string[], noun: string): string[] {
  const more = all.length - MOST_SENTENCES;
  return [...all.slice(0, MOST_SENTENCES), ...(more > 0 ? [`The log has ${counted(more, `more ${noun}`)}.`] : [])];
}

/** Short enough that a party's fit in one chat message. */
export function describeTally({ name, money }: Formatter, tally: Tally): string {
  const { character, outcomes, made, spentCp, gainedCp, learnt, findings, brokenCp, broken, waiting, lastly } = tally;
  const finished = `${name(character)} finished ${counted(outcomes.length, "piece")} of work. ${describeOutcomes(outcomes)}.`;
  return [
    ...(outcomes.length > 0 ? [finished] : []),
    ...things(
      "Made",
      made.map(({ name, units }) => unitsOf(units, name)),
    ),
    ...things("Spent", spentCp > 0 ? [money(spentCp)] : []),
    ...things("Gained", gainedCp > 0 ? [money(gainedCp)] : []),
    ...things("Learnt", learnt),
    ...firstSentences(findings, "finding"),
    ...things("Did", brokenCp > 0 ? [`${money(brokenCp)} of damage to the laboratory`] : []),
    ...firstSentences(broken, "mishap"),
    ...firstSentences(waiting, "matter"),
    ...(lastly ? [lastly] : []),
  ].join(" ");
}
