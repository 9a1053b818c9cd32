import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "./icon.tsx";

/** For a referee whose screen nobody else can see. It lasts until the page is closed. */
export const secretsUncovered = signal(false);

/** Covered until tapped, for shared screens. */
export function Secret({ label, children }: { label: string; children: ComponentChildren }): ComponentChildren {
  const [lifted, setLifted] = useState(false);
  if (secretsUncovered.value) return <div class="secret">{children}</div>;
  return (
    <div class="secret">
      <button type="button" class="bare cover" aria-expanded={lifted} onClick={() => setLifted(!lifted)}>
        <Icon name="seal" />
        {label}
      </button>
      {lifted && children}
    </div>
  );
}
