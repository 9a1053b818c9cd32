import { channelFor, type Listener, readListeners, writeListeners } from "./listeners.ts";

async function move(listener: Listener, subscription: PushSubscription): Promise<Listener> {
  const response = await fetch(`/api/v1/labs/${listener.lab}/channels`, {
    method: "POST",
    headers: { Authorization: `Bearer ${listener.key}` },
    body: JSON.stringify(channelFor(listener, subscription)),
  });
  return response.ok ? { ...listener, channel: (await response.json()).id, movedTo: subscription.endpoint } : listener;
}

/** Gives every lab the browser's new subscription, with no page open. What fails here is made good at the next visit. */
export async function renewSubscription(pushManager: PushManager): Promise<void> {
  const listeners = await readListeners();
  if (listeners.length === 0) return;
  const { key } = await (await fetch("/api/v1/push-key")).json();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  await writeListeners(await Promise.all(listeners.map((one) => move(one, subscription).catch(() => one))));
}
