import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useLab } from "../../client/lab.ts";
import { type Channel, removeChannel } from "../../client/push.ts";
import { Action } from "../../ui/action.tsx";
import { type Loading, useLoaded } from "../../ui/on-demand.tsx";

/** Read again after every commit, as each may have sent something. */
export function useChannels(): Loading<Channel[]> & { refresh(): void } {
  const lab = useLab();
  const [turn, setTurn] = useState(0);
  const read = async (): Promise<Channel[]> => (await lab.requestJson<{ channels: Channel[] }>("/channels")).channels;
  return {
    ...useLoaded(read, [turn, lab.savedKey.push, lab.stream.commits.value]),
    refresh: () => setTurn((last) => last + 1),
  };
}

const when = (iso: string): string => new Date(iso).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

function standingOf({ enabled, error, retryAt, deliveredAt }: Channel): string {
  if (!enabled) return `Turned off. ${error} A test that arrives turns it on again.`;
  if (error) return retryAt ? `${error} Next try: ${when(retryAt)}.` : error;
  return deliveredAt ? `Last delivered ${when(deliveredAt)}.` : "Nothing sent yet.";
}

export function ChannelStatus({ channel, onChange }: { channel: Channel; onChange(): void }): ComponentChildren {
  const lab = useLab();
  return (
    <>
      <p class={channel.error ? "mistake" : "soft"} role="status">
        {standingOf(channel)}
      </p>
      <div class="buttons offers">
        <Action onPress={() => lab.requestJson(`/channels/${channel.id}/test`, { method: "POST" }).finally(onChange)}>
          Send a test
        </Action>
        <Action look="quiet" onPress={() => removeChannel(lab, channel.id).finally(onChange)}>
          {channel.id === lab.savedKey.push ? "Turn off" : "Remove"}
        </Action>
      </div>
    </>
  );
}
