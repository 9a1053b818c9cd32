import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { checkFree } from "../../../core/features/bench/activities.ts";
import { sendPartyAway } from "../../../core/features/bench/away.ts";
import { presentAlchemists } from "../../../core/features/characters/present.ts";
import type { Character } from "../../../core/features/characters/state.ts";
import { doubtOf, obstacleToPlan, outlookOf } from "../../../core/features/plans/outlook.ts";
import { find } from "../../../core/state/register.ts";
import { formatWait } from "../../../core/text/time.ts";
import { type Lab, useLab } from "../../client/lab.ts";
import { SendButton } from "../../forms/buttons.tsx";
import { idOf, LongList } from "../../ui/long-list.tsx";

interface Stretch {
  from: number;
  to: number;
}

/** How a character would spend this time. `wanting` marks one who needs a word first. */
function prospectOf(
  { book, open, formatter }: Lab,
  id: string,
  { from, to }: Stretch,
): { text: string; wanting: boolean } {
  if (find(open.away, id)) return { text: "is away, so their work and their plan wait.", wanting: true };
  const plan = find(open.plans, id);
  const refusal = plan && obstacleToPlan(book, open, plan);
  if (refusal && !refusal.temporary) return { text: `has a plan that is stuck. ${refusal.detail}`, wanting: true };
  if (refusal?.code === "no-free-slot") return { text: "has a plan, which waits for a free vessel.", wanting: false };
  if (refusal && !checkFree(open, id)) return { text: `has a plan, which waits. ${refusal.detail}`, wanting: false };
  const { doneAt: end, runsShort, doubtful } = outlookOf(book, open, id, from);
  const planned = !!plan?.entries.length;
  const has = planned ? "has a plan" : "has no plan";
  if (end === undefined) return { text: `${has}, and work whose end isn't known.`, wanting: !planned };
  if (end >= to) return { text: `${planned ? "has a plan for" : "is busy"} all of this time.`, wanting: false };
  if (doubtful)
    return { text: `has a plan, which may get stuck on ${formatter.date(end)}. ${doubtOf(doubtful)}`, wanting: true };
  const idle = end > from ? `from ${formatter.date(end)}, for ${formatWait(to - end)}` : "all of this time";
  const short = runsShort ? `run out of ${runsShort} unless they get more, and ` : "";
  return {
    text: `${has}, ${planned ? "but" : "and"} will ${short}be idle ${idle}.`,
    wanting: !planned || !!runsShort,
  };
}

function Prospect({ character: { id, name }, ...stretch }: Stretch & { character: Character }): ComponentChildren {
  const lab = useLab();
  const { text, wanting } = useMemo(() => prospectOf(lab, id, stretch), [lab.open, stretch.to - stretch.from]);
  return (
    <span class={wanting ? "harm" : undefined}>
      <b>{name}</b> {text}
    </span>
  );
}

/** Who has work for a stretch of downtime. Those with no plan come first. */
export function Prospects(stretch: Stretch): ComponentChildren {
  const { open } = useLab();
  const planned = ({ id }: Character): number => Number(!!find(open.plans, id)?.entries.length);
  const characters = presentAlchemists(open).sort((a, b) => planned(a) - planned(b));
  return (
    <section class="stack" aria-label="Who has a plan">
      <ul class="rows">
        <LongList items={characters} keyOf={idOf} batch={8} as="li">
          {(character) => <Prospect character={character} {...stretch} />}
        </LongList>
      </ul>
      {characters.some(({ id }) => find(open.away, id)) && (
        <SendButton command={sendPartyAway.build({ away: false })} />
      )}
    </section>
  );
}
