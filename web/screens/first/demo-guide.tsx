import type { ComponentChildren } from "preact";
import { useLab } from "../../client/lab.ts";
import { liveKeysFor, selectKey } from "../../client/saved-keys.ts";

/** Takes a demo's visitor from one side of the referee's screen to the other. */
export function DemoGuide(): ComponentChildren {
  const { id, savedKey } = useLab();
  const other = liveKeysFor(id).find(({ demo, role }) => demo && role !== savedKey.role);
  const asPlayer = savedKey.role === "player";
  return (
    <section class="card wanted" aria-label="This is a demo">
      <h2>{asPlayer ? "This is a player's side of it" : "Now you are the referee"}</h2>
      <p>
        {asPlayer
          ? "Start more work, or look through the stores. The referee moves the clock, and sees all that is secret."
          : "Move the clock to finish the work on the bench, and tap anything violet to read a secret."}
      </p>
      <div class="buttons">
        {other && (
          <button type="button" onClick={() => selectKey(other)}>
            {asPlayer ? "See it as the referee" : "Be the player again"}
          </button>
        )}
        {!asPlayer && (
          <a class="button" href="/">
            Make your own
          </a>
        )}
      </div>
    </section>
  );
}
