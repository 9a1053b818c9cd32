import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { LIMITS } from "../../core/forms/limits.ts";
import { ask, Refused } from "../lab/client.ts";
import { describePass, type Pass, passesTo, present } from "../lab/keyring.ts";
import type { Me } from "../lab/lab.ts";
import { listingOf } from "../rulebooks/index.ts";
import { Form } from "../ui/form.tsx";
import { TextField } from "../ui/text-field.tsx";
import { Porch } from "./porch.tsx";

interface Props {
  lab: string;
  invitation: string;
  about: Me["lab"];
  onSeated(): void;
}

export function Join({ lab, invitation, about, onSeated }: Props): ComponentChildren {
  const [name, setName] = useState("");
  const [held] = useState(() => passesTo(lab).filter(({ role }) => role !== "spectator"));
  function sit(pass: Pass): void {
    present(pass);
    onSeated();
  }
  async function join(): Promise<void> {
    if (name.trim() === "") throw new Refused(400, "malformed", "Give your name, so that the table knows who you are.");
    const seated = await ask<{ seat: string; key: string }>(`/labs/${lab}/seats`, { key: invitation, json: { name } });
    sit({ lab, role: "player", unsaved: true, ...seated, ...about });
  }
  return (
    <Porch>
      <div class="card stack">
        <p class="kicker">You are invited to</p>
        <h1>{about.name}</h1>
        <p class="soft">{listingOf(about.rulebook)?.blurb}</p>
        {held.map((pass) => (
          <button key={pass.key} type="button" class="primary" onClick={() => sit(pass)}>
            Go on as {describePass(pass)}
          </button>
        ))}
        <Form action={held.length > 0 ? "Take another seat" : "Take a seat"} onSubmit={join}>
          <TextField label="Your name" value={name} maxLength={LIMITS.nameLength} onChange={setName} />
          <small>Your own, as a player. Your character comes next.</small>
        </Form>
      </div>
    </Porch>
  );
}
