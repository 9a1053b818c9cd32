import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Action } from "./action.tsx";
import { noteTap } from "./double-tap.ts";

interface Props {
  label: string;
  /** What will be lost. */
  warning: string;
  onConfirm(): Promise<unknown>;
}

/** Asks in place, so that it can be used inside a dialog. */
export function Confirm({ label, warning, onConfirm }: Props): ComponentChildren {
  const [asking, setAsking] = useState(false);
  if (!asking) {
    return (
      <button
        type="button"
        class="quiet"
        onClick={() => {
          noteTap();
          setAsking(true);
        }}
      >
        {label}
      </button>
    );
  }
  return (
    <div class="notice stack confirm" role="alert">
      <p>{warning}</p>
      <div class="buttons">
        <Action look="danger" onPress={() => onConfirm().then(() => setAsking(false))}>
          {label}
        </Action>
        <button type="button" onClick={() => setAsking(false)}>
          Leave it
        </button>
      </div>
    </div>
  );
}
