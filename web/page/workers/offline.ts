// The service worker. Each build of the site has a folder and a cache of its own, so an open page is only ever
// served its own build.

declare const self: ServiceWorkerGlobalScope;
/** `web/build` fills these in. The files are those that a cliff needs. */
declare const BUILD: string;
declare const FILES: string;

const scope = self.registration.scope;
const buildCache = `${scope} ${BUILD}`;
/** An edition's module never changes, so it outlasts builds. */
const editionCache = `${scope} editions`;
const FRONT_PAGES = ["", "index", "index.html"].map((file) => scope + file);

function cacheFor(address: string): string | undefined {
  if (address.startsWith(`${scope}edition-`)) return editionCache;
  return address.startsWith(`${scope}${BUILD}/`) ? buildCache : undefined;
}

async function keep(address: string, response: Response, cacheName = buildCache): Promise<void> {
  if (!response.ok) throw new Error(`${address} gave ${response.status}`);
  // A copy forgets that it was redirected. A browser will not show a page that was.
  await (await caches.open(cacheName)).put(address, new Response(await response.blob(), response));
}

async function fetchAndKeep(address: string): Promise<void> {
  await keep(address, await fetch(address, { cache: "no-cache" }), cacheFor(address));
}

async function install(): Promise<void> {
  await Promise.all([scope, ...FILES.split(" ").map((file) => scope + file)].map(fetchAndKeep));
  await self.skipWaiting();
}

async function answer(event: FetchEvent, address: string): Promise<Response> {
  const own = await caches.match(FRONT_PAGES.includes(address) ? scope : address, { cacheName: buildCache });
  // Some hosts take the `.html` off an address.
  const kept = own ?? (await caches.match(address)) ?? (await caches.match(`${address}.html`));
  if (kept) return kept;
  const response = await fetch(event.request);
  const cacheName = cacheFor(address);
  if (cacheName && response.ok) event.waitUntil(keep(address, response.clone(), cacheName));
  return response;
}

/** Earlier builds go once the only page that is open is of this one. */
async function dropEarlierBuilds(): Promise<void> {
  const windows = await self.clients.matchAll({ type: "window" });
  if (windows.filter(({ url }) => cacheFor(url) !== buildCache).length > 1) return;
  const isEarlier = (name: string) => name.startsWith(`${scope} `) && ![buildCache, editionCache].includes(name);
  const isUpdating = self.registration.installing ?? self.registration.waiting;
  if (!isUpdating) await Promise.all((await caches.keys()).filter(isEarlier).map((name) => caches.delete(name)));
}

/** Fetches what a page will need later, and says whether all of it is now kept. */
async function complete(addresses: string[]): Promise<boolean> {
  if (!addresses.every(cacheFor)) return false;
  try {
    await Promise.all(addresses.map(async (address) => (await caches.match(address)) ?? fetchAndKeep(address)));
  } catch {
    return false;
  }
  await dropEarlierBuilds();
  return true;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("message", (event) => {
  event.waitUntil(complete(event.data as string[]).then((isWhole) => event.ports[0]?.postMessage(isWhole)));
});
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  if (event.request.method === "GET" && address.startsWith(scope)) event.respondWith(answer(event, address));
});

export {};
