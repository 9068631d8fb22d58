// The service worker, which keeps the site for use offline. `site/build` writes RELEASE and FILES above this line.
//
// Each release has its own cache, and the oldest is served until `releases.js` deletes it.

/* global RELEASE, FILES */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = new URL(".", location.href);
const PREFIX = `woundbook ${ROOT.pathname} release `;

/**
 * @param {string} file
 * @returns {Promise<Response>}
 */
async function download(file) {
  // A file in a release's folder never changes. The others may be stale in any cache on the way.
  const response = await fetch(file, { cache: file.startsWith(RELEASE) ? "default" : "reload" });
  const body = await response.blob();
  const isPage = file.endsWith(".html") || file === "./";
  // Some hosts answer for a missing file with a page, and a release may be half uploaded.
  const isRight = isPage ? (await body.text()).includes(RELEASE) : !body.type.startsWith("text/html");
  if (!response.ok || !isRight) throw new Error(`${file} is not of this release.`);
  // Made anew, since a browser will not show a stored page that was reached by a redirect.
  return new Response(body, { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } });
}

async function install() {
  const files = [...FILES, "./"];
  const responses = await Promise.all(files.map(download));
  const [inUse, ...unused] = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  await Promise.all(unused.map((name) => caches.delete(name)));
  // One with no front page was cut short.
  if (inUse && !(await caches.match(ROOT, { cacheName: inUse }))) await caches.delete(inUse);
  const cache = await caches.open(PREFIX + RELEASE);
  for (const [index, file] of files.entries()) await cache.put(file, responses[index]);
  await worker.skipWaiting();
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const kept = caches.match(event.request, { ignoreSearch: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
