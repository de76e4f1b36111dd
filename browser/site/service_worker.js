// Keeps the app for when there is no network. It never touches the history, which is in IndexedDB.
// The build puts RELEASE above this: the page itself, and the paths of all its files.
/* global RELEASE */

const worker = /** @type {any} */ (self);
const ROOT = worker.registration.scope;
// reader/download.js fills the same cache. Two copies of the app may share a host.
const CACHE = `sheetscan ${ROOT}`;

/** @param {string} path */
const addressOf = (path) => new URL(path, ROOT).href;
/** Their paths change with their content, so a stored one is never out of date. */
const FILES = new Set(RELEASE.files.map(addressOf));
const PAGES = [ROOT, addressOf("index.html")];

/** A release takes over only once it is stored whole. */
async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all([...FILES].map(async (file) => (await cache.match(file)) ?? cache.add(file)));
  await worker.skipWaiting();
}

/** Not when a release takes over: a page of the one before may be loading at that moment. */
async function dropEarlierReleases() {
  const cache = await caches.open(CACHE);
  const stored = await cache.keys();
  if (worker.registration.installing || worker.registration.waiting) return;
  await Promise.all(stored.filter(({ url }) => !FILES.has(url)).map((old) => cache.delete(old)));
}

/**
 * One that is missing is stored again: another site on the same host may have emptied the caches.
 * @param {Request} request
 */
async function appFile(request) {
  const cache = await caches.open(CACHE);
  const stored = await cache.match(request, { ignoreVary: true });
  if (stored) return stored;
  const response = await fetch(request);
  if (response.ok) await cache.put(request, response.clone()).catch(console.warn);
  return response;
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
    event.respondWith(appFile(request));
  }
};
