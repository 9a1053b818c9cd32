import type { ComponentChildren } from "preact";

const DRAWINGS = import.meta.glob<string>("./drawings/*.svg", { query: "?raw", import: "default", eager: true });
const MARKUP = { __html: `<svg><defs>${Object.values(DRAWINGS).join("")}</defs></svg>` };

/** Every part of every drawing, for `<use>` to point at. Parts in another file would get none of the page's styles. */
export function Sprites(): ComponentChildren {
  return <div class="sprites" aria-hidden="true" dangerouslySetInnerHTML={MARKUP} />;
}
