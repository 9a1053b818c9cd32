import type { ComponentChildren } from "preact";
import { useLab } from "../../client/lab.ts";
import { linkTo } from "../../client/links.ts";
import { adoptKey, updateSavedKey } from "../../client/saved-keys.ts";
import { Fold } from "../../ui/fold.tsx";
import { LinkCard } from "../../ui/link-card.tsx";
import { Fault } from "../../ui/on-demand.tsx";
import { type Fetched, useBesideLog } from "../seat/beside-log.ts";
import { Reissue } from "../seat/reissue.tsx";
import { useSeats } from "../seat/seat-list.ts";
import { OwnLink } from "../seat/seat-menu.tsx";
import { SeatsToGiveBack } from "./seats.tsx";

export function LinkToSave(): ComponentChildren {
  const { id, savedKey } = useLab();
  return (
    <>
      <p>There are no accounts, so this link is your only key. Put it in your notes, and show it to no player.</p>
      <LinkCard label="Your referee's link" link={linkTo(id, savedKey.key)}>
        <button type="button" class="primary" onClick={() => updateSavedKey(savedKey.key, { unsaved: false })}>
          I have saved it
        </button>
      </LinkCard>
    </>
  );
}

function UnsavedLink(): ComponentChildren {
  if (!useLab().savedKey.unsaved) return null;
  return (
    <section class="card wanted" aria-label="Save your link">
      <h2>First, save your own link</h2>
      <LinkToSave />
    </section>
  );
}

/** What must be done before play: the referee's own link is saved, and the others have theirs. */
export function SaveYourLink(): ComponentChildren {
  return (
    <>
      <UnsavedLink />
      <SeatsToGiveBack />
    </>
  );
}

export function useLinks(): Fetched<{ keys: { invite: string; spectator: string } }> {
  return useBesideLog((lab) => lab.requestJson("/links"));
}

export function Links(): ComponentChildren {
  const lab = useLab();
  const { value, fault, refresh } = useLinks();
  const players = Object.values(lab.open.seats).some(({ role }) => role === "player");
  const returning = useSeats().value?.some(({ waiting, role }) => waiting && role === "player");
  const card = (link: "invite" | "spectator", label: string, help: string): ComponentChildren =>
    value && (
      <LinkCard label={label} link={linkTo(lab.id, value.keys[link])} help={help}>
        <Reissue link={link} onDone={refresh} />
      </LinkCard>
    );
  const invitation = card(
    "invite",
    "Invitation",
    players
      ? "It makes a new seat, with no characters. For someone who has a seat already, press New link under Seats."
      : "Paste it to the group. Each player joins with it.",
  );
  return (
    <Fold title="Links" hint="For new players, spectators and you" wanted={!players}>
      <Fault>{fault}</Fault>
      {returning ? (
        <details>
          <summary>Invite someone who has never had a seat</summary>
          {invitation}
        </details>
      ) : (
        invitation
      )}
      {card("spectator", "Spectator's link", "Sees all that the players see, and can do nothing.")}
      {value && (
        <button
          type="button"
          onClick={() =>
            adoptKey({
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
    </Fold>
  );
}
