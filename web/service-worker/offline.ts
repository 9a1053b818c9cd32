const CACHE_NAME = "athanor-site";
const PAGE = "/";
const PAGE_FIRST_MS = 2000;

/** Keeps one release of the site whole: its files first, and only then the page that asks for them. */
export async function keepSite(): Promise<void> {
  const [cache, page] = await Promise.all([caches.open(CACHE_NAME), fetch(PAGE)]);
  const kept = await cache.match(PAGE);
  if (!page.ok || (kept && (await kept.text()) === (await page.clone().text()))) return;
  const files: string[] = await (await fetch("/offline.json")).json();
  await cache.addAll(files);
  await cache.put(PAGE, page);
  for (const request of await cache.keys()) {
    if (![PAGE, ...files].includes(new URL(request.url).pathname)) await cache.delete(request);
  }
}

/** Undefined for what is none of our business, such as the API. */
export function answerFor(event: FetchEvent): Promise<Response> | undefined {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (pathname.startsWith("/assets/"))
    return caches.match(pathname, { ignoreVary: true }).then((kept) => kept ?? fetch(request));
  if (request.mode !== "navigate" || pathname.startsWith("/api/")) return undefined;
  event.waitUntil(new Promise((later) => setTimeout(later, PAGE_FIRST_MS)).then(keepSite).catch(() => {}));
  return fetch(request).catch(async () => (await caches.match(PAGE, { ignoreVary: true })) ?? Response.error());
}
