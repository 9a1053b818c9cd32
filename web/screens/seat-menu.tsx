import type { ComponentChildren } from "preact";
import { annotate, describePass, passesTo, present } from "../lab/keyring.ts";
import { useLab } from "../lab/lab.ts";
import { linkTo } from "../lab/links.ts";
import { closeDialog } from "../ui/dialog.tsx";
import { LinkCard } from "../ui/link-card.tsx";
import { Secret } from "../ui/secret.tsx";

export function OwnLink(): ComponentChildren {
  const { id, pass, isReferee } = useLab();
  return (
    <Secret label={isReferee ? "Your referee's link" : "Your own link"}>
      <LinkCard
        label="Your link"
        link={linkTo(id, pass.key)}
        help="Whoever has it can do all that you can. Keep it, and open it on any other device of yours."
        onCopy={() => annotate(pass.key, { unsaved: false })}
      />
    </Secret>
  );
}

export function SeatMenu(): ComponentChildren {
  const { id, pass } = useLab();
  const others = passesTo(id).filter(({ key }) => key !== pass.key);
  return (
    <div class="stack">
      <p>
        You are here as <b>{describePass(pass)}</b>. There are no accounts: your link is your seat, and a browser may
        forget it.
      </p>
      <OwnLink />
      <div class="buttons">
        {others.map((other) => (
          <button key={other.key} type="button" onClick={() => present(other)}>
            Switch to {describePass(other)}
          </button>
        ))}
        <a class="button" href="/" onClick={closeDialog}>
          All laboratories
        </a>
      </div>
    </div>
  );
}
