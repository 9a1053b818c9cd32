import { createStore, get, set } from "idb-keyval";

/** A seat that this device is pushed to for. The service worker can't read the saved keys, so pages copy these for it. */
export interface Listener {
  lab: string;
  key: string;
  channel?: string;
  /** The address that the service worker has moved it to, until a page has taken note. */
  movedTo?: string;
  scope: "all" | "mine";
  audience: "table" | "referee";
}

const store = createStore("athanor-push", "listeners");

export async function readListeners(): Promise<Listener[]> {
  return (await get<Listener[]>("all", store)) ?? [];
}

export function writeListeners(listeners: Listener[]): Promise<void> {
  return set("all", listeners, store);
}

/** The body of `POST /channels`. What the old channel had yet to hear goes to the new one. */
export function channelFor({ channel, scope, audience }: Listener, subscription: PushSubscription): object {
  const { endpoint: url, keys } = subscription.toJSON();
  return { kind: "push", url, keys, scope, audience, replaces: channel };
}
