import type { ComponentChildren } from "preact";
import { actsFor, addCharacter, presentCharacters } from "../../../core/features/characters/characters.ts";
import { counted } from "../../../core/text/words.ts";
import { useLab } from "../../client/lab.ts";
import { pathTo } from "../../client/links.ts";
import { updateSavedKey } from "../../client/saved-keys.ts";
import { AskButton } from "../../forms/buttons.tsx";
import { showInLab } from "../../forms/command-form.tsx";
import { onDemand } from "../../ui/on-demand.tsx";
import { SetAsideWork } from "./set-aside.tsx";

const SeatMenu = onDemand(async () => (await import("../seat/seat-menu.tsx")).SeatMenu);
const Unheard = onDemand(async () => (await import("../notices/unheard.tsx")).Unheard);

function FirstCharacter(): ComponentChildren {
  const { id, isReferee, open } = useLab();
  const invite = isReferee && !Object.values(open.seats).some(({ role }) => role === "player");
  return (
    <section class="card wanted" aria-label="No alchemist yet">
      <h2>{isReferee ? "Nobody works here yet" : "Who is your alchemist?"}</h2>
      <p>
        {invite && "Send the players their invitation. "}
        {isReferee
          ? "The players add their own characters, and you can add some too."
          : "Copy a few numbers from your character sheet, and you can start work."}
      </p>
      <div class="buttons">
        {invite && (
          <a class="button primary" href={pathTo(id, "referee")}>
            Get the invitation
          </a>
        )}
        <AskButton look={isReferee ? undefined : "primary"} command={addCharacter.draft()} />
      </div>
    </section>
  );
}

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
      {actor.role !== "spectator" && !hasCharacter && <FirstCharacter />}
      {actor.role === "player" && hasCharacter && savedKey.unsaved && <KeepYourLink />}
      {decisions > 0 && (
        <p class="notice">
          <a href={pathTo(id, "referee")}>{counted(decisions, "decision")} for you</a>. Play goes on meanwhile.
        </p>
      )}
    </>
  );
}
