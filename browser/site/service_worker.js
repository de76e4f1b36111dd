// Keeps the app for when there is no network. It never touches the history, which is in IndexedDB.
// The build puts RELEASE above this: the page itself, and the SHA-256 of each file by its path.
/* global RELEASE */

const worker = /** @type {any} */ (self);
const ROOT = worker.registration.scope;
// reader/download.js fills the same cache. Two copies of the app may share a host.
const CACHE = `sheetscan ${ROOT}`;

/** @param {string} path */
const addressOf = (path) => new URL(path, ROOT).href;
/** Their paths change with their content, so a stored one is never out of date. */
const FILES = new Map(Object.entries(RELEASE.files).map(([path, hash]) => [addressOf(path), hash]));
const PAGES = [ROOT, addressOf("index.html")];

/** @type {(response: Response, hash: string) => Promise<boolean>} */
async function isWhole(response, hash) {
  const digest = await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer());
  return btoa(String.fromCharCode(...new Uint8Array(digest))) === hash;
}

/**
 * One that is missing or damaged is stored again: another site on the same host may have emptied
 * the caches. A half-uploaded one fails, and is not kept.
 * @param {string} address
 */
async function wholeFile(address) {
  const [cache, hash] = [await caches.open(CACHE), FILES.get(address)];
  const stored = await cache.match(address, { ignoreVary: true });
  if (!hash) return { response: stored ?? (await fetch(address)), kept: true };
  if (stored && (await isWhole(stored, hash))) return { response: stored, kept: true };
  // Not through the browser's own cache: a host may vouch for a spoilt copy there by its date.
  const response = await fetch(address, { integrity: `sha256-${hash}`, cache: "reload" });
  const kept = await cache.put(address, response.clone()).then(
    () => true,
    () => false,
  );
  return { response, kept };
}

/** A release takes over only once it is stored whole. File by file, which bounds the memory. */
async function install() {
  for (const address of FILES.keys()) {
    if (!(await wholeFile(address)).kept) throw new Error(`${address} could not be stored.`);
  }
  await worker.skipWaiting();
}

/** Not when a release takes over: a page of the one before may be loading at that moment. */
async function dropEarlierReleases() {
  const cache = await caches.open(CACHE);
  const stored = await cache.keys();
  if (worker.registration.installing || worker.registration.waiting) return;
  await Promise.all(stored.filter(({ url }) => !FILES.has(url)).map((old) => cache.delete(old)));
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(worker.clients.claim());
worker.onfetch = (/** @type {any} */ event) => {
  const { request } = event;
  if (request.mode === "navigate" && PAGES.includes(request.url.split(/[?#]/)[0])) {
    const headers = { "Content-Type": "text/html; charset=utf-8" };
    event.respondWith(new Response(RELEASE.page, { headers }));
    event.waitUntil(dropEarlierReleases());
  } else if (request.method === "GET" && request.url.startsWith(addressOf("app-"))) {
    event.respondWith(wholeFile(request.url).then(({ response }) => response));
  }
};
