import type { ComponentChildren } from "preact";
import { useLab } from "../../client/lab.ts";
import { Confirm } from "../../ui/confirm.tsx";

/** `reaches` is what the old link could be used to read, and goes with it. */
const LINKS = {
  invite: { reaches: [], warning: "Seats that were taken with it stay, so revoke any that you don't know." },
  spectator: {
    reaches: ["calendar"],
    warning:
      "It could read the address of the table's calendar, so that is replaced too, and needs a new subscription.",
  },
  calendar: { reaches: [], warning: "Players can subscribe again from the bell." },
  "referee-calendar": { reaches: [], warning: "Subscribe again with the new one." },
};

export function Reissue({ link, onDone }: { link: keyof typeof LINKS; onDone(): void }): ComponentChildren {
  const lab = useLab();
  const { reaches, warning } = LINKS[link];
  async function replace(): Promise<void> {
    for (const each of [link, ...reaches]) await lab.requestJson(`/links/${each}`, { method: "POST" });
  }
  return (
    <Confirm
      label="Replace"
      warning={`The old link stops working at once, for everyone who has it. ${warning}`}
      onConfirm={() => replace().finally(onDone)}
    />
  );
}
