import type { ComponentChildren } from "preact";
import { useLab } from "../../client/lab.ts";
import { linkTo } from "../../client/links.ts";
import { describeKey, updateSavedKey } from "../../client/saved-keys.ts";
import { closeDialog } from "../../ui/dialog.tsx";
import { LinkCard } from "../../ui/link-card.tsx";
import { Secret } from "../../ui/secret.tsx";
import { OtherSeats } from "./other-seats.tsx";

export function OwnLink(): ComponentChildren {
  const { id, savedKey, isReferee } = useLab();
  return (
    <Secret label={isReferee ? "Your referee's link" : "Your own link"}>
      <LinkCard
        label="Your link"
        link={linkTo(id, savedKey.key)}
        help="Whoever has it can do all that you can. Keep it, and open it on any other device of yours."
        onCopy={() => updateSavedKey(savedKey.key, { unsaved: false })}
      />
    </Secret>
  );
}

export function SeatMenu(): ComponentChildren {
  const { id, savedKey } = useLab();
  return (
    <div class="stack">
      <p>
        You are here as <b>{describeKey(savedKey)}</b>. There are no accounts: your link is your seat, and a browser may
        forget it.
      </p>
      <OwnLink />
      <div class="buttons">
        <OtherSeats lab={id} besides={savedKey.key} />
        <a class="button" href="/" onClick={closeDialog}>
          All laboratories
        </a>
      </div>
    </div>
  );
}
