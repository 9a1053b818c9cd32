import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { formatNumber, nameKey } from "../../core/text/words.ts";
import { Icon, type IconName } from "../ui/icon.tsx";
import { LongList } from "../ui/long-list.tsx";
import { SearchBox } from "../ui/search-box.tsx";
import { Empty } from "../ui/section.tsx";

export interface Face {
  picture: ComponentChildren;
  note?: string;
  /** Why it can't start. */
  reason?: string;
  disabled?: boolean;
}

interface Props<T> {
  legend: string;
  /** The likeliest first. */
  likely: readonly T[];
  /** Left out, there are too many to count. */
  total?: number;
  all(): readonly T[];
  icon: IconName;
  chosen?: T;
  keyOf(item: T): string;
  nameOf(item: T): string;
  faceOf(item: T): Face;
  onChoose(item: T): void;
}

const IN_A_ROW = 4;

function FaceView({ name, face }: { name: string; face: Face }): ComponentChildren {
  return (
    <>
      {face.picture}
      <span>
        <span class="name">{name}</span> {face.note && <small>{face.note}</small>}{" "}
        {face.reason && <small class="harm">{face.reason}</small>}
      </span>
    </>
  );
}

function Everything<T>({ all, likely, keyOf, nameOf, faceOf, onChoose }: Props<T>): ComponentChildren {
  // The likeliest are found afresh whenever the lab changes.
  const items = useMemo(all, [likely]);
  const [sought, setSought] = useState("");
  const key = nameKey(sought);
  const found = key ? items.filter((item) => nameKey(nameOf(item)).includes(key)) : items;
  return (
    <div class="everything">
      <SearchBox label={`Search these ${formatNumber(items.length)} choices`} value={sought} onChange={setSought} />
      {found.length === 0 && <Empty>Nothing has that name.</Empty>}
      <LongList key={key} items={found} keyOf={keyOf} batch={8}>
        {(item) => {
          const face = faceOf(item);
          return (
            <button
              type="button"
              class={face.reason ? "refused" : undefined}
              disabled={face.disabled}
              onClick={() => onChoose(item)}
            >
              <FaceView name={nameOf(item)} face={face} />
            </button>
          );
        }}
      </LongList>
    </div>
  );
}

/** A row of pictures to choose one from. If there are more than fit, its last place unfolds them all. */
export function Picker<T>(props: Props<T>): ComponentChildren {
  const { legend, likely, total, icon, chosen, keyOf, nameOf, faceOf, onChoose } = props;
  const group = useId();
  const row = useRef<HTMLDivElement>(null);
  const [unfolded, setUnfolded] = useState(false);
  const [picks, setPicks] = useState(0);
  // The list that had the focus is gone.
  useLayoutEffect(() => {
    if (picks > 0) row.current?.querySelector<HTMLElement>(":checked")?.focus();
  }, [picks]);
  const isChosen = (item: T): boolean => chosen !== undefined && keyOf(item) === keyOf(chosen);
  const extra = chosen === undefined || likely.some(isChosen) ? 0 : 1;
  const fits = total !== undefined && total + extra <= IN_A_ROW;
  const first = likely.slice(0, fits ? IN_A_ROW : IN_A_ROW - 1);
  const inRow =
    chosen === undefined || first.some(isChosen) ? first : [chosen, ...first.slice(0, fits ? undefined : -1)];
  const faces = inRow.map((item) => ({ item, face: faceOf(item) }));
  function pick(item: T): void {
    onChoose(item);
    setUnfolded(false);
    setPicks(picks + 1);
  }
  return (
    <fieldset class="picker">
      <legend>{legend}</legend>
      <div ref={row} class={faces.length === 1 || faces.some(({ face }) => face.reason) ? "tiles in-lines" : "tiles"}>
        {faces.map(({ item, face }) => (
          <label key={keyOf(item)} class={face.reason || face.disabled ? "refused" : undefined}>
            <input
              type="radio"
              name={group}
              checked={isChosen(item)}
              disabled={face.disabled}
              onChange={() => pick(item)}
            />
            <FaceView name={nameOf(item)} face={face} />
          </label>
        ))}
        {!fits && (
          <button type="button" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
            <Icon name={icon} />
            See all{total !== undefined && ` ${formatNumber(total)}`}
          </button>
        )}
      </div>
      {unfolded && !fits && <Everything {...props} onChoose={pick} />}
    </fieldset>
  );
}
