import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface Props<T> {
  label: string;
  options: readonly T[];
  chosen: T;
  onChange(option: NoInfer<T>): void;
}

export function SelectField<T extends { label: string }>({
  label,
  options,
  chosen,
  onChange,
}: Props<T>): ComponentChildren {
  const id = useId();
  return (
    <div class="field wide">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={chosen.label}
        onChange={({ currentTarget }) => onChange(options[currentTarget.selectedIndex] ?? chosen)}
      >
        {options.map((option) => (
          <option key={option.label}>{option.label}</option>
        ))}
      </select>
    </div>
  );
}
