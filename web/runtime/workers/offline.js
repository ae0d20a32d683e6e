// The service worker: keeps one whole deployment on the device.
//
// index.html names every asset by its hash, so whichever index.html the page starts from decides the version of all
// the rest. Online that is the host's. Offline it is the kept one, which is stored only with all of its assets.

import deployment from "rockfall:deployment";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Other copies of Rockfall may share this origin, and its caches. */
const FAMILY = `rockfall site ${new URL(scope).pathname} `;
const CACHE = FAMILY + deployment.version;
const PAGE = "index.html";
/** How long a poor connection may hold up a page that the device has. */
const PATIENCE_MS = 1500;

/** Written as a request's `integrity` wants it. @param {ArrayBuffer} content */
async function checksum(content) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return `sha256-${btoa(String.fromCharCode(...digest))}`;
}

/** The kept copy of a file, if it is intact. @param {string} path */
async function kept(path, cacheName = CACHE) {
  try {
    const response = await caches.match(scope + path, { cacheName, ignoreVary: true });
    const content = await response?.clone().arrayBuffer();
    return content && (await checksum(content)) === deployment.files[path].integrity ? response : undefined;
  } catch {
    return undefined;
  }
}

/** Stores a file, which an earlier deployment or the visit itself has most likely fetched. @param {string} path */
async function keep(path) {
  if (await kept(path)) return;
  const earlier = await kept(path, (await earlierCaches()).at(-1));
  if (!earlier && deployment.files[path].onDemand) return;
  const { integrity } = deployment.files[path];
  await store(
    path,
    earlier ??
      (await fetch(path, { integrity, cache: "force-cache" }).catch(() => fetch(path, { integrity, cache: "reload" }))),
  );
}

/** @type {(path: string, response: Response) => Promise<void>} */
const store = async (path, response) => (await caches.open(CACHE)).put(scope + path, response);

const earlierCaches = async () => (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);

/** Stores every file that it can, and says whether that was all. */
async function keepAll() {
  const outcomes = await Promise.allSettled(Object.keys(deployment.files).map(keep));
  return outcomes.every(({ status }) => status === "fulfilled");
}

/** @type {Promise<unknown> | undefined} */
let mending;

/** One bad copy makes the others suspect, also those that this visit does not ask for. */
function mend() {
  mending ??= keepAll().finally(() => {
    mending = undefined;
  });
  return mending;
}

async function install() {
  if (await keepAll()) return worker.skipWaiting();
  await caches.delete(CACHE);
  throw new Error("This deployment is incomplete, so the earlier one stays.");
}

async function activate() {
  await Promise.all((await earlierCaches()).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {FetchEvent} event @param {string} path */
async function serveFile(event, path) {
  const copy = await kept(path);
  if (copy) return copy;
  const response = await fetch(event.request);
  if (!deployment.files[path].onDemand) event.waitUntil(mend());
  else if (response.ok) event.waitUntil(store(path, response.clone()).catch(() => undefined));
  return response;
}

/** @param {FetchEvent} event */
async function servePage(event) {
  const latest = fetch(event.request, { cache: "no-cache" });
  const soon = Promise.race([
    latest.then((response) => (response.status < 400 ? response : undefined)).catch(() => undefined),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)),
  ]);
  const copy = await kept(PAGE);
  if (!copy) event.waitUntil(mend());
  // Made anew, since a navigation refuses a response that was redirected, as some hosts do with index.html.
  return (await soon) ?? (copy ? new Response(copy.body, copy) : latest);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { url, method, mode } = event.request;
  if (method !== "GET" || !url.startsWith(scope)) return;
  const path = url.slice(scope.length).split(/[?#]/)[0] || PAGE;
  if (path === PAGE && mode === "navigate") event.respondWith(servePage(event));
  else if (Object.hasOwn(deployment.files, path)) event.respondWith(serveFile(event, path));
});
