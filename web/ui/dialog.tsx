import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "./icon.tsx";

interface Shown {
  title: string;
  content: ComponentChildren;
  turn: number;
}

const shown = signal<Shown | undefined>(undefined);
let turns = 0;

export function showDialog(title: string, content: ComponentChildren): void {
  shown.value = { title, content, turn: turns++ };
}

export function closeDialog(): void {
  shown.value = undefined;
}

/** The page's one dialog: a sheet from the bottom on a phone. */
export function Dialog(): ComponentChildren {
  const element = useRef<HTMLDialogElement>(null);
  const now = shown.value;
  useLayoutEffect(() => {
    element.current?.close();
    if (now) element.current?.showModal();
  }, [now]);
  return (
    <dialog
      ref={element}
      aria-labelledby="dialog-title"
      onClose={({ currentTarget }) => currentTarget.open || closeDialog()}
    >
      {now && (
        <div key={now.turn}>
          <header>
            <h2 id="dialog-title">{now.title}</h2>
            <button type="button" class="bare" aria-label="Close" onClick={closeDialog}>
              <Icon name="close" />
            </button>
          </header>
          {now.content}
        </div>
      )}
    </dialog>
  );
}
