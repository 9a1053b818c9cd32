import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { commandKind } from "../../../core/engine/registry.ts";
import type { Character } from "../../../core/features/characters/state.ts";
import { type Stack, stacksOf } from "../../../core/features/stores/stacks.ts";
import { Arms } from "../../art/arms.tsx";
import { useLab } from "../../client/lab.ts";
import { AskButton } from "../../forms/buttons.tsx";
import { Cabinet } from "./cabinet.tsx";
import { Sheet } from "./sheet.tsx";
import type { Holding } from "./shelving.ts";

export function Purse({ of: { purseCp } }: { of: Character }): ComponentChildren {
  const sum = useLab().formatter.money(Math.abs(purseCp));
  return purseCp < 0 ? <small class="harm">{sum} in debt</small> : <small>{sum} in the purse</small>;
}

function Owner({ character }: { character: Character }): ComponentChildren {
  const lab = useLab();
  const [unfolded, setUnfolded] = useState(false);
  const stocking = lab
    .offersOn(character.id)
    .filter(({ command }) => commandKind(lab.book, command.type).creates === "lot");
  return (
    <>
      {stocking.length > 0 && (
        <div class="buttons">
          {stocking.map(({ command }) => (
            <AskButton key={command.type} command={command} about={character.name} />
          ))}
        </div>
      )}
      <details onToggle={({ currentTarget }) => setUnfolded(currentTarget.open)}>
        <summary>{character.name}'s sheet</summary>
        {unfolded && <Sheet character={character} />}
      </details>
    </>
  );
}

interface Props {
  holding: Holding;
  current?: string;
  onPick(stack: Stack): void;
  /** A button, beside the title. */
  tool?: ComponentChildren;
  /** Only the goods, as a search finds them. */
  brief?: boolean;
}

export function Shelves({ holding: { character, lots }, current, onPick, tool, brief }: Props): ComponentChildren {
  const { book } = useLab();
  const stacks = useMemo(() => stacksOf(book, lots).reverse(), [lots]);
  return (
    <section class="shelves stack" aria-label={character.name}>
      <header class="row">
        <Arms of={character} />
        <div class="grow">
          <h2>{character.name}'s shelves</h2>
          <Purse of={character} />
          {character.conditions.length > 0 && (
            <small> · {character.conditions.map(({ name }) => name).join(", ")}</small>
          )}
        </div>
        {tool}
      </header>
      <Cabinet stacks={stacks} current={current} onPick={onPick} />
      {!brief && <Owner character={character} />}
    </section>
  );
}
