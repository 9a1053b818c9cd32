import type { ComponentChildren } from "preact";
import { forgetKey, type SavedKey } from "../../client/saved-keys.ts";
import { PlainPage } from "../../ui/plain-page.tsx";
import { PasteLink } from "../home/paste-link.tsx";

export function NoKey({ reason, dead }: { reason: string; dead?: SavedKey }): ComponentChildren {
  return (
    <PlainPage>
      <div class="card stack">
        <h1>The door is locked</h1>
        <p>{reason}</p>
        <PasteLink />
        {dead && (
          <button type="button" class="quiet" onClick={() => forgetKey(dead.key)}>
            Forget the old link
          </button>
        )}
      </div>
    </PlainPage>
  );
}
