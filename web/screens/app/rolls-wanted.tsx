import type { ComponentChildren, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { describe } from "../../../core/engine/formatter.ts";
import type { Roll } from "../../../core/engine/roll-events.ts";
import { describeRequest, isRoll, meets, rolled, rollRequested, stepEnded } from "../../../core/engine/roll-events.ts";
import { enterRoll } from "../../../core/engine/rolls.ts";
import { actsFor } from "../../../core/features/characters/present.ts";
import { editEntry } from "../../../core/features/plans/plans.ts";
import { lotActed } from "../../../core/features/stores/using.ts";
import { LIMITS } from "../../../core/forms/limits.ts";
import { find } from "../../../core/state/register.ts";
import type { RollRequest } from "../../../core/state/state.ts";
import { inMidSentence } from "../../../core/text/goods.ts";
import { formatNumber } from "../../../core/text/words.ts";
import type { CommandAnswer } from "../../client/http.ts";
import { useLab } from "../../client/lab.ts";
import { SendButton } from "../../forms/buttons.tsx";
import { Tick } from "../../forms/controls.tsx";
import { facesTypedFor } from "../../forms/faces.ts";
import { Action } from "../../ui/action.tsx";
import { RollLine } from "../../ui/dice.tsx";
import { Form } from "../../ui/form.tsx";
import { Secret } from "../../ui/secret.tsx";
import { TextField } from "../../ui/text-field.tsx";
import { toast } from "../../ui/toast.tsx";

/** Commits to look through for the rolls that a step has had. */
const RECENT = 200;

const THE_REST = "Let it roll the rest of this result";

interface Props {
  asked: RollRequest;
  /** Set by typing in a roll, so that the next one can be typed straight away. */
  typing: RefObject<boolean>;
}

function useArrival(typing: Props["typing"]): RefObject<HTMLElement | null> {
  const card = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (!card.current) return;
    // It may land out of sight of the button that called for it.
    card.current.scrollIntoView({ block: "nearest" });
    if (typing.current && document.activeElement === document.body) card.current.querySelector("input")?.focus();
    typing.current = false;
  }, []);
  return card;
}

function receiptFor({ total, needs }: Roll): string {
  const verdict = needs ? `, which ${meets(total, needs) ? "passes" : "fails"}` : "";
  return `That roll has counted. Its total was ${formatNumber(total)}${verdict}.`;
}

/** A long plan would otherwise stop the clock for each piece of its work, and a long result for each of its dice. */
function LeaveTheRest({
  character,
  request,
  midway,
}: {
  character?: string;
  request: string;
  midway: boolean;
}): ComponentChildren {
  const lab = useLab();
  const byHand = find(lab.open.plans, character)?.entries.filter(({ serverDice }) => !serverDice) ?? [];
  // The work in hand began with real dice, and asks for each of its rolls in turn.
  async function leaveResult(): Promise<void> {
    for (let next: string | undefined = request; next; ) {
      const { commits }: CommandAnswer = await lab.send(enterRoll.build({ request: next }));
      next = commits[0]?.events.find(rollRequested.table.is)?.request;
    }
  }
  async function leavePlan(): Promise<void> {
    for (const { id: entry } of byHand) await lab.send(editEntry.build({ entry, serverDice: true }));
    await leaveResult();
  }
  return (
    <>
      {midway && !lab.isReferee && (
        <Action look="quiet" onPress={leaveResult}>
          {THE_REST}
        </Action>
      )}
      {byHand.length > 0 && (
        <Action look="quiet" onPress={leavePlan}>
          Let it roll for the whole plan
        </Action>
      )}
    </>
  );
}

function RollWanted({ asked, typing }: Props): ComponentChildren {
  const { request, step, notation, fullNotation, keep, scene } = asked;
  const lab = useLab();
  const card = useArrival(typing);
  const [typed, setTyped] = useState("");
  const [reason, setReason] = useState("");
  const wait = find(lab.open.waits, step);
  const [chosen, setChosen] = useState(!!lab.view.secret && !!find(lab.view.secret.inHand, wait?.activity));
  const holder = find(lab.open.characters, wait?.character);
  const whose = holder?.shared ? `Whoever takes from ${inMidSentence(holder.name)}` : (holder?.name ?? "The referee");
  const title = find(lab.open.activities, wait?.activity)?.title;
  if (!actsFor(lab.open, lab.actor, wait?.character ?? null)) {
    return (
      <p class="notice">
        {whose} is to roll {describeRequest(asked, lab.book)}.
      </p>
    );
  }
  const isSecret = !find(lab.open.requests, request);
  const soFar = lab.played
    .slice(-RECENT)
    .flatMap(({ events }) => events.filter(isRoll))
    .filter((roll) => roll.step === step && (roll.audience === "table" || isSecret));
  async function enter(): Promise<void> {
    const faces = facesTypedFor(fullNotation ?? notation, typed);
    typing.current = true;
    const { commits } = await lab.send(
      enterRoll.build({ request, faces, chosen, reason: (chosen && reason.trim()) || undefined }),
    );
    // A plan may ask for the same dice again at once, and it would look as though these had been lost.
    const events = commits[0]?.events ?? [];
    const [acted, roll] = [events.find(lotActed.is), events.find(rolled.table.is)];
    if (acted) toast(describe(acted, lab.formatter) ?? "");
    else if (roll && events.some(stepEnded.is)) toast(receiptFor(roll));
  }
  return (
    <section class="card wanted" aria-label="A roll is wanted" ref={card}>
      <p class="kicker">{[whose, title, scene].filter(Boolean).join(" · ")}</p>
      {soFar.map((roll, index) => (
        <RollLine key={index} roll={roll}>
          {roll.needs && <b>{meets(roll.total, roll.needs) ? "It passes." : "It fails."}</b>}
        </RollLine>
      ))}
      <h2>Roll {describeRequest(asked, lab.book)}</h2>
      {soFar.at(-1)?.purpose === asked.purpose && (
        <p class="soft">The roll above has counted, and the rules call for another like it.</p>
      )}
      {fullNotation && <p class="soft">Type only what the dice show. The total is worked out for you.</p>}
      {/[!r]/.test(fullNotation ?? "") && <p class="soft">Type any further rolls after the first ones.</p>}
      {keep && <p class="soft">Type every die, though only one counts.</p>}
      {!notation.startsWith("1d") && <p class="soft">Put a space or a dot between the dice.</p>}
      <Form action="Enter the roll" onSubmit={enter}>
        <TextField label="What each die shows" inputMode="decimal" value={typed} onChange={setTyped} />
        {lab.isReferee && (
          <Tick checked={chosen} onChange={setChosen}>
            I chose this result, and the log should say so
          </Tick>
        )}
        {chosen && (
          <TextField
            label="Why you chose it"
            placeholder="You can leave this empty"
            maxLength={LIMITS.nameLength}
            value={reason}
            onChange={setReason}
          />
        )}
      </Form>
      <SendButton look="quiet" command={enterRoll.build({ request })}>
        Let the server roll this one
      </SendButton>
      {lab.isReferee && (
        <SendButton look="quiet" command={enterRoll.build({ request, rest: true })}>
          {THE_REST}
        </SendButton>
      )}
      {!isSecret && !wait?.holdsSlot && (
        <LeaveTheRest character={holder?.id} request={request} midway={soFar.length > 0} />
      )}
    </section>
  );
}

/** Its card is under a cover, so it is the cover that must come into view. */
function SecretRollWanted(props: Props): ComponentChildren {
  const cover = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    cover.current?.scrollIntoView({ block: "nearest" });
  }, []);
  return (
    <div ref={cover}>
      <Secret label="A secret roll is wanted">
        <RollWanted key={props.asked.request} {...props} />
      </Secret>
    </div>
  );
}

/** On every screen, for the clock may be waiting on them. */
export function RollsWanted(): ComponentChildren {
  const { open, secret } = useLab().view;
  const typing = useRef(false);
  const asked = Object.values(open.requests).map(({ step }) => step);
  return (
    <>
      {Object.values(open.requests).map((request) => (
        <RollWanted key={request.request} asked={request} typing={typing} />
      ))}
      {Object.values(secret?.requests ?? {}).map((request) => (
        <SecretRollWanted key={request.step} asked={request} typing={typing} />
      ))}
      {!secret && Object.keys(open.waits).some((step) => !asked.includes(step)) && (
        <p class="notice">The referee is rolling.</p>
      )}
    </>
  );
}
