const CACHE_NAME = "athanor-site";
const PAGE = "/";
const LIST = "/offline.json";
const PAGE_FIRST_MS = 2000;

/**
 * Keeps one release of the site whole: its files first, and only then the page that asks for them. The files of the
 * release before stay too, for the pages that were opened from it.
 */
export async function keepSite(): Promise<void> {
  const [cache, page] = await Promise.all([caches.open(CACHE_NAME), fetch(PAGE)]);
  const kept = await cache.match(PAGE, { ignoreVary: true });
  if (!page.ok || (kept && (await kept.text()) === (await page.clone().text()))) return;
  const files: string[] = await (await fetch(LIST)).json();
  const older: string[] = (await (await cache.match(LIST))?.json()) ?? [];
  await cache.addAll(files);
  await cache.put(PAGE, page);
  await cache.put(LIST, new Response(JSON.stringify(files)));
  for (const request of await cache.keys()) {
    if (![PAGE, LIST, ...files, ...older].includes(new URL(request.url).pathname)) await cache.delete(request);
  }
}

/** The kept page opens with no wait for the network, and a new release is fetched for the next visit. A reload asks first. */
async function pageFor(request: Request): Promise<Response> {
  const kept = await caches.match(PAGE, { ignoreVary: true });
  if (!kept) return fetch(request);
  return ["no-cache", "reload"].includes(request.cache) ? fetch(request).catch(() => kept) : kept;
}

/** Undefined for what is none of our business, such as the API. */
export function answerFor(event: FetchEvent): Promise<Response> | undefined {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (pathname.startsWith("/assets/"))
    return caches.match(pathname, { ignoreVary: true }).then((kept) => kept ?? fetch(request));
  if (request.mode !== "navigate" || !(pathname === PAGE || pathname.startsWith("/lab/"))) return undefined;
  event.waitUntil(new Promise((later) => setTimeout(later, PAGE_FIRST_MS)).then(keepSite).catch(() => {}));
  return pageFor(request);
}
