// The service worker. It keeps one release whole, and an earlier one while a page may be using that.
// `build/site` puts SITE before this text.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const PREFIX = `oshihiki ${scope} `;
const OWN = PREFIX + SITE.release;

const otherCaches = async () =>
  (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== OWN);

async function keepWeights() {
  const cache = await caches.open(OWN);
  if (await cache.match(SITE.weights)) return;
  const response =
    (await caches.match(SITE.weights)) ??
    (await fetch(SITE.weights, { integrity: SITE.integrity }));
  await cache.put(SITE.weights, response);
}

/** If any part fails, the release before this one goes on. */
async function install() {
  const page = await (await fetch(scope, { cache: "reload" })).text();
  if (!page.includes(SITE.release)) throw new Error("the host has the page of another release");
  const cache = await caches.open(OWN);
  // Only what is outside the release's folder can change and keep its name.
  const request = (/** @type {string} */ file) =>
    new Request(file, { cache: file.includes("/") ? "default" : "reload" });
  await cache.addAll(SITE.files.map(request));
  await cache.put(scope, new Response(page, { headers: { "content-type": "text/html" } }));
  // Whoever could review three-player games offline still can.
  for (const name of await otherCaches()) {
    const kept = await (await caches.open(name)).keys();
    if (kept.some(({ url }) => url.endsWith(".safetensors"))) await keepWeights();
  }
  await worker.skipWaiting();
}

/** For when a page of this release has opened. */
async function sweep() {
  const names = await otherCaches();
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const { installing, waiting } = worker.registration;
  if (installing || waiting) return;
  if (pages.filter(({ url }) => url.startsWith(scope)).length > 1) return;
  await Promise.all(names.map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function respond(request) {
  const [address] = request.url.split(/[?#]/);
  const file = address === `${scope}index.html` ? scope : address;
  const kept =
    (await caches.match(file, { cacheName: OWN, ignoreVary: true })) ??
    (await caches.match(file, { ignoreVary: true }));
  return kept ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(scope)) event.respondWith(respond(event.request));
});
worker.addEventListener("message", (event) => {
  const { type, release } = event.data;
  event.source?.postMessage({ release: SITE.release });
  if (type === "keep-weights") event.waitUntil(keepWeights());
  else if (release === SITE.release) event.waitUntil(sweep());
});
