import type { ComponentChildren } from "preact";
import { describeOutcomes } from "../../../core/features/plans/tally.ts";
import { counted } from "../../../core/text/words.ts";
import { Thing } from "../../art/thing.tsx";
import { useLab } from "../../client/lab.ts";
import { lookOfGoods } from "../../client/looks.ts";
import type { Finished } from "../../client/tidings.ts";
import { Icon } from "../../ui/icon.tsx";
import { useTallies } from "../unsealing/tallies.ts";
import { showSummary } from "./show-result.tsx";

/** One character's many results, as one row of the briefing. */
export function SummaryRow({ works }: { works: readonly Finished[] }): ComponentChildren {
  const lab = useLab();
  const [tally] = useTallies(works);
  if (!tally) return null;
  const {
    character,
    outcomes,
    made: [made],
    broken,
    brokenCp,
  } = tally;
  const details = [
    lab.formatter.date(works.at(-1)?.commit.gameTime ?? 0),
    describeOutcomes(outcomes),
    brokenCp > 0 && `${lab.formatter.money(brokenCp)} of damage`,
    broken.length > 0 && "Open it to see the harm",
  ];
  return (
    <li>
      <button type="button" class="tiding" onClick={() => showSummary(lab, works)}>
        {made ? <Thing look={lookOfGoods(lab.pages, lab.open, made.name)} /> : <Icon name="bench" />}
        <span>
          <span>
            {lab.formatter.name(character)} finished {counted(works.length, "piece")} of work.
          </span>
          <small>{details.filter(Boolean).join(" · ")}</small>
        </span>
      </button>
    </li>
  );
}
