import type { ComponentChildren } from "preact";
import { chosenBy } from "./looks.ts";

const FIELDS = ["#8a4a22", "#2f5f80", "#4a4a52", "#77621a", "#3d6b45", "#7a3158", "#57408a", "#96352a"];

export interface Bearer {
  name: string;
}

/** A character's shield: their initial, on a colour that their name always gives them. */
export function armsOf({ name }: Bearer): { initial: string; field: string | undefined } {
  const [initial = ""] = name.replace(/^the\s+/i, "");
  return { initial: initial.toUpperCase(), field: chosenBy(name, FIELDS) };
}

export function Arms({ of }: { of: Bearer }): ComponentChildren {
  const { initial, field } = armsOf(of);
  return (
    <span class="arms" style={{ background: field }} aria-hidden="true">
      {initial}
    </span>
  );
}
