import type { ComponentChildren } from "preact";
import { actsFor, presentCharacters } from "../../../core/features/characters/characters.ts";
import { counted } from "../../../core/text/words.ts";
import { useLab } from "../../client/lab.ts";
import { pathTo } from "../../client/links.ts";
import { updateSavedKey } from "../../client/saved-keys.ts";
import { showInLab } from "../../forms/command-form.tsx";
import { onDemand } from "../../ui/on-demand.tsx";
import { FirstSteps } from "../first/first-steps.tsx";
import { SetAsideWork } from "./set-aside.tsx";

const SeatMenu = onDemand(async () => (await import("../seat/seat-menu.tsx")).SeatMenu);
const Unheard = onDemand(async () => (await import("../notices/unheard.tsx")).Unheard);

function KeepYourLink(): ComponentChildren {
  const lab = useLab();
  function show(): void {
    updateSavedKey(lab.savedKey.key, { unsaved: false });
    showInLab(lab, "Your seat", <SeatMenu />);
  }
  return (
    <div class="notice spread">
      <p>Your own link is your only key, and a browser may forget it.</p>
      <button type="button" onClick={show}>
        Save it
      </button>
    </div>
  );
}

export function NeedsMe(): ComponentChildren {
  const { id, view, actor, savedKey } = useLab();
  const { open, secret } = view;
  const hasCharacter = presentCharacters(open).some((character) => actsFor(open, actor, character.id));
  const decisions = Object.keys(secret?.decisions ?? {}).length;
  return (
    <>
      <SetAsideWork />
      {(actor.role === "referee" || (actor.role === "player" && (savedKey.push || savedKey.pushWish))) && <Unheard />}
      <FirstSteps />
      {actor.role === "player" && hasCharacter && savedKey.unsaved && <KeepYourLink />}
      {decisions > 0 && (
        <p class="notice">
          <a href={pathTo(id, "referee")}>{counted(decisions, "decision")} for you</a>. Play goes on meanwhile.
        </p>
      )}
    </>
  );
}
