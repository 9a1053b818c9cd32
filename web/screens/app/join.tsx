import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { LIMITS } from "../../../core/forms/limits.ts";
import { RequestError } from "../../client/http.ts";
import type { Me } from "../../client/lab.ts";
import { useListing } from "../../client/listings.ts";
import { describeKey, liveKeysFor, type SavedKey, savedKeysFor, selectKey } from "../../client/saved-keys.ts";
import { checkKeys, recoverSeat, takeSeat } from "../../client/seat-keys.ts";
import { Form } from "../../ui/form.tsx";
import { useLoaded } from "../../ui/on-demand.tsx";
import { PlainPage, Waiting } from "../../ui/plain-page.tsx";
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
  const [another, setAnother] = useState(false);
  const { value: held } = useLoaded(async () => {
    await Promise.allSettled([recoverSeat(lab), checkKeys(savedKeysFor(lab))]);
    return liveKeysFor(lab).filter(({ role }) => role !== "spectator");
  }, []);
  function sit(savedKey: SavedKey): void {
    selectKey(savedKey);
    onSeated();
  }
  async function join(): Promise<void> {
    if (name.trim() === "")
      throw new RequestError(400, "malformed", "Give your name, so that the table knows who you are.");
    await takeSeat(lab, invitation, about, name);
    onSeated();
  }
  if (!held) return <Waiting />;
  return (
    <PlainPage>
      <div class="card stack">
        <p class="kicker">You are invited to</p>
        <h1>{about.name}</h1>
        <p class="soft">{listing?.blurb}</p>
        {held.length > 0 && <p>You have a seat here already.</p>}
        {held.map((savedKey) => (
          <button key={savedKey.key} type="button" class="primary" onClick={() => sit(savedKey)}>
            Go on as {describeKey(savedKey)}
          </button>
        ))}
        {held.length > 0 && !another ? (
          <button type="button" class="quiet" onClick={() => setAnother(true)}>
            Someone else is joining on this device
          </button>
        ) : (
          <Form action={held.length > 0 ? "Take another seat" : "Take a seat"} onSubmit={join}>
            <TextField label="Your name" value={name} maxLength={LIMITS.nameLength} onChange={setName} />
            <small>Your own, as a player. Your character comes next.</small>
          </Form>
        )}
        {held.length === 0 && (
          <p class="soft">
            Have you played here before? A new seat won't have your characters. Open your own link instead, or ask the
            referee for a new link to your seat.
          </p>
        )}
      </div>
    </PlainPage>
  );
}
