import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { PlainPage } from "../../ui/plain-page.tsx";

const RELOADED = "athanor.reloadedFrom";

/** For a page that was left open across a release. It reloads once: if the same code comes back, so would the fault. */
export function Outdated(): ComponentChildren {
  const tried = sessionStorage.getItem(RELOADED) === __STATE_VERSION__;
  useEffect(() => {
    if (tried) return;
    sessionStorage.setItem(RELOADED, __STATE_VERSION__);
    location.reload();
  }, []);
  return (
    <PlainPage>
      <div class="card stack">
        <p role="alert">
          Athanor has been updated, and this page is too old to show the laboratory. Nothing has been lost. If reloading
          doesn't help, wait a minute and reload again.
        </p>
        <button type="button" class="primary" onClick={() => location.reload()}>
          Reload
        </button>
      </div>
    </PlainPage>
  );
}
