import type { ComponentChildren } from "preact";
import { COST_OF_BUYING } from "../../../core/rulebooks/challenge/basket.ts";
import { afflictionsAt } from "../../../core/rulebooks/challenge/checks.ts";
import { describeChanges } from "../../../core/rulebooks/challenge/crucible.ts";
import { QUALITIES } from "../../../core/rulebooks/challenge/tables.ts";
import type { ChallengeActivity } from "../../../core/rulebooks/challenge/types.ts";
import { capitalised } from "../../../core/text/words.ts";

/** Where each gauge reads full. The qualities themselves have no top. */
const FULL = { intensity: 6, quantity: 6, volatility: 10, cost: COST_OF_BUYING };

export function Gauges({ activity }: { activity: ChallengeActivity }): ComponentChildren {
  const { qualities, terms, omen, modifiers, ruined } = activity.work;
  const full = { ...FULL, time: terms.time };
  const standing = [
    ruined && "Ruined by a mishap",
    omen.inspired && "Inspired: advantage on the next check",
    omen.quick && "Quick Work: the next Time dice show 1",
    omen.carried !== 0 && `The next Fate roll takes ${omen.carried > 0 ? "+" : "−"}1d6`,
    ...afflictionsAt(activity).map(({ name }) => name),
    ...modifiers.map(({ name, changes }) => `${name}: ${describeChanges(changes)} at the end`),
  ].filter(Boolean);
  return (
    <>
      <dl class="gauges">
        {[...QUALITIES, "time" as const].map((gauge) => (
          <div key={gauge} class={gauge} style={{ "--level": Math.min(1, qualities[gauge] / full[gauge]) }}>
            <dt>{capitalised(gauge)}</dt>
            <dd>{qualities[gauge]}</dd>
          </div>
        ))}
      </dl>
      {standing.length > 0 && (
        <ul class="chips">
          {standing.map((text, index) => (
            <li key={index}>{text}</li>
          ))}
        </ul>
      )}
    </>
  );
}
