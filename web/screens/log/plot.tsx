import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { blankState, fold } from "../../../core/engine/fold.ts";
import type { Rulebook } from "../../../core/engine/rulebook.ts";
import { purseChanged } from "../../../core/features/purses/purses.ts";
import type { Commit, DecodedCommit } from "../../../core/state/commit.ts";
import type { Open } from "../../../core/state/state.ts";
import { formatMoment } from "../../../core/text/time.ts";
import { useLab } from "../../client/lab.ts";

const [WIDTH, HEIGHT] = [600, 110];

interface Point {
  time: number;
  valueCp: number;
  spentCp: number;
}

/** A laboratory with no value of its own is worth what is in its stores. */
function worthOf(book: Rulebook, open: Open): number {
  return book.value?.of(open) ?? Object.values(open.lots).reduce((sum, lot) => sum + lot.units * lot.priceCp, 0);
}

function spentIn({ events }: Commit): number {
  return events
    .filter(purseChanged.is)
    .reduce((sum, { kind, changeCp }) => (kind === "cost" ? sum - changeCp : sum), 0);
}

function pointsOf(book: Rulebook, commits: readonly DecodedCommit[]): Point[] {
  const { open } = blankState(book);
  const points: Point[] = [];
  let [valueCp, spentCp] = [0, 0];
  for (const commit of commits) {
    fold(book, { open }, [commit]);
    spentCp += spentIn(commit);
    if (book.value || commit.events.some((event) => "lot" in event)) valueCp = worthOf(book, open);
    const last = points.at(-1);
    if (last?.valueCp !== valueCp || last.spentCp !== spentCp) points.push({ time: commit.gameTime, valueCp, spentCp });
  }
  return points;
}

/** Two small plots on one time axis, for value and spending are seldom of a size. */
export function Plot({ commits }: { commits: readonly DecodedCommit[] }): ComponentChildren {
  const { book, formatter, stream, past, open, played } = useLab();
  const points = useMemo(() => pointsOf(book, commits), [commits]);
  const end = Math.max(1, stream.view.value?.open.clock.gameTime ?? 0, commits.at(-1)?.gameTime ?? 0);
  const x = (time: number): number => Math.round((Math.min(time, end) / end) * WIDTH);
  const curves = useMemo(
    () =>
      (["valueCp", "spentCp"] as const).map((key) => {
        const top = points.reduce((most, point) => Math.max(most, point[key]), 0);
        // One step a pixel is all that can be seen.
        const steps = new Map(
          points.map((point) => [x(point.time), Math.round(HEIGHT - (point[key] / (top || 1)) * (HEIGHT - 4))]),
        );
        return { key, top, line: `M0 ${HEIGHT}${[...steps].map(([at, y]) => `H${at}V${y}`).join("")}H${WIDTH}` };
      }),
    [points, end],
  );
  // Not read off the curves: many entries share a game time, and the slider may stand on one that was later undone.
  const then = { valueCp: worthOf(book, open), spentCp: played.reduce((sum, commit) => sum + spentIn(commit), 0) };
  return (
    <div class="plots">
      {curves.map(({ key, top, line }) => {
        const label =
          key === "spentCp" ? "Spent in all" : book.value ? "The laboratory's value" : "The worth of the stores";
        return (
          <figure key={key} class={key}>
            <figcaption class="spread">
              <span>{label}</span> <b>{formatter.money(then[key])}</b>
            </figcaption>
            <svg
              viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
              preserveAspectRatio="none"
              role="img"
              aria-label={`${label} over game time, at most ${formatter.money(top)}`}
            >
              <path class="area" d={`${line}V${HEIGHT}z`} />
              <path class="line" d={line} />
              {past.value && <path class="then" d={`M${x(past.value.gameTime)} 0V${HEIGHT}`} />}
            </svg>
            <small class="spread">
              <span>Day 1</span> <span>Top: {formatter.money(top)}</span>{" "}
              <span>{formatMoment(end).replace(/, [\d:]+$/, "")}</span>
            </small>
          </figure>
        );
      })}
    </div>
  );
}
