import { sidesOf, totalOf } from "../../../core/dice/expression.ts";
import { parseNotation } from "../../../core/dice/notation.ts";
import type { Formatter } from "../../../core/engine/event.ts";
import { describe } from "../../../core/engine/formatter.ts";
import { newsIn } from "../../../core/engine/news.ts";
import { spokenPurpose } from "../../../core/engine/purposes.ts";
import { eventKind } from "../../../core/engine/registry.ts";
import { isRoll, meets, type Roll } from "../../../core/engine/roll-events.ts";
import { VoidTracker } from "../../../core/engine/voiding.ts";
import {
  activityFinished,
  activityProgressed,
  activityStarted,
  activityUpdated,
} from "../../../core/features/bench/activities.ts";
import { conditionGained } from "../../../core/features/conditions/conditions.ts";
import { isChartExplosion } from "../../../core/features/mishaps/mishaps.ts";
import { lotAdded, lotTaken } from "../../../core/features/stores/lots.ts";
import type { Lot } from "../../../core/features/stores/state.ts";
import type { Commit, LabEvent } from "../../../core/state/commit.ts";
import type { Kinds } from "../../../core/state/state.ts";
import { formatNumber } from "../../../core/text/words.ts";
import type { Looks } from "../../client/looks.ts";
import { earlierRolls } from "../../client/news.ts";
import type { Ended, Finished } from "../../client/tidings.ts";

/** One die, and the line of totals that it lands on. Places are parts of that line, from 0 to 1. */
export interface Cast {
  purpose: string;
  sides: number;
  face: number;
  place: number;
  /** Such as "rolled 12 + 4 = 16". */
  rolled: string;
  /** Older commits have none, and nor has a check whose target is a secret. */
  target?: { words: string; place: number; high: boolean; passed: boolean };
}

export interface Outcome {
  verdict: string;
  mood: "good" | "flat" | "harm";
  exploded: boolean;
  cast?: Cast;
  /** Its check was the referee's secret. */
  veiled: boolean;
  /** The work as it stood after each change, the latest first. */
  history: Kinds["work"][];
  products: Lot[];
  /** All else that came of it, the harm first. */
  lines: { text: string; harm: boolean }[];
}

function castOf({ purpose, notation, faces: [face = 0], total, needs }: Roll): Cast {
  const expression = parseNotation(notation);
  const [sides = 0] = sidesOf(expression);
  const least = totalOf(expression, [1]);
  const placeOf = (value: number): number =>
    Math.min(1, Math.max(0, (value - least) / (totalOf(expression, [sides]) - least + 1)));
  const bonus = total - face;
  const sum = bonus === 0 ? "" : ` ${bonus < 0 ? "−" : "+"} ${Math.abs(bonus)} = ${formatNumber(total)}`;
  const high = needs?.or === "more";
  return {
    purpose,
    sides,
    face,
    place: placeOf(total + 0.5),
    rolled: `rolled ${face}${sum}`,
    target: needs && {
      words: `${needs.total} or ${needs.or}`,
      place: placeOf(high ? needs.total : needs.total + 1),
      high,
      passed: meets(total, needs),
    },
  };
}

/** A die whose face is multiplied measures something, such as a loss, and decides nothing. */
const couldDecide = ({ faces, notation }: Roll): boolean => faces.length === 1 && !/[x/!r]/.test(notation);

function verdictOn({ outcome, headway }: Ended, harmed: boolean, exploded: boolean): Pick<Outcome, "verdict" | "mood"> {
  if (outcome === "success" && exploded) return { verdict: "It worked, then blew up!", mood: "harm" };
  if (outcome === "success") return { verdict: harmed ? "It worked, at a price" : "It worked!", mood: "good" };
  if (harmed) return { verdict: exploded ? "It blew up!" : "It went wrong!", mood: "harm" };
  if (headway) return { verdict: "A step nearer", mood: "flat" };
  return { verdict: outcome === "failure" ? "It didn't work" : "It was stopped", mood: "flat" };
}

function historyOf(log: readonly Commit[], { commit: last, work: { activity } }: Finished): Outcome["history"] {
  const history: Outcome["history"] = [];
  const voids = new VoidTracker();
  for (let index = log.findLastIndex(({ id }) => id === last.id); index >= 0; index--) {
    const commit = log[index];
    if (!commit || voids.take(commit)) continue;
    for (const event of commit.events.toReversed()) {
      const tellsOfWork = activityStarted.is(event) || activityProgressed.is(event) || activityUpdated.is(event);
      if (!tellsOfWork || event.activity !== activity) continue;
      if (activityStarted.is(event) && event.errand) return [];
      if (event.work) history.push(event.work);
      if (activityStarted.is(event)) return history;
    }
  }
  return history;
}

/** It reads table events alone, even for the referee, so a secret roll's success looks as any other. */
export function outcomeOf(looks: Looks, formatter: Formatter, log: readonly Commit[], finished: Finished): Outcome {
  const { commit, work } = finished;
  const { book } = looks;
  const events = [...earlierRolls(log, commit), ...commit.events].filter(({ audience }) => audience === "table");
  const isHarm = (event: LabEvent): boolean =>
    newsIn(book, event) === "disaster" || conditionGained.is(event) || (lotTaken.is(event) && event.how === "lost");
  const exploded = events.some((event) => isChartExplosion(event) || looks.isExplosion?.(event));
  const history = historyOf(log, finished);
  const [latest] = history;
  const veiled = work.outcome !== "interrupted" && !!latest && !!looks.isCheckSecret?.(latest);
  // Beside a secret check, an open roll is a mishap's, and to show it on the sealed vessel would tell.
  const first = veiled ? undefined : events.find(isRoll);
  const lines = events
    .filter((event) => !eventKind(book, event).routine && !activityFinished.is(event) && !lotAdded.is(event))
    .map((event) => ({ text: describe(event, formatter) ?? "", harm: isHarm(event) }))
    .filter(({ text }) => text);
  return {
    ...verdictOn(work, exploded || events.some(isHarm), exploded),
    exploded,
    veiled,
    history,
    cast: first && couldDecide(first) ? castOf({ ...first, purpose: spokenPurpose(book, first.purpose) }) : undefined,
    products: events.filter(lotAdded.is).map((added) => ({ ...added, id: added.lot })),
    lines: lines.toSorted((a, b) => Number(b.harm) - Number(a.harm)),
  };
}
