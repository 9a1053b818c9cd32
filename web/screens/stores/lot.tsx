import type { ComponentChildren } from "preact";
import { unitsOf } from "../../../core/features/stores/lots.ts";
import type { Lot } from "../../../core/features/stores/state.ts";
import { capitalised, counted } from "../../../core/text/words.ts";
import { useLab } from "../../client/lab.ts";
import { Offers } from "../../forms/buttons.tsx";

function Jar({ tint = "#a08c6a" }: { tint?: string }): ComponentChildren {
  return (
    <svg class="jar" viewBox="0 0 32 40" aria-hidden="true">
      <path d="M7 19q5-3 9-1t9-1v16a2 2 0 0 1-2 2H9a2 2 0 0 1-2-2z" fill={tint} />
      <path class="glass" d="M10 3h12v5H10zM10 8l-5 6v20a3 3 0 0 0 3 3h16a3 3 0 0 0 3-3V14l-5-6" />
    </svg>
  );
}

export function LotCard({ lot }: { lot: Lot }): ComponentChildren {
  const { book, pages, view, formatter } = useLab();
  const { id, name, units, priceCp, note, nature } = lot;
  return (
    <article class="card lot" aria-label={name}>
      <Jar tint={pages.tint?.(lot)} />
      <div>
        <h4>{capitalised(name)}</h4>
        <p class="soft">
          {counted(units, "unit")}
          {priceCp > 0 && ` at ${formatter.money(priceCp)}`}
        </p>
      </div>
      <div class="whole stack">
        {nature && <p>{book.describeNature(lot, nature).join(" ")}</p>}
        {note && <p class="note">{note}</p>}
        {pages.LotDetails && <pages.LotDetails {...view} lot={lot} />}
        <Offers on={id} about={unitsOf(units, name)} />
      </div>
    </article>
  );
}
