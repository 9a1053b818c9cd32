import type { ComponentChildren } from "preact";
import { useLab } from "../../client/lab.ts";
import { Confirm } from "../../ui/confirm.tsx";

export function Reissue({ link, onDone }: { link: string; onDone(): void }): ComponentChildren {
  const lab = useLab();
  return (
    <Confirm
      label="Replace"
      warning="The old link stops working at once, for everyone who has it."
      onConfirm={() => lab.requestJson(`/links/${link}`, { method: "POST" }).then(onDone)}
    />
  );
}
