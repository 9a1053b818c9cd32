import type { ComponentChildren } from "preact";
import type { Look } from "./looks.ts";

/** One kind of goods, as a small picture. Its name is always beside it. */
export function Thing({ look }: { look: Look }): ComponentChildren {
  return (
    <svg class="art thing" style={{ color: look.tint }} aria-hidden="true">
      <use href={`#${look.shape}`} />
    </svg>
  );
}

export function WaxSeal(): ComponentChildren {
  return (
    <svg class="art thing" viewBox="-13 -13 26 26" aria-hidden="true">
      <use href="#wax" />
    </svg>
  );
}
