import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { isRoll } from "../../../core/engine/roll-events.ts";
import type { Lot } from "../../../core/features/stores/state.ts";
import { unitsOf } from "../../../core/text/goods.ts";
import { capitalised, formatNumber } from "../../../core/text/words.ts";
import { descriptionOf } from "../../client/description.ts";
import { useLab } from "../../client/lab.ts";
import { earlierRolls } from "../../client/news.ts";
import type { Finished } from "../../client/tidings.ts";
import { RollLine } from "../../ui/dice.tsx";
import { Icon } from "../../ui/icon.tsx";
import { Secret } from "../../ui/secret.tsx";
import type { Outcome } from "./outcome.ts";

function Dice({ finished: { commit } }: { finished: Finished }): ComponentChildren {
  const log = useLab().stream.commits.value;
  const [unfolded, setUnfolded] = useState(false);
  const rolls = [...earlierRolls(log, commit), ...commit.events].filter(isRoll);
  const linesFor = (whom: string): ComponentChildren[] =>
    rolls.filter(({ audience }) => audience === whom).map((roll, index) => <RollLine key={index} roll={roll} />);
  if (rolls.length === 0) return null;
  const secret = linesFor("referee");
  return (
    <details onToggle={({ currentTarget }) => setUnfolded(currentTarget.open)}>
      <summary>How the dice fell</summary>
      {unfolded && linesFor("table")}
      {unfolded && secret.length > 0 && <Secret label="Behind the screen">{secret}</Secret>}
    </details>
  );
}

/** Something else that came of some work. */
export function Aside({ text, harm }: Outcome["lines"][number]): ComponentChildren {
  return (
    <div class="row">
      <span class={harm ? "harm" : "soft"}>
        <Icon name={harm ? "harm" : "log"} />
      </span>
      <p>{text}</p>
    </div>
  );
}

const sentencesOf = (text: string): string[] => text.split(/(?<=\.) /);

/** The product, the harm, and the dice beneath a fold. */
export function Aftermath({ finished, outcome }: { finished: Finished; outcome: Outcome }): ComponentChildren {
  const lab = useLab();
  const { products, lines } = outcome;
  // Each product has a heading, so a sentence that only counts it out would say it twice.
  const summary = sentencesOf(finished.work.summary)
    .filter((sentence) => !products.some(({ units, name }) => sentence.endsWith(` yields ${unitsOf(units, name)}.`)))
    .join(" ");
  // The summary may have told some of it already.
  const natureOf = (lot: Lot): string =>
    sentencesOf(descriptionOf(lab, lot) || lot.note)
      .filter((sentence) => !summary.includes(sentence))
      .join(" ");
  return (
    <>
      {(products.length > 0 || summary) && (
        <div class="card stack yield">
          {products.map((lot) => (
            <div key={lot.id}>
              <h4>
                {capitalised(lot.name)}
                {lot.units > 1 && ` × ${formatNumber(lot.units)}`}
              </h4>
              <p>{natureOf(lot)}</p>
            </div>
          ))}
          {summary && <p>{products.length > 0 ? <i>{summary}</i> : summary}</p>}
        </div>
      )}
      {lines.length > 0 && (
        <ul class="card besides">
          {lines.map((line, index) => (
            <li key={index}>
              <Aside {...line} />
            </li>
          ))}
        </ul>
      )}
      <Dice finished={finished} />
    </>
  );
}
