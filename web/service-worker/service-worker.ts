import { answerFor, keepSite } from "./offline.ts";
import { renewSubscription } from "./renewal.ts";

declare const self: ServiceWorkerGlobalScope;

interface Pushed {
  title: string;
  body: string;
  url: string;
  tag: string;
}

self.addEventListener("install", (event) => event.waitUntil(Promise.allSettled([self.skipWaiting(), keepSite()])));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

// A browser ends a subscription whose pushes show nothing, so even an empty one does.
self.addEventListener("push", (event) => {
  const { title = "Athanor", body, url = "/", tag }: Partial<Pushed> = event.data?.json() ?? {};
  event.waitUntil(self.registration.showNotification(title, { body, tag, data: url, icon: "/icon-192.png" }));
});

self.addEventListener("pushsubscriptionchange", (event) =>
  event.waitUntil(renewSubscription(self.registration.pushManager)),
);

/** In a page that has that lab open already, if there is one. */
async function open(link: string): Promise<unknown> {
  const { pathname, search } = new URL(link, self.location.origin);
  const lab = pathname.split("/").slice(0, 3).join("/");
  const page = (await self.clients.matchAll({ type: "window" })).find(({ url }) =>
    new URL(url).pathname.startsWith(lab),
  );
  return page
    ? Promise.allSettled([page.focus(), page.navigate(pathname + search)])
    : self.clients.openWindow(pathname + search);
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});

self.addEventListener("fetch", (event) => {
  const answer = answerFor(event);
  if (answer) event.respondWith(answer);
});
