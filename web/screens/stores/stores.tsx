import type { ComponentChildren } from "preact";
import {
  actsFor,
  addCharacter,
  presentCharacters,
  recallCharacter,
} from "../../../core/features/characters/characters.ts";
import type { Character } from "../../../core/features/characters/state.ts";
import { lotsOf } from "../../../core/features/stores/lots.ts";
import { useLab } from "../../client/lab.ts";
import { AskButton, SendButton } from "../../forms/buttons.tsx";
import { idOf, LongList } from "../../ui/long-list.tsx";
import { Empty, Section } from "../../ui/section.tsx";
import { LotCard } from "./lot.tsx";
import { Sheet } from "./sheet.tsx";

function Holdings({ character }: { character: Character }): ComponentChildren {
  const lots = lotsOf(useLab().open, character.id).reverse();
  return (
    <section class="holdings" aria-label={character.name}>
      <Sheet character={character} />
      <div class="cards">
        {lots.length === 0 && <Empty>{character.name}'s shelves are bare.</Empty>}
        <LongList items={lots} keyOf={idOf}>
          {(lot) => <LotCard lot={lot} />}
        </LongList>
      </div>
    </section>
  );
}

export function Stores(): ComponentChildren {
  const { open, actor } = useLab();
  const present = presentCharacters(open).sort((a, b) => Number(b.seat === actor.seat) - Number(a.seat === actor.seat));
  const retired = Object.values(open.characters).filter((character) => character.retired);
  return (
    <>
      <Section
        title="Characters and their stores"
        tools={actor.role !== "spectator" && <AskButton command={addCharacter.draft()} />}
      >
        {present.length === 0 && <Empty>No characters yet.</Empty>}
        <LongList items={present} keyOf={idOf} batch={2}>
          {(character) => <Holdings character={character} />}
        </LongList>
      </Section>
      {retired.length > 0 && (
        <Section title="Retired" card>
          <ul class="rows">
            <LongList items={retired} keyOf={idOf} batch={10} as="li">
              {({ id, name }) => (
                <div class="spread">
                  {name}
                  {actsFor(open, actor, id) && <SendButton command={recallCharacter.build({ retired: id })} />}
                </div>
              )}
            </LongList>
          </ul>
        </Section>
      )}
    </>
  );
}
