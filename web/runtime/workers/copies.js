// The copies of one deployment's files on the device. Each is checked against its checksum as it is stored.

import deployment from "rockfall:deployment";
import { XzReadableStream } from "xz-decompress";

export const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
export const { scope } = worker.registration;
/** Other copies of Rockfall may share this origin, and its caches. */
const FAMILY = `rockfall site ${new URL(scope).pathname} `;
const CACHE = FAMILY + deployment.version;

const earlierCaches = async () => (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);

export const dropEarlier = async () => Promise.all((await earlierCaches()).map((name) => caches.delete(name)));
export const dropAll = () => caches.delete(CACHE);

/** The response, if it is the very file. @param {string} path @param {Response | undefined} response */
async function ifIntact(path, response) {
  const content = await response?.clone().arrayBuffer();
  const digest = content && new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return digest && btoa(String.fromCharCode(...digest)) === deployment.files[path].checksum ? response : undefined;
}

/** The copy of a file, if it is there. @param {string} path */
export const uncheckedCopyOf = (path, cacheName = CACHE) =>
  caches.match(scope + path, { cacheName, ignoreVary: true }).catch(() => undefined);

/** The copy of a file, if it is there and intact. @param {string} path */
export const copyOf = async (path, cacheName = CACHE) =>
  ifIntact(path, await uncheckedCopyOf(path, cacheName)).catch(() => undefined);

export async function dropDamaged() {
  const cache = await caches.open(CACHE);
  for (const path in deployment.files) if (!(await copyOf(path))) await cache.delete(scope + path);
}

/** Rejects unless the response is the very file. @param {string} path @param {Response} response */
export async function store(path, response) {
  if (!(await ifIntact(path, response))) throw new Error(`${path} is damaged.`);
  await (await caches.open(CACHE)).put(scope + path, response);
}

/** @param {string} path @param {RequestCache} cache */
async function fetchAndStore(path, cache) {
  const { packed } = deployment.files[path];
  const response = await fetch(packed ?? path, { cache });
  const headers = { "Content-Type": path.endsWith(".wasm") ? "application/wasm" : "application/octet-stream" };
  await store(
    path,
    packed && response.body ? new Response(new XzReadableStream(response.body), { headers }) : response,
  );
}

/** Stores a file, which an earlier deployment or the visit itself has most likely fetched. @param {string} path */
async function keep(path) {
  if (await copyOf(path)) return;
  const earlier = await copyOf(path, (await earlierCaches()).at(-1));
  if (earlier) await store(path, earlier);
  else if (!deployment.files[path].onDemand) {
    await fetchAndStore(path, "force-cache").catch(() => fetchAndStore(path, "reload"));
  }
}

/** Checks every copy, stores every file that it can, and says whether that was all. */
export async function keepAll() {
  const outcomes = await Promise.allSettled(Object.keys(deployment.files).map(keep));
  return outcomes.every(({ status }) => status === "fulfilled");
}
