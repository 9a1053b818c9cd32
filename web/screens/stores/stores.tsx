import type { ComponentChildren } from "preact";
import {
  actsFor,
  addCharacter,
  presentCharacters,
  recallCharacter,
} from "../../../core/features/characters/characters.ts";
import { lotsOf } from "../../../core/features/stores/lots.ts";
import { useLab } from "../../client/lab.ts";
import { AskButton, SendButton } from "../../forms/buttons.tsx";
import { Empty, Section } from "../../ui/section.tsx";
import { LotCard } from "./lot.tsx";
import { Sheet } from "./sheet.tsx";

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
        {present.map((character) => {
          const lots = lotsOf(open, character.id);
          return (
            <section key={character.id} class="holdings" aria-label={character.name}>
              <Sheet character={character} />
              <div class="cards">
                {lots.length === 0 && <Empty>{character.name}'s shelves are bare.</Empty>}
                {lots.reverse().map((lot) => (
                  <LotCard key={lot.id} lot={lot} />
                ))}
              </div>
            </section>
          );
        })}
      </Section>
      {retired.length > 0 && (
        <Section title="Retired" card>
          <ul class="rows">
            {retired.map(({ id, name }) => (
              <li key={id} class="spread">
                {name}
                {actsFor(open, actor, id) && <SendButton command={recallCharacter.build({ retired: id })} />}
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}
