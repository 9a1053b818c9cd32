import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { describeKey, liveKeysFor, savedKeysFor, selectKey } from "../../client/saved-keys.ts";
import { checkKeys } from "../../client/seat-keys.ts";

/** A button for each other seat that this browser can still sit in. */
export function OtherSeats({ lab, besides }: { lab: string; besides?: string }): ComponentChildren {
  useEffect(() => void checkKeys(savedKeysFor(lab).filter(({ key }) => key !== besides)), [lab, besides]);
  return liveKeysFor(lab)
    .filter(({ key }) => key !== besides)
    .map((other) => (
      <button key={other.key} type="button" onClick={() => selectKey(other)}>
        Switch to {describeKey(other)}
      </button>
    ));
}
