import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { reloadFromServer, reloadOnce } from "../../client/release.ts";
import { PlainPage } from "../../ui/plain-page.tsx";

/** For a page that was left open across a release. */
export function Outdated(): ComponentChildren {
  useEffect(reloadOnce, []);
  return (
    <PlainPage>
      <div class="card stack">
        <p role="alert">
          Athanor has been updated, and this page is too old to show the laboratory. Nothing has been lost. If reloading
          doesn't help, wait a minute and reload again.
        </p>
        <button type="button" class="primary" onClick={reloadFromServer}>
          Reload
        </button>
      </div>
    </PlainPage>
  );
}
