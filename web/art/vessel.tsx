import type { ComponentChildren } from "preact";
import { CLOUDED } from "./looks.ts";
import type { Contents } from "./scene.ts";

const GLASSES = ["round", "cone", "retort"];

interface Props {
  contents: Contents;
  /** Its place on the bench, which decides the shape of its glass. */
  place?: number;
}

/** For use inside a drawing. It stands on the origin. */
export function Glass({ contents, place = 0 }: Props): ComponentChildren {
  const glass = `#${GLASSES[place % GLASSES.length]}`;
  if (contents.state === "sealed") return <use href="#sealed" />;
  if (contents.state === "empty") return <use href={glass} class="cold" />;
  if (contents.state === "running") return <use href={glass} style={{ color: contents.tint }} />;
  return (
    <>
      <use href={glass} style={{ color: CLOUDED }} />
      <use href="#hush" x="-14" y="-52" />
    </>
  );
}

export const isBoiling = ({ state }: Contents): boolean => state === "running" || state === "secret";

export function Bubbles(): ComponentChildren {
  return <use href="#bubbles" y="-26" />;
}

/** A retort has no open mouth. */
export function Steam({ place }: { place: number }): ComponentChildren {
  return GLASSES[place % GLASSES.length] !== "retort" && <use href="#steam" y="-66" />;
}

/** One vessel in its alcove, for a card. */
export function Vessel(props: Props): ComponentChildren {
  return (
    <svg class="art vessel" viewBox="-30 -84 60 90" aria-hidden="true">
      <Glass {...props} />
      {isBoiling(props.contents) && <Bubbles />}
    </svg>
  );
}
