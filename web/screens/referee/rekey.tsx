import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { counted, listed } from "../../../core/text/words.ts";
import { request } from "../../client/http.ts";
import { type Lab, useLab } from "../../client/lab.ts";
import { linkTo } from "../../client/links.ts";
import { keyPath, replaceOwnKey } from "../../client/seat-keys.ts";
import { Tick } from "../../forms/controls.tsx";
import { closeDialog, showDialog } from "../../ui/dialog.tsx";
import { Form } from "../../ui/form.tsx";
import { LinkCard } from "../../ui/link-card.tsx";
import { useChannels } from "../notices/channel-status.tsx";
import { type ListedSeat, useSeats } from "../seat/seat-list.ts";

export function showNewLink(lab: string, name: string, key: string): void {
  showDialog(
    `A link for ${name}`,
    <LinkCard label="Their link" link={linkTo(lab, key)} help="Send it to them alone. It is shown only now." />,
  );
}

export async function giveNewLink(lab: Lab, { id, name }: ListedSeat, replaceShared = false): Promise<void> {
  if (id === lab.savedKey.seat) return replaceOwnKey(lab, replaceShared);
  const { key } = await lab.requestJson<{ key: string }>(keyPath(id, replaceShared), { method: "POST" });
  showNewLink(lab.id, name, key);
}

interface Reach {
  seat: ListedSeat;
  replaceShared: boolean;
  onChange(replaceShared: boolean): void;
}

function PlayersReach({ replaceShared, onChange }: Reach): ComponentChildren {
  return (
    <>
      <Tick checked={replaceShared} onChange={onChange}>
        Replace the invitation and the table's calendar too
      </Tick>
      <small>
        {replaceShared
          ? "The other players keep their seats. Anyone who uses the calendar must subscribe to it again."
          : "Whoever has those can still take a new seat, and read the calendar."}
      </small>
    </>
  );
}

function RefereesReach({ seat, replaceShared, onChange }: Reach): ComponentChildren {
  const { savedKey } = useLab();
  const chats = useChannels().value?.filter((channel) => channel.seat === seat.id && channel.kind !== "push") ?? [];
  const secret = chats.filter(({ audience }) => audience === "referee").length;
  const shared = chats.length - secret;
  const suspects = (useSeats().value ?? [])
    .filter(({ id, hasKey }) => hasKey && id !== seat.id && id !== savedKey.seat)
    .filter(({ role, linkedBy }) => role === "referee" || linkedBy === seat.id);
  return (
    <>
      <p>
        The calendar with the secret times gets a new address.
        {secret > 0 && ` This also removes ${counted(secret, "channel")} with secrets, which that link added.`}
      </p>
      <Tick checked={replaceShared} onChange={onChange}>
        Replace the invitation, the spectator's link and the table's calendar too
        {shared > 0 && `, and remove ${counted(shared, "channel")} that it added for the table`}
      </Tick>
      <small>
        {replaceShared
          ? "The players keep their seats. Spectators need the new link, and anyone who uses the calendar must subscribe to it again."
          : "Whoever had the old link may have copied those, and could go on watching the table."}
      </small>
      {suspects.length > 0 && (
        <p class="notice">
          A referee's link can also make links for other seats. If it was in the wrong hands, replace or revoke the link
          of {listed(suspects.map(({ name }) => name))} next.
        </p>
      )}
    </>
  );
}

/** Says all that goes with a seat's old link, and offers to replace what the whole table shares. */
export function Rekey({ seat, revoke = false }: { seat: ListedSeat; revoke?: boolean }): ComponentChildren {
  const lab = useLab();
  // A player's new link is nearly always for one that was only mislaid.
  const [replaceShared, setReplaceShared] = useState(revoke || seat.role === "referee");
  const Reached = seat.role === "referee" ? RefereesReach : PlayersReach;
  async function send(): Promise<void> {
    if (!revoke) return giveNewLink(lab, seat, replaceShared);
    await request(`/labs/${lab.id}${keyPath(seat.id, replaceShared)}`, { method: "DELETE", key: lab.savedKey.key });
    closeDialog();
  }
  return (
    <Form action={revoke ? "Revoke" : "Make the new link"} danger onSubmit={send}>
      <p>The old link stops working at once, on every device, and so does its push. The seat keeps its characters.</p>
      <Reached seat={seat} replaceShared={replaceShared} onChange={setReplaceShared} />
    </Form>
  );
}
