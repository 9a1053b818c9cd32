import { signal } from "@preact/signals";

const DOUBLE_TAP_MS = 450;

/**
 * True just after a tap that sent something or brought up a new button. The page can answer between the two taps of a
 * double tap, so the second may land on any button. All that send are deaf to taps meanwhile.
 */
export const justTapped = signal(false);
let timer: number | undefined;

export function noteTap(): void {
  justTapped.value = true;
  clearTimeout(timer);
  timer = setTimeout(() => {
    justTapped.value = false;
  }, DOUBLE_TAP_MS);
}

/** A click that came from the keyboard has no count, and is always meant. */
export const isSecondTap = ({ detail }: MouseEvent): boolean => detail > 0 && justTapped.peek();
