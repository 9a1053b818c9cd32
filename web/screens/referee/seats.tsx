import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { presentCharacters } from "../../../core/features/characters/characters.ts";
import { renameSeat, seatRekeyed, seatRenamed, seatTaken } from "../../../core/features/seats/seats.ts";
import { LIMITS } from "../../../core/forms/limits.ts";
import type { Seat } from "../../../core/state/state.ts";
import { listed } from "../../../core/text/words.ts";
import { request } from "../../client/http.ts";
import { useLab } from "../../client/lab.ts";
import { linkTo } from "../../client/links.ts";
import { forgetKey, selectKey } from "../../client/saved-keys.ts";
import { AskButton } from "../../forms/buttons.tsx";
import { showInLab } from "../../forms/command-form.tsx";
import { Confirm } from "../../ui/confirm.tsx";
import { showDialog } from "../../ui/dialog.tsx";
import { Form } from "../../ui/form.tsx";
import { LinkCard } from "../../ui/link-card.tsx";
import { Fault, useLoaded } from "../../ui/on-demand.tsx";
import { Section } from "../../ui/section.tsx";
import { TextField } from "../../ui/text-field.tsx";

function showNewLink(lab: string, name: string, key: string): void {
  showDialog(
    `A link for ${name}`,
    <LinkCard label="Their link" link={linkTo(lab, key)} help="Send it to them alone. It is shown only now." />,
  );
}

function AddReferee(): ComponentChildren {
  const lab = useLab();
  const [name, setName] = useState("");
  return (
    <Form
      action="Make their link"
      onSubmit={async () =>
        showNewLink(lab.id, name, (await lab.requestJson<{ key: string }>("/referees", { json: { name } })).key)
      }
    >
      <p>They will see every secret, and can do all that you can.</p>
      <TextField label="Their name" maxLength={LIMITS.nameLength} value={name} onChange={setName} />
    </Form>
  );
}

function SeatRow({ seat: { id, name, role, hasKey } }: { seat: Seat & { hasKey: boolean } }): ComponentChildren {
  const lab = useLab();
  const { savedKey } = lab;
  const path = `/seats/${id}/key`;
  const own = id === savedKey.seat;
  const played = presentCharacters(lab.open).filter(({ seat }) => seat === id);
  async function reissue(): Promise<void> {
    const { key } = await lab.requestJson<{ key: string }>(path, { method: "POST" });
    if (!own) return showNewLink(lab.id, name, key);
    selectKey({ ...savedKey, key, push: undefined, unsaved: true });
    forgetKey(savedKey.key);
  }
  return (
    <li aria-label={name}>
      <b>{name}</b>{" "}
      <small>
        {[own ? "you" : role, listed(played.map((character) => character.name)), !hasKey && "has no link"]
          .filter(Boolean)
          .join(" · ")}
      </small>
      <div class="buttons offers">
        <AskButton look="quiet" command={renameSeat.draft({ seat: id, name })} />
        <Confirm
          label="New link"
          warning={
            hasKey ? "The old link stops working at once, on every device." : "They get their seat and characters back."
          }
          onConfirm={reissue}
        />
        {hasKey && !own && (
          <Confirm
            label="Revoke"
            warning="They are shut out at once. Their characters stay. If they still have the invitation, replace that too."
            onConfirm={() => request(`/labs/${lab.id}${path}`, { method: "DELETE", key: savedKey.key })}
          />
        )}
      </div>
    </li>
  );
}

export function Seats(): ComponentChildren {
  const lab = useLab();
  const latestChange = lab.stream.commits.value.findLast(({ events }) =>
    events.some((event) => [seatTaken, seatRenamed, seatRekeyed].some((kind) => kind.is(event))),
  );
  const { value, fault } = useLoaded(
    () => lab.requestJson<{ seats: (Seat & { hasKey: boolean })[] }>("/seats"),
    [latestChange?.id],
  );
  const add = (
    <button type="button" onClick={() => showInLab(lab, "Add a referee", <AddReferee />)}>
      Add a referee
    </button>
  );
  return (
    <Section title="Seats" tools={add} card>
      <Fault>{fault}</Fault>
      <ul class="rows">
        {value?.seats.map((seat) => (
          <SeatRow key={seat.id} seat={seat} />
        ))}
      </ul>
    </Section>
  );
}
