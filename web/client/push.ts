import workerUrl from "../service-worker/service-worker.ts?worker&url";
import { RequestError, request, requestJson } from "./http.ts";
import type { Lab } from "./lab.ts";
import { updateSavedKey } from "./saved-keys.ts";

export interface Channel {
  id: string;
  kind: string;
  audience: "table" | "referee";
  scope: "all" | "mine";
  seat: string;
  host?: string;
  enabled: boolean;
  deliveredAt: string | null;
  error: string | null;
  retryAt: string | null;
  secret?: string;
}

export function installServiceWorker(): void {
  navigator.serviceWorker
    ?.register(workerUrl, { scope: "/", type: import.meta.env.DEV ? "module" : "classic" })
    .catch(() => {});
}

/** Why this browser can't have push, and what to do about it. */
export function pushObstacle(): string | undefined {
  if (!isSecureContext) {
    return "Browsers allow push only over https, and this laboratory is served by plain http. Ask the referee to add a Discord, Slack or ntfy channel instead.";
  }
  if (!("PushManager" in window && "Notification" in window)) {
    return "standalone" in navigator
      ? "On an iPhone or iPad, push needs the app on your Home Screen. Copy your own link from the key icon, tap Share, then Add to Home Screen. Open the app from there and paste your link."
      : "This browser has no push. Try Chrome, Edge, Firefox or Safari, outside a private window.";
  }
  return Notification.permission === "denied"
    ? "Notifications are blocked for this site. Allow them in the browser's site settings, then come back."
    : undefined;
}

/** Call it straight from a tap: Safari asks for permission only then. */
export async function startPush(lab: Lab, wish: Pick<Channel, "scope" | "audience">): Promise<void> {
  if ((await Notification.requestPermission()) !== "granted") {
    throw new RequestError(0, "no-permission", pushObstacle() ?? "Notifications weren't allowed.");
  }
  installServiceWorker();
  const [{ pushManager }, { key }] = await Promise.all([
    navigator.serviceWorker.ready,
    requestJson<{ key: string }>("/push-key"),
  ]);
  const subscribe = (): Promise<PushSubscription> =>
    pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const subscription = await subscribe()
    // A subscription under another key, from an earlier database at this address, stands in the way of a new one.
    .catch(async () => {
      await (await pushManager.getSubscription())?.unsubscribe();
      return subscribe();
    })
    .catch(() => {
      throw new RequestError(
        0,
        "no-push",
        "This browser couldn't reach its push service. It may be turned off in its settings.",
      );
    });
  const { endpoint: url, keys } = subscription.toJSON();
  const { id } = await lab.requestJson<Channel>("/channels", { json: { kind: "push", url, keys, ...wish } });
  updateSavedKey(lab.savedKey.key, { push: id });
}

/** The server drops a subscription that has lapsed, and then this device mustn't go on saying that it will be told. */
export async function readChannels(lab: Lab): Promise<Channel[]> {
  const { key, push } = lab.savedKey;
  const { channels } = await lab.requestJson<{ channels: Channel[] }>("/channels");
  const lapsed = push !== undefined && push === lab.savedKey.push && !channels.some(({ id }) => id === push);
  if (lapsed) updateSavedKey(key, { push: undefined });
  return channels;
}

/** The browser's subscription stays, for its other labs share it. */
export async function removeChannel({ id, savedKey }: Lab, channel: string): Promise<void> {
  await request(`/labs/${id}/channels/${channel}`, { method: "DELETE", key: savedKey.key });
  if (savedKey.push === channel) updateSavedKey(savedKey.key, { push: undefined });
}
