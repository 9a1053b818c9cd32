import type { ComponentChildren } from "preact";
import { WHEREABOUTS } from "../../../core/features/bench/bench.ts";
import type { Character } from "../../../core/features/characters/state.ts";
import { endCondition } from "../../../core/features/conditions/conditions.ts";
import { describeNotable } from "../../../core/forms/describe-values.ts";
import { useLab } from "../../client/lab.ts";
import { Offers, SendButton } from "../../forms/buttons.tsx";
import { Facts } from "../../ui/facts.tsx";

export function Sheet({ character }: { character: Character }): ComponentChildren {
  const lab = useLab();
  const { book, pages, view, formatter, isReferee } = lab;
  const { id, name, seat, sheet, purseCp, conditions, willHelp } = character;
  const whereabouts = lab.offersOn(id).find(({ place }) => place === WHEREABOUTS);
  return (
    <div class="card stack">
      <div class="spread">
        <div>
          <p class="kicker">
            {character.shared ? "Everyone's" : formatter.name(seat)}
            {willHelp && " · will help others"}
          </p>
          <h3>{name}</h3>
        </div>
        <p class={purseCp < 0 ? "purse debt" : "purse"}>
          <small>{purseCp < 0 ? "In debt" : "Purse"}</small>
          {formatter.money(Math.abs(purseCp))}
        </p>
      </div>
      <Facts facts={describeNotable(book.sheet.entries, sheet, formatter)} />
      {conditions.map(({ name, until }) => (
        <div key={name} class="notice spread">
          <span>
            {name}
            {until !== null && `, until ${formatter.moment(until)}`}
          </span>
          {isReferee && (
            <SendButton look="quiet" command={endCondition.build({ character: id, name })}>
              End
            </SendButton>
          )}
        </div>
      ))}
      {pages.CharacterDetails && !character.companion && <pages.CharacterDetails {...view} character={character} />}
      <Offers on={id} about={name} />
      {whereabouts?.command.away === true && (
        <div class="spread">
          <small>While they are away, their work and their plan wait.</small>
          <SendButton command={whereabouts.command} />
        </div>
      )}
    </div>
  );
}
