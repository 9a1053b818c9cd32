import type { ComponentChildren } from "preact";
import { endTimer, retryTimer, waitingSetAside } from "../../../core/features/set-aside/set-aside.ts";
import { useLab } from "../../client/lab.ts";
import { SendButton } from "../../forms/buttons.tsx";
import { Confirm } from "../../ui/confirm.tsx";

/** For the referee: work that Athanor couldn't finish, through a fault of its own. */
export function SetAsideWork(): ComponentChildren {
  const lab = useLab();
  const { open, secret } = lab.view;
  if (!secret || !lab.isReferee) return null;
  return waitingSetAside(lab.book, { open, secret }).map(({ id: timer, title }) => (
    <section key={timer} class="card wanted" aria-label={`Set aside: ${title}`}>
      <h2>Set aside: {title}</h2>
      <p>
        Athanor went wrong while working out the result. The rest of the laboratory goes on. Trying again may work,
        above all after Athanor has been updated.
      </p>
      <div class="buttons">
        <SendButton look="primary" command={retryTimer.build({ timer })} />
        <Confirm
          label={endTimer.title}
          warning="It will have no result, and what was spent on it is not given back. You can then settle it by hand."
          onConfirm={() => lab.send(endTimer.build({ timer }))}
        />
      </div>
    </section>
  ));
}
