import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { facesMistake } from "../../../core/dice/typed-faces.ts";
import { isRoll } from "../../../core/engine/roll-events.ts";
import { enterRoll } from "../../../core/engine/rolls.ts";
import { actsFor } from "../../../core/features/characters/characters.ts";
import { LIMITS } from "../../../core/forms/limits.ts";
import { find } from "../../../core/state/register.ts";
import type { RollRequest } from "../../../core/state/state.ts";
import { capitalised } from "../../../core/text/words.ts";
import { RequestError } from "../../client/http.ts";
import { useLab } from "../../client/lab.ts";
import { SendButton } from "../../forms/buttons.tsx";
import { readFaces } from "../../forms/faces.ts";
import { RollLine } from "../../ui/dice.tsx";
import { Form } from "../../ui/form.tsx";
import { Secret } from "../../ui/secret.tsx";
import { TextField } from "../../ui/text-field.tsx";

/** Commits to look through for the rolls that a step has had. */
const RECENT = 200;

// It may land out of sight of the button that called for it.
function bringIntoView(card: HTMLElement | null): void {
  card?.scrollIntoView({ block: "nearest" });
}

function RollWanted({
  request: { request, step, purpose, notation, keep, scene },
}: {
  request: RollRequest;
}): ComponentChildren {
  const lab = useLab();
  const [typed, setTyped] = useState("");
  const [reason, setReason] = useState("");
  const wait = find(lab.open.waits, step);
  const whose = wait?.character ? lab.formatter.name(wait.character) : "The referee";
  const title = find(lab.open.activities, wait?.activity)?.title;
  if (!actsFor(lab.open, lab.actor, wait?.character ?? null)) {
    return (
      <p class="notice">
        {whose} is to roll {notation}: {purpose}.
      </p>
    );
  }
  const soFar = lab.played
    .slice(-RECENT)
    .flatMap(({ events }) => events.filter(isRoll))
    .filter((roll) => roll.step === step && roll.audience === "table");
  async function enter(): Promise<void> {
    const faces = readFaces(typed);
    const mistake = facesMistake(notation, faces);
    if (mistake) throw new RequestError(400, "malformed", `${capitalised(mistake)}.`);
    await lab.send(enterRoll.build({ request, faces, reason: reason.trim() || undefined }));
  }
  return (
    <section class="card wanted" aria-label="A roll is wanted" ref={bringIntoView}>
      <p class="kicker">{[whose, title, scene].filter(Boolean).join(" · ")}</p>
      {soFar.map((roll, index) => (
        <RollLine key={index} roll={roll} />
      ))}
      <h2>
        Roll {notation}: {purpose}
      </h2>
      {keep && <p class="soft">The {keep} counts. Type them all.</p>}
      {!notation.startsWith("1d") && <p class="soft">Put a space or a dot between the dice.</p>}
      <Form action="Enter the roll" onSubmit={enter}>
        <TextField label="What each die shows" inputMode="decimal" value={typed} onChange={setTyped} />
        {lab.isReferee && (
          <TextField
            label="If you chose this result, why"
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
          Let it roll all the rest
        </SendButton>
      )}
    </section>
  );
}

/** On every screen, for the clock may be waiting on them. */
export function RollsWanted(): ComponentChildren {
  const { open, secret } = useLab().view;
  const asked = Object.values(open.requests).map(({ step }) => step);
  return (
    <>
      {Object.values(open.requests).map((request) => (
        <RollWanted key={request.request} request={request} />
      ))}
      {Object.values(secret?.requests ?? {}).map((request) => (
        <Secret key={request.step} label="A secret roll is wanted">
          <RollWanted key={request.request} request={request} />
        </Secret>
      ))}
      {!secret && Object.keys(open.waits).some((step) => !asked.includes(step)) && (
        <p class="notice">The referee is rolling.</p>
      )}
    </>
  );
}
