import type { ComponentChildren, InputHTMLAttributes } from "preact";

interface Props extends Pick<InputHTMLAttributes, "inputMode" | "placeholder" | "maxLength" | "autoCapitalize"> {
  label: string;
  value: string;
  onChange(text: string): void;
  wide?: boolean;
}

export function TextField({ label, onChange, wide, ...input }: Props): ComponentChildren {
  return (
    <label class={wide ? "field wide" : "field"}>
      <span>{label}</span>
      <input {...input} autoComplete="off" onInput={({ currentTarget }) => onChange(currentTarget.value)} />
    </label>
  );
}
