import type { ComponentChildren } from "preact";

export function FileField({
  label,
  accept,
  onPick,
}: {
  label: string;
  accept: string;
  onPick(file: File): void;
}): ComponentChildren {
  return (
    <label class="field wide">
      <span>{label}</span>
      <input
        type="file"
        accept={accept}
        onClick={({ currentTarget }) => Object.assign(currentTarget, { value: "" })}
        onChange={({ currentTarget: { files } }) => files?.[0] && onPick(files[0])}
      />
    </label>
  );
}
