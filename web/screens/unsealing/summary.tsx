import type { ComponentChildren } from "preact";
import { describeOutcomes, type Tally } from "../../../core/features/plans/tally.ts";
import { capitalised, formatNumber, listed } from "../../../core/text/words.ts";
import { Thing } from "../../art/thing.tsx";
import { useLab } from "../../client/lab.ts";
import { lookOfGoods } from "../../client/looks.ts";
import { Facts } from "../../ui/facts.tsx";
import { LongList } from "../../ui/long-list.tsx";
import { Aside } from "./aftermath.tsx";

/** What one character made, spent, learnt and broke. */
export function Summary({ tally }: { tally: Tally }): ComponentChildren {
  const { formatter, open, pages } = useLab();
  const { character, outcomes, made, spentCp, gainedCp, learnt, findings, brokenCp, broken } = tally;
  const name = formatter.name(character);
  const facts = [
    { label: "Made", text: made.length > 0 ? "" : "Nothing" },
    { label: "Spent", text: spentCp > 0 ? formatter.money(spentCp) : "No money" },
    { label: "Gained", text: gainedCp > 0 ? formatter.money(gainedCp) : "" },
    { label: "Learnt", text: capitalised(listed(learnt)) },
    {
      label: "Broken",
      text: brokenCp > 0 ? `${formatter.money(brokenCp)} of the laboratory` : "Nothing in the laboratory",
    },
  ];
  const lines = [...broken.map((text) => ({ text, harm: true })), ...findings.map((text) => ({ text, harm: false }))];
  return (
    <section class="card stack summary" aria-label={`${name}'s summary`}>
      <h3>{describeOutcomes(outcomes)}</h3>
      <ul class="made">
        <LongList items={made} keyOf={({ name }) => name} batch={8} as="li">
          {({ name, units }) => (
            <>
              <Thing look={lookOfGoods(pages, open, name)} />
              <span>
                <b>{capitalised(name)}</b> × {formatNumber(units)}
              </span>
            </>
          )}
        </LongList>
      </ul>
      <Facts facts={facts.filter(({ text }) => text)} />
      <ul class="besides">
        <LongList items={[...lines.entries()]} keyOf={([place]) => place} batch={8} as="li">
          {([, line]) => <Aside {...line} />}
        </LongList>
      </ul>
    </section>
  );
}
