import type { ComponentChildren } from "preact";
import type { Fact } from "../../core/forms/forecast.ts";
import { Explained } from "./explained.tsx";

/** `figures` sets them large and side by side; otherwise they are lines of a ledger. */
export function Facts({ facts, figures }: { facts: readonly Fact[]; figures?: boolean }): ComponentChildren {
  if (facts.length === 0) return null;
  return (
    <dl class={figures ? "figures" : "facts"}>
      {facts.map(({ label, text }, index) => (
        <div key={index}>
          <dt>{label}</dt>
          <dd>
            <Explained>{text}</Explained>
          </dd>
        </div>
      ))}
    </dl>
  );
}
