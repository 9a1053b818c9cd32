import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Offer } from "../../../core/engine/offers.ts";
import { commandKind } from "../../../core/engine/registry.ts";
import { presentCharacters } from "../../../core/features/characters/present.ts";
import { listingFor } from "../../../core/features/stores/lots.ts";
import { type Stack, stackWith, unitsIn } from "../../../core/features/stores/stacks.ts";
import { editLot, giveLot } from "../../../core/features/stores/stores.ts";
import { describeEffect, useLot, userOf } from "../../../core/features/stores/using.ts";
import { find } from "../../../core/state/register.ts";
import { unitsOf } from "../../../core/text/goods.ts";
import { formatWait } from "../../../core/text/time.ts";
import { capitalised, formatNumber } from "../../../core/text/words.ts";
import { Thing } from "../../art/thing.tsx";
import { descriptionOf } from "../../client/description.ts";
import { type Lab, useLab } from "../../client/lab.ts";
import { pathTo } from "../../client/links.ts";
import { lookOfLot } from "../../client/looks.ts";
import { AskButton, Offers, obstacleTo, oneOfEachWork } from "../../forms/buttons.tsx";
import { showInLab } from "../../forms/dialogs.tsx";
import { closeDialog } from "../../ui/dialog.tsx";
import { Explained } from "../../ui/explained.tsx";
import { Facts } from "../../ui/facts.tsx";
import { idOf, LongList } from "../../ui/long-list.tsx";
import { Empty } from "../../ui/section.tsx";
import { originsIn } from "./origins.ts";

/** A stack that was picked, as it is now: some of its lots may have been used up, given away or identified since. */
export function stackNow({ book, open }: Lab, picked: readonly Stack[number][]): Stack | undefined {
  const [lot] = picked.flatMap(({ id, character }) => {
    const held = find(open.lots, id);
    return held?.character === character ? held : [];
  });
  return lot && stackWith(book, open, lot);
}

function Actions({ stack }: { stack: Stack }): ComponentChildren {
  const lab = useLab();
  const [oldest] = stack;
  const several = stack.length > 1;
  const offers = lab.offersOn(oldest.id).filter(({ place }) => place === undefined);
  const takes = ({ command }: Offer): boolean => "alike" in commandKind(lab.book, command.type).fields(lab.book);
  // A correction is to one lot, so it is found with that lot.
  const corrects = ({ command }: Offer): boolean =>
    editLot.is(command) || !!commandKind(lab.book, command.type).refereeOnly;
  const others = oneOfEachWork(offers.filter((offer) => !takes(offer) && !(several && corrects(offer))));
  const about = `${lab.formatter.name(oldest.character)} has ${unitsOf(unitsIn(stack), oldest.name)}.`;
  const reasons = new Set(others.flatMap((offer) => obstacleTo(lab.book, offer) ?? []));
  const user = userOf(lab.open, oldest, lab.actor.seat);
  const taker = user !== oldest.character && user;
  if (offers.length === 0) return null;
  return (
    <>
      {several && <small>They are taken in the order that they came.</small>}
      <div class="buttons takings">
        {offers.filter(takes).map(({ command }) => {
          const [using, giving] = [useLot.is(command), giveLot.is(command)];
          const toSelf = taker && { ...(using && { on: taker }), ...(giving && { to: taker }) };
          return (
            <AskButton
              key={command.type}
              command={{ ...command, units: 1, ...(several && { alike: true }), ...toSelf }}
              about={about}
              look={using ? "primary" : undefined}
              title={giving && taker ? "Take" : undefined}
            />
          );
        })}
      </div>
      {presentCharacters(lab.open).length === 1 && <small>There is nobody else here to give it to.</small>}
      {others.length > 0 && (
        <div class="buttons">
          {others.map((offer, index) => (
            <AskButton
              key={index}
              command={offer.command}
              about={unitsOf(oldest.units, oldest.name)}
              look={obstacleTo(lab.book, offer) ? "refused" : "quiet"}
            >
              {offer.title}
            </AskButton>
          ))}
        </div>
      )}
      {[...reasons].map((reason) => (
        <small key={reason}>{reason}</small>
      ))}
    </>
  );
}

/** Goods of one name may stand apart only because some were made here. */
function Provenance({ lot, isOldest }: { lot: Stack[number]; isOldest?: boolean }): ComponentChildren {
  const lab = useLab();
  const origin = originsIn(lab).get(lot.id);
  if (!origin) return null;
  const how = origin.maker ? `made by ${lab.formatter.name(origin.maker)}` : "found or bought";
  return (
    <small>
      {isOldest ? "The oldest" : "It"} was {how} on {lab.formatter.date(origin.gameTime)}.
    </small>
  );
}

/** The lots of a stack may differ in secret, so each can be reached alone. */
function Batches({ stack }: { stack: Stack }): ComponentChildren {
  const { pages, view } = useLab();
  const [unfolded, setUnfolded] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setUnfolded(currentTarget.open)}>
      <summary>Its {formatNumber(stack.length)} batches, one by one</summary>
      {unfolded && (
        <ul class="rows">
          <LongList items={stack} keyOf={idOf} as="li">
            {(lot, place) => (
              <div class="stack">
                <p class="spread">
                  <b>{place === 0 ? "The oldest" : place === stack.length - 1 ? "The newest" : `Batch ${place + 1}`}</b>
                  <small>{formatNumber(lot.units)} left</small>
                </p>
                <Provenance lot={lot} />
                {pages.LotDetails && <pages.LotDetails {...view} lot={lot} />}
                <Offers on={lot.id} about={unitsOf(lot.units, lot.name)} />
              </div>
            )}
          </LongList>
        </ul>
      )}
    </details>
  );
}

function Freshness({ lot: { spoilsAt, spoiled } }: { lot: Stack[number] }): ComponentChildren {
  const { gameTime, formatter } = useLab();
  if (spoilsAt === undefined) return null;
  if (spoiled)
    return (
      <p class="notice bad">
        It spoiled on {formatter.date(spoilsAt)}. It does nothing, and is no good as an ingredient.
      </p>
    );
  return (
    <p class="spread">
      <b>Fresh for {formatWait(spoilsAt - gameTime)}</b> <small>until {formatter.date(spoilsAt)}</small>
    </p>
  );
}

/** All but its name, which the dialog or the card around it gives. */
export function StackSheet({ stack }: { stack: Stack }): ComponentChildren {
  const lab = useLab();
  const { id, book, pages, view, open, formatter } = lab;
  const [lot] = stack;
  const listing = listingFor(book, open, lot);
  const units = unitsIn(stack);
  const description = descriptionOf(lab, { ...lot, units });
  return (
    <>
      <div class="portrait">
        <Thing look={lookOfLot(pages, open, lot)} />
      </div>
      <small class="holder">
        {formatter.name(lot.character)} has {formatNumber(units)}
        <br />
        {lot.priceCp > 0 && `Worth ${formatter.money(lot.priceCp)}${units > 1 ? " each" : ""}`}
      </small>
      <div class="stack">
        {lot.note && <p class="note">{lot.note}</p>}
        {description && (
          <p>
            <Explained>{description}</Explained>
          </p>
        )}
        {listing && !lot.spoiled && <Facts facts={describeEffect(listing)} />}
        {listing?.tags[0] && <small>Counts as: {listing.tags.join(", ")}</small>}
        <Provenance lot={lot} isOldest={stack.length > 1} />
        <Freshness lot={lot} />
        {stack.length === 1 && pages.LotDetails && <pages.LotDetails {...view} lot={lot} />}
        <Actions stack={stack} />
        <a
          class="button quiet"
          href={`${pathTo(id, "stores")}?show=labels&lot=${encodeURIComponent(lot.id)}`}
          onClick={closeDialog}
        >
          Print a label
        </a>
        {stack.length > 1 && <Batches stack={stack} />}
      </div>
    </>
  );
}

function Picked({ picked }: { picked: Stack }): ComponentChildren {
  const stack = stackNow(useLab(), picked);
  return stack ? <StackSheet stack={stack} /> : <Empty>There is none of this left.</Empty>;
}

export function showStack(lab: Lab, stack: Stack): void {
  showInLab(lab, capitalised(stack[0].name), <Picked picked={stack} />);
}
