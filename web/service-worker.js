// Keeps one release for use offline. The page and the host's own files come from the network first, so a new release
// shows at the next visit. A release's folder never changes, so it comes from the cache first.

/* global RELEASE, FILES */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const folder = worker.registration.scope;
/** Other copies of the app may share the origin. */
const family = `gpu-breakeven ${folder} `;
const own = family + RELEASE;
const PAGE = `${folder}index.html`;
/** How long a slow network may keep a visitor from the copy that they have. */
const PATIENCE_MS = 4000;

/** @type {(url: string) => Promise<Response>} */
const fetchFresh = (url) => fetch(url, { cache: "no-cache" });

/** @type {(file: [url: string, integrity: string]) => Promise<[string, Response]>} */
async function fetchChecked([url, integrity]) {
  // The browser's own cache may hold the bad copy.
  const response = await fetch(url, { integrity }).catch(() => fetch(url, { integrity, cache: "reload" }));
  return [url, response];
}

async function install() {
  const page = await fetchFresh(PAGE);
  // While a host is uploading, the page may be of another release. The next visit tries again.
  const html = await page.clone().text();
  if (!html.includes(RELEASE) || !html.includes("</html>")) throw new Error("The page is of another release, or cut short.");
  // A file that arrives cut short or changed fails its hash, and then none is kept.
  const files = await Promise.all(Object.entries(FILES).map(fetchChecked));
  const cache = await caches.open(own);
  await Promise.all(files.map(([url, response]) => cache.put(url, response)));
  // Some servers redirect index.html to its folder, and a redirected response cannot answer a visit.
  await cache.put(PAGE, new Response(page.body, { headers: page.headers }));
  await Promise.race([keepHostFiles().catch(() => {}), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  await worker.skipWaiting();
}

/** The page fetched these before this worker could see it. */
async function keepHostFiles() {
  await networkFirst(`${folder}icon.svg`);
  const { logo } = await (await networkFirst(`${folder}config.json`)).json();
  if (logo) await networkFirst(new URL(logo, folder).href);
}

async function activate() {
  // The release before this one stays, for the tabs that still have it open.
  const others = (await caches.keys()).filter((name) => name.startsWith(family) && name !== own);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {string} url */
async function networkFirst(url) {
  if (!url.startsWith(`${location.origin}/`)) return Response.error();
  const cache = await caches.open(own);
  const fresh = fetchFresh(url).then(async (response) => {
    // A "not found" is kept too, so that a file that is meant to be absent is no fault offline.
    if (response.status < 500) await cache.put(url, response.clone());
    return response;
  });
  return orKept(fresh, await cache.match(url));
}

/** @type {(fresh: Promise<Response>, kept: Response | undefined) => Promise<Response>} */
function orKept(fresh, kept) {
  if (!kept) return fresh;
  const usable = fresh.then((response) => (response.status < 500 ? response : kept)).catch(() => kept);
  return Promise.race([usable, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept))]);
}

/** @type {(request: Request) => Promise<Response> | undefined} Nothing, for what is not the app's to answer. */
function answer(request) {
  const url = request.url.replace(/[?#].*/, "");
  if (request.method !== "GET" || !url.startsWith(folder)) return undefined;
  // The page asks for a reload only when the copy that it was given is damaged.
  if (url.startsWith(`${folder}release-`) && request.cache === "reload") return undefined;
  if (url.startsWith(`${folder}release-`)) return caches.match(url).then((kept) => kept ?? fetch(request));
  if (url === folder || url === PAGE) {
    // A newer page is not kept here: its own service worker keeps it, together with the files that it needs.
    const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" });
    return caches.match(PAGE, { cacheName: own }).then((kept) => orKept(fresh, kept));
  }
  return url === `${folder}config.json` || request.destination === "image" ? networkFirst(url) : undefined;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const response = answer(event.request);
  if (response) event.respondWith(response);
});
