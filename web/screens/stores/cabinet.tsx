import type { ComponentChildren } from "preact";
import { spoilsSoon } from "../../../core/features/stores/spoiling.ts";
import { type Stack, unitsIn } from "../../../core/features/stores/stacks.ts";
import type { Lot } from "../../../core/features/stores/state.ts";
import { capitalised, clipped, formatNumber } from "../../../core/text/words.ts";
import type { Look } from "../../art/looks.ts";
import { useLab } from "../../client/lab.ts";
import { lookOfLot } from "../../client/looks.ts";
import { LongList } from "../../ui/long-list.tsx";
import { byName } from "./namesakes.ts";
import { originsIn } from "./origins.ts";

/** One, a pair, or a huddle of three for any more. */
function Huddle({ look: { shape, tint }, count }: { look: Look; count: number }): ComponentChildren {
  const href = `#${shape}`;
  return (
    <svg class="art" style={{ color: tint }} aria-hidden="true">
      {count > 2 && [-16, 16].map((x) => <use key={x} href={href} x={x} y={11} height={56} />)}
      {count === 2 && <use href={href} x={-12} />}
      <use href={href} x={count === 2 ? 8 : 0} />
    </svg>
  );
}

/** Such a name takes two places on the shelf, so that no word of it is broken. */
const isBroad = (name: string): boolean => name.length > 30 || /[^\s-]{12}/.test(name);

function Freshness({ lot }: { lot: Lot }): ComponentChildren {
  const { gameTime } = useLab();
  return (lot.spoiled || spoilsSoon(lot, gameTime)) && <small> {lot.spoiled ? "Spoiled" : "Spoils soon"}</small>;
}

const MARK_LENGTH = 20;

/** What is likeliest to tell a stack from another of its name. */
function Mark({ lot: { id, note } }: { lot: Lot }): ComponentChildren {
  const isMade = originsIn(useLab()).get(id)?.maker;
  return <small> {clipped(note, MARK_LENGTH) || (isMade ? "Made here" : "Found")}</small>;
}

interface Props {
  stacks: readonly Stack[];
  /** A lot of the stack whose sheet is open beside the shelves. */
  current?: string;
  onPick(stack: Stack): void;
}

export function Cabinet({ stacks, current, onPick }: Props): ComponentChildren {
  const { pages, open } = useLab();
  const groups = byName(stacks);
  const namesakes = new Set(groups.filter(({ length }) => length > 1).flat());
  return (
    <ul class="cabinet">
      {stacks.length === 0 && (
        <li class="listed bare">
          <p>
            <span>Nothing here yet but dust.</span>
          </p>
        </li>
      )}
      <LongList items={groups.flat()} keyOf={([oldest]) => oldest.id} batch={16} as="li">
        {(stack) => {
          const [lot] = stack;
          const count = unitsIn(stack);
          return (
            <button
              type="button"
              class={[isBroad(lot.name) && "broad", lot.spoiled && "spoiled"].filter(Boolean).join(" ") || undefined}
              aria-current={stack.some(({ id }) => id === current) || undefined}
              onClick={() => onPick(stack)}
            >
              <Huddle look={lookOfLot(pages, open, lot)} count={count} />
              <span>
                <span>{capitalised(lot.name)}</span>
                {namesakes.has(stack) && <Mark lot={lot} />}
                {lot.spoilsAt !== undefined && <Freshness lot={lot} />}
              </span>
              <b>{formatNumber(count)}</b>
            </button>
          );
        }}
      </LongList>
    </ul>
  );
}
