import type { ComponentChildren } from "preact";

interface Props {
  label: string;
  value: number;
  min: number;
  max: number;
  onChange(value: number): void;
}

export function Stepper({ label, value, min, max, onChange }: Props): ComponentChildren {
  const step = (by: number, sign: string, word: string): ComponentChildren => {
    const possible = value + by >= min && value + by <= max;
    return (
      <button
        type="button"
        aria-label={`${label}: ${word}`}
        aria-disabled={!possible}
        onClick={() => possible && onChange(value + by)}
      >
        {sign}
      </button>
    );
  };
  return (
    <div class="stepper">
      {step(-1, "−", "fewer")}
      <output aria-label={label}>{value}</output>
      {step(1, "+", "more")}
    </div>
  );
}
