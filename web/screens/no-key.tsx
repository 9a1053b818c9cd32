import type { ComponentChildren } from "preact";
import { type Pass, surrender } from "../lab/keyring.ts";
import { PasteLink } from "./home/paste-link.tsx";
import { Porch } from "./porch.tsx";

export function NoKey({ reason, dead }: { reason: string; dead?: Pass }): ComponentChildren {
  return (
    <Porch>
      <div class="card stack">
        <h1>The door is locked</h1>
        <p>{reason}</p>
        <PasteLink />
        {dead && (
          <button type="button" class="quiet" onClick={() => surrender(dead.key)}>
            Forget the old link
          </button>
        )}
      </div>
    </Porch>
  );
}
