import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useLab } from "../../client/lab.ts";
import { linkTo } from "../../client/links.ts";
import { selectKey, updateSavedKey } from "../../client/saved-keys.ts";
import { LinkCard } from "../../ui/link-card.tsx";
import { Fault, useLoaded } from "../../ui/on-demand.tsx";
import { Section } from "../../ui/section.tsx";
import { Reissue } from "../seat/reissue.tsx";
import { OwnLink } from "../seat/seat-menu.tsx";

export function SaveYourLink(): ComponentChildren {
  const { id, savedKey } = useLab();
  if (!savedKey.unsaved) return null;
  return (
    <section class="card wanted" aria-label="Save your link">
      <h2>First, save your own link</h2>
      <p>There are no accounts, so this link is your only key. Put it in your notes, and show it to no player.</p>
      <LinkCard label="Your referee's link" link={linkTo(id, savedKey.key)}>
        <button type="button" class="primary" onClick={() => updateSavedKey(savedKey.key, { unsaved: false })}>
          I have saved it
        </button>
      </LinkCard>
    </section>
  );
}

const SHARED = [
  { link: "invite", label: "Invitation", help: "Paste it to the group. Each player takes a seat with it." },
  { link: "spectator", label: "Spectator's link", help: "Sees all that the players see, and can do nothing." },
] as const;

export function Links(): ComponentChildren {
  const lab = useLab();
  const [turn, setTurn] = useState(0);
  const { value, fault } = useLoaded(
    () => lab.requestJson<{ keys: { invite: string; spectator: string } }>("/links"),
    [turn],
  );
  return (
    <Section title="Links" card>
      <Fault>{fault}</Fault>
      {value &&
        SHARED.map(({ link, label, help }) => (
          <LinkCard key={link} label={label} link={linkTo(lab.id, value.keys[link])} help={help}>
            <Reissue link={link} onDone={() => setTurn(turn + 1)} />
          </LinkCard>
        ))}
      {value && (
        <button
          type="button"
          onClick={() =>
            selectKey({
              lab: lab.id,
              key: value.keys.spectator,
              role: "spectator",
              seat: null,
              name: lab.open.name,
              rulebook: lab.book.id,
            })
          }
        >
          View as the table
        </button>
      )}
      <OwnLink />
    </Section>
  );
}
