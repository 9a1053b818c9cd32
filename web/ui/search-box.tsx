import type { ComponentChildren } from "preact";

interface Props {
  label: string;
  value: string;
  /** The id of what it narrows. */
  controls?: string;
  onChange(value: string): void;
}

export function SearchBox({ label, value, controls, onChange }: Props): ComponentChildren {
  return (
    <input
      type="search"
      aria-label={label}
      aria-controls={controls}
      placeholder={label}
      value={value}
      onInput={({ currentTarget }) => onChange(currentTarget.value)}
      // In a form, Enter would send whatever was chosen before the search.
      onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
    />
  );
}
