import type { ComponentChildren } from "preact";
import { useLab } from "../../client/lab.ts";
import { type Channel, readChannels, removeChannel } from "../../client/push.ts";
import { Action } from "../../ui/action.tsx";
import { Confirm } from "../../ui/confirm.tsx";
import { type Fetched, useBesideLog } from "../seat/beside-log.ts";

export function useChannels(): Fetched<Channel[]> {
  return useBesideLog(readChannels, [useLab().savedKey.push]);
}

const when = (iso: string): string => new Date(iso).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

function standingOf({ enabled, error, retryAt, deliveredAt }: Channel): string {
  if (!enabled)
    return `Turned off. ${error} Its news is being kept. A test that arrives turns it on again, and sends what it missed.`;
  if (error) return retryAt ? `${error} Next try: ${when(retryAt)}.` : error;
  return deliveredAt ? `Last delivered ${when(deliveredAt)}.` : "Nothing sent yet.";
}

function removalWarning({ kind }: Channel): string {
  return kind === "push"
    ? "That device is told nothing more, until its owner turns push on again."
    : "Nothing more is sent there, and any news that it has missed is dropped. To add it again, you will need its address.";
}

interface Props {
  channel: Channel;
  onChange(): void;
  /** More buttons. */
  children?: ComponentChildren;
}

export function ChannelStatus({ channel, onChange, children }: Props): ComponentChildren {
  const lab = useLab();
  const remove = (): Promise<void> => removeChannel(lab, channel.id).finally(onChange);
  return (
    <>
      <p class={channel.error ? "mistake" : "soft"} role="status">
        {standingOf(channel)}
      </p>
      <div class="buttons offers">
        <Action onPress={() => lab.requestJson(`/channels/${channel.id}/test`, { method: "POST" }).finally(onChange)}>
          Send a test
        </Action>
        {children}
        {channel.id === lab.savedKey.push ? (
          <Action look="quiet" onPress={remove}>
            Turn off
          </Action>
        ) : (
          <Confirm label="Remove" warning={removalWarning(channel)} onConfirm={remove} />
        )}
      </div>
    </>
  );
}
