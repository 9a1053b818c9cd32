import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";

const SHOWN_MS = 7000;
const MOST_AT_ONCE = 2;

interface Toast {
  text: string;
  href?: string;
}

const toasts = signal<readonly Toast[]>([]);

function remove(gone: Toast): void {
  toasts.value = toasts.peek().filter((other) => other !== gone);
}

export function toast(text: string, href?: string): void {
  const fresh = { text, href };
  toasts.value = [...toasts.peek(), fresh].slice(-MOST_AT_ONCE);
  setTimeout(() => remove(fresh), SHOWN_MS);
}

export function clearToasts(): void {
  toasts.value = [];
}

export function Toasts(): ComponentChildren {
  return (
    <div class="toasts" role="status">
      {toasts.value.map((shown) => (
        <p key={shown}>
          <span>{shown.text}</span>{" "}
          {shown.href && (
            <a href={shown.href} onClick={() => remove(shown)}>
              See it
            </a>
          )}
        </p>
      ))}
    </div>
  );
}
