import type { ComponentChildren } from "preact";
import { unitsOf } from "../../../core/features/stores/lots.ts";
import type { Lot } from "../../../core/features/stores/state.ts";
import { capitalised, counted } from "../../../core/text/words.ts";
import { Thing } from "../../art/thing.tsx";
import { useLab } from "../../client/lab.ts";
import { lookOfLot } from "../../client/looks.ts";
import { Offers } from "../../forms/buttons.tsx";

export function LotCard({ lot }: { lot: Lot }): ComponentChildren {
  const { book, pages, view, formatter } = useLab();
  const { id, name, units, priceCp, note, nature } = lot;
  return (
    <article class="card lot" aria-label={name}>
      <Thing look={lookOfLot(pages, lot)} />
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
