import { useState } from "preact/hooks";

/** For what is this device's own business, and so is kept here and not in the log. */
export function useRemembered(name: string, fallback: string): [string, (value: string) => void] {
  const [value, setValue] = useState(localStorage.getItem(name) ?? fallback);
  function remember(next: string): void {
    localStorage.setItem(name, next);
    setValue(next);
  }
  return [value, remember];
}
