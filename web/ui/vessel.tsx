import type { ComponentChildren } from "preact";

const GLASS = "M25 6v18a22 22 0 1 0 14 0V6";
const TINCTURES = ["#c8553d", "#3f8f7b", "#d9a21b", "#7a5cb0", "#3f7cb8", "#7f9c3a"];

function tinctureOf(name: string): string | undefined {
  return TINCTURES[[...name].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % TINCTURES.length];
}

/** A flask over the fire, in a colour that the id of its work always gives it. Empty and cold without one. */
export function Vessel({ holding }: { holding?: string }): ComponentChildren {
  return (
    <svg class="vessel" viewBox="0 0 64 88" aria-hidden="true">
      {holding !== undefined && (
        <>
          <path d="M13 43q9.5-4 19 0t19 0a19 19 0 1 1-38 0z" fill={tinctureOf(holding)} />
          <circle class="bubble" cx="26" cy="56" r="2.5" />
          <circle class="bubble" cx="34" cy="58" r="1.8" />
          <circle class="bubble" cx="40" cy="54" r="2.2" />
          <path class="flame" d="M32 69c1 5 7 7 7 12a7 6 0 0 1-14 0c0-3 2-4 3-6l1 3c1-4 2-6 3-9z" />
        </>
      )}
      <path class="glass" d={`${GLASS}M22 6h20M17 62 11 86M47 62l6 24`} />
    </svg>
  );
}
