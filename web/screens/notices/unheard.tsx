import type { ComponentChildren } from "preact";
import { counted, listed } from "../../../core/text/words.ts";
import { useLab } from "../../client/lab.ts";
import { pathTo } from "../../client/links.ts";
import { forgetPush } from "../../client/push.ts";
import { useSeats } from "../seat/seat-list.ts";
import { useChannels } from "./channel-status.tsx";

function WaitingSeats(): ComponentChildren {
  const { id } = useLab();
  const names = useSeats().value?.flatMap(({ waiting, name }) => (waiting ? name : [])) ?? [];
  if (names.length === 0) return null;
  return (
    <p class="notice">
      {listed(names)} can't get in yet. <a href={pathTo(id, "referee")}>Give them their seats back</a>.
    </p>
  );
}

/** Who isn't hearing from the lab: seats that wait for a link, and channels that fail. */
export function Unheard(): ComponentChildren {
  const { id, isReferee, savedKey } = useLab();
  const failing = useChannels().value?.filter(({ enabled, retryAt }) => !enabled || retryAt) ?? [];
  const chats = failing.filter(({ kind }) => kind !== "push");
  return (
    <>
      {isReferee && <WaitingSeats />}
      {chats.length > 0 && (
        <p class="notice bad">
          News isn't reaching {counted(chats.length, "channel")}.{" "}
          <a href={pathTo(id, "referee")}>See why on the Referee screen</a>.
        </p>
      )}
      {failing.some((channel) => channel.id === savedKey.push) && (
        <p class="notice bad">News isn't reaching this device. Tap the bell to see why.</p>
      )}
      {savedKey.pushWish && !savedKey.push && (
        <p class="notice bad">
          This device is no longer told of news. Tap the bell to turn that on again.{" "}
          <button type="button" onClick={() => forgetPush(savedKey)}>
            Leave it off
          </button>
        </p>
      )}
    </>
  );
}
