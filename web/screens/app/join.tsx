import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { LIMITS } from "../../../core/forms/limits.ts";
import { RequestError, requestJson } from "../../client/http.ts";
import type { Me } from "../../client/lab.ts";
import { useListing } from "../../client/listings.ts";
import { describeKey, type SavedKey, savedKeysFor, selectKey } from "../../client/saved-keys.ts";
import { Form } from "../../ui/form.tsx";
import { PlainPage } from "../../ui/plain-page.tsx";
import { TextField } from "../../ui/text-field.tsx";

interface Props {
  lab: string;
  invitation: string;
  about: Me["lab"];
  onSeated(): void;
}

export function Join({ lab, invitation, about, onSeated }: Props): ComponentChildren {
  const listing = useListing(about.rulebook);
  const [name, setName] = useState("");
  const [held] = useState(() => savedKeysFor(lab).filter(({ role }) => role !== "spectator"));
  function sit(savedKey: SavedKey): void {
    selectKey(savedKey);
    onSeated();
  }
  async function join(): Promise<void> {
    if (name.trim() === "")
      throw new RequestError(400, "malformed", "Give your name, so that the table knows who you are.");
    const seated = await requestJson<{ seat: string; key: string }>(`/labs/${lab}/seats`, {
      key: invitation,
      json: { name },
    });
    sit({ lab, role: "player", unsaved: true, ...seated, ...about });
  }
  return (
    <PlainPage>
      <div class="card stack">
        <p class="kicker">You are invited to</p>
        <h1>{about.name}</h1>
        <p class="soft">{listing?.blurb}</p>
        {held.map((savedKey) => (
          <button key={savedKey.key} type="button" class="primary" onClick={() => sit(savedKey)}>
            Go on as {describeKey(savedKey)}
          </button>
        ))}
        <Form action={held.length > 0 ? "Take another seat" : "Take a seat"} onSubmit={join}>
          <TextField label="Your name" value={name} maxLength={LIMITS.nameLength} onChange={setName} />
          <small>Your own, as a player. Your character comes next.</small>
        </Form>
      </div>
    </PlainPage>
  );
}
