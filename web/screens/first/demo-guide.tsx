import type { ComponentChildren } from "preact";
import { briefingOf } from "../../client/briefing.ts";
import { useLab } from "../../client/lab.ts";
import { liveKeysFor, selectKey } from "../../client/saved-keys.ts";

/** Takes a demo's visitor from one side of the referee's screen to the other, once they have broken their seal. */
export function DemoGuide(): ComponentChildren {
  const lab = useLab();
  const { id, savedKey } = lab;
  const other = liveKeysFor(id).find(({ demo, role }) => demo && role !== savedKey.role);
  const asPlayer = savedKey.role === "player";
  if (asPlayer && briefingOf(lab).sealed.length > 0) return null;
  return (
    <section class="notice spread demo-guide" aria-label="This is a demo">
      <p>
        {asPlayer
          ? "That was a player's side of it. The referee moves the clock, and knows the secrets."
          : "Now you are the referee. Move the clock on the Referee tab. Secrets will show in violet, for you alone."}
      </p>
      <div class="buttons">
        {other && (
          <button type="button" onClick={() => selectKey(other)}>
            {asPlayer ? "See it as the referee" : "Be the player"}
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
