import type { ComponentChildren } from "preact";
import { annotate } from "../../lab/keyring.ts";
import { useLab } from "../../lab/lab.ts";
import { linkTo } from "../../lab/links.ts";
import { LinkCard } from "../../ui/link-card.tsx";
import { Fault, useLoaded } from "../../ui/on-demand.tsx";
import { Section } from "../../ui/section.tsx";
import { OwnLink } from "../seat-menu.tsx";

export function SaveYourLink(): ComponentChildren {
  const { id, pass } = useLab();
  if (!pass.unsaved) return null;
  return (
    <section class="card wanted" aria-label="Save your link">
      <h2>First, save your own link</h2>
      <p>There are no accounts, so this link is your only key. Put it in your notes, and show it to no player.</p>
      <LinkCard label="Your referee's link" link={linkTo(id, pass.key)}>
        <button type="button" class="primary" onClick={() => annotate(pass.key, { unsaved: false })}>
          I have saved it
        </button>
      </LinkCard>
    </section>
  );
}

export function Links(): ComponentChildren {
  const lab = useLab();
  const { value, fault } = useLoaded(() => lab.ask<{ keys: { invite: string; spectator: string } }>("/links"), []);
  return (
    <Section title="Links" card>
      <Fault>{fault}</Fault>
      {value && (
        <>
          <LinkCard
            label="Invitation"
            link={linkTo(lab.id, value.keys.invite)}
            help="Paste it to the group. Each player takes a seat with it."
          />
          <LinkCard
            label="Spectator's link"
            link={linkTo(lab.id, value.keys.spectator)}
            help="Sees all that the players see, and can do nothing."
          />
        </>
      )}
      <OwnLink />
    </Section>
  );
}
