import type { ComponentChildren } from "preact";
import { ownerOf } from "../../../core/engine/check.ts";
import type { Offer } from "../../../core/engine/offers.ts";
import { commandKind } from "../../../core/engine/registry.ts";
import type { Command } from "../../../core/state/state.ts";
import { type Lab, useLab } from "../../client/lab.ts";
import { showCommand, showInLab } from "../../forms/command-form.tsx";

/** For each character, one offer of each kind, and one that isn't refused if there is any: its form has the rest. */
function kindsOfWork({ book, offers, open }: Lab): Map<string, Offer[]> {
  const kinds = new Map<string, Offer[]>();
  for (const offer of offers.filter(({ startsWork }) => startsWork)) {
    const character = ownerOf(book, open, offer.command) ?? "";
    const held = kinds.get(character) ?? [];
    const same = held.findIndex(({ command }) => command.type === offer.command.type);
    if (same < 0) held.push(offer);
    else if (held[same]?.refusal && !offer.refusal) held[same] = offer;
    kinds.set(character, held);
  }
  return kinds;
}

/** One offer stands for all of its kind. Where they differ on a choice that can be left blank, nobody has chosen yet. */
function undecided({ book, offers, open }: Lab, character: string, command: Command): Command {
  const alike = offers.filter(
    (offer) => offer.command.type === command.type && (ownerOf(book, open, offer.command) ?? "") === character,
  );
  const draft = { ...command };
  for (const [key, { prompt }] of Object.entries(commandKind(book, command.type).fields(book))) {
    const mayBeBlank = prompt?.input === "choice" && prompt.blank !== undefined;
    if (mayBeBlank && alike.some((offer) => offer.command[key] !== command[key])) delete draft[key];
  }
  return draft;
}

function choose(lab: Lab, character: string, { command }: Offer): void {
  showCommand(lab, undecided(lab, character, command), lab.formatter.name(character));
}

function Choices({ character, offers }: { character: string; offers: readonly Offer[] }): ComponentChildren {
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

function KindsOfWork(): ComponentChildren {
  const lab = useLab();
  return [...kindsOfWork(lab)].map(([character, offers]) => (
    <section key={character} class="menu" aria-label={lab.formatter.name(character)}>
      <h3>{lab.formatter.name(character)}</h3>
      <Choices character={character} offers={offers} />
    </section>
  ));
}

export function startWork(lab: Lab): void {
  const [only, ...others] = [...kindsOfWork(lab)].flatMap(([character, offers]) =>
    offers.map((offer) => ({ character, offer })),
  );
  if (only && others.length === 0) choose(lab, only.character, only.offer);
  else showInLab(lab, "Start work", <KindsOfWork />);
}
