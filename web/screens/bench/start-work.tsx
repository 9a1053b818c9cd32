import type { ComponentChildren } from "preact";
import type { Offer } from "../../../core/engine/offers.ts";
import { workOffers } from "../../../core/features/bench/starting.ts";
import { actsFor, presentCharacters } from "../../../core/features/characters/characters.ts";
import type { Character } from "../../../core/features/characters/state.ts";
import { type Lab, useLab } from "../../client/lab.ts";
import { showCommand, showInLab } from "../../forms/command-form.tsx";
import { idOf, LongList } from "../../ui/long-list.tsx";

function hasWork({ book, open }: Lab, character: Character): boolean {
  return book.waysToStart(open, character).some(([first]) => first);
}

function ownCharacters({ open, actor }: Lab): Character[] {
  return presentCharacters(open).filter(({ id }) => actsFor(open, actor, id));
}

export function canStartWork(lab: Lab): boolean {
  return ownCharacters(lab).some((character) => hasWork(lab, character));
}

function choose(lab: Lab, { name }: Character, { command }: Offer): void {
  showCommand(lab, command, name);
}

function Choices({ character, offers }: { character: Character; offers: readonly Offer[] }): ComponentChildren {
  const lab = useLab();
  const [first] = offers;
  const oneReason = first?.refusal?.code === "character-busy" && offers.every(({ refusal }) => refusal);
  if (oneReason) return <p class="soft">{first.refusal?.detail}</p>;
  return offers.map((offer) => (
    <button
      key={offer.command.type}
      type="button"
      class={offer.refusal && "refused"}
      onClick={() => choose(lab, character, offer)}
    >
      <b>{offer.title}</b>
      <small>{offer.refusal?.detail ?? lab.pages.blurbs[offer.command.type]}</small>
    </button>
  ));
}

function KindsOfWork({ character }: { character: Character }): ComponentChildren {
  const { book, view, actor } = useLab();
  const offers = workOffers(book, view, actor, character);
  if (offers.length === 0) return null;
  return (
    <section class="menu" aria-label={character.name}>
      <h3>{character.name}</h3>
      <Choices character={character} offers={offers} />
    </section>
  );
}

function Workers(): ComponentChildren {
  return (
    <LongList items={ownCharacters(useLab())} keyOf={idOf} batch={3}>
      {(character) => <KindsOfWork character={character} />}
    </LongList>
  );
}

/** With one character who has one kind of work, there is nothing to choose before its form. */
export function startWork(lab: Lab): void {
  const own = ownCharacters(lab);
  const first = own.find((character) => hasWork(lab, character));
  const alone = first && first === own.findLast((character) => hasWork(lab, character));
  const [only, ...others] = alone ? workOffers(lab.book, lab.view, lab.actor, first) : [];
  if (first && only && others.length === 0) choose(lab, first, only);
  else showInLab(lab, "Start work", <Workers />);
}
