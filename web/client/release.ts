const RELOADED = "athanor.reloadedFrom";

/** Its name has a hash of the whole site in it. */
const ENTRY = document.querySelector("script[type=module]")?.getAttribute("src") ?? "";

/** Not every browser tells the service worker that a load is a reload, so its copy of the page goes first. */
export async function reloadFromServer(): Promise<void> {
  try {
    for (const name of await caches.keys()) await (await caches.open(name)).delete("/", { ignoreVary: true });
  } catch {
    // By plain http there are no caches, and no service worker.
  }
  location.reload();
}

/** A page reloads by itself only once: if the same code comes back, so would the fault. */
export function reloadOnce(): void {
  if (sessionStorage.getItem(RELOADED) === ENTRY) return;
  sessionStorage.setItem(RELOADED, ENTRY);
  reloadFromServer();
}

/** For when a part of the site can't be fetched. If a deploy has replaced this page's files, the new page has its own. */
export async function reloadIfReplaced(): Promise<void> {
  const files: string[] = await fetch("/offline.json", { cache: "no-store" })
    .then((answer) => answer.json())
    .catch(() => [ENTRY]);
  if (!files.includes(ENTRY)) reloadOnce();
}
