// The service worker: serves one whole deployment from the device.
//
// index.html names every asset by its hash, so whichever index.html the page starts from decides the version of all
// the rest. Online that is the host's. Offline it is the device's, which is stored only with all of its assets.

import deployment from "rockfall:deployment";
import { copyOf, dropAll, dropDamaged, dropEarlier, keepAll, scope, store, uncheckedCopyOf, worker } from "./copies.js";

const PAGE = "index.html";
/** How long a poor connection may hold up a page that the device has. */
const PATIENCE_MS = 1500;

/** @type {Promise<unknown> | undefined} */
let mending;

/** One bad copy makes the others suspect, also those that this visit does not ask for. */
function mend() {
  mending ??= keepAll().finally(() => {
    mending = undefined;
  });
  return mending;
}

/**
 * Without its address. A worker then sees its own query, and a navigation takes a page that the host had redirected.
 * @param {Response} copy
 */
const anew = (copy) => new Response(copy.body, copy);

async function install() {
  if (await keepAll()) return worker.skipWaiting();
  await dropAll();
  throw new Error("This deployment is incomplete, so the earlier one stays.");
}

/** @param {FetchEvent} event @param {string} path */
async function serveFile(event, path) {
  const { onDemand } = deployment.files[path];
  // Python starts from its three large files unchecked, since hashing them is slow. A retry means that it failed to.
  const retrying = /worker-\w+\.js\?retry/.test(event.request.url);
  if (retrying) await dropDamaged().catch(() => undefined);
  // The worker reads two of them from the cache itself. Only Pyodide's script, which it imports, comes through here.
  const isStarting = path.includes("/pyodide.asm-") && event.request.destination !== "";
  const copy = await (isStarting ? uncheckedCopyOf : copyOf)(path);
  if (copy) return retrying || copy.redirected ? anew(copy) : copy;
  if (!onDemand) event.waitUntil(mend());
  const response = await fetch(event.request);
  if (onDemand) event.waitUntil(store(path, response.clone()).catch(() => undefined));
  return response;
}

/** @param {FetchEvent} event */
async function servePage(event) {
  const latest = fetch(event.request, { cache: "no-cache" });
  const soon = Promise.race([
    latest.then((response) => (response.status < 400 ? response : undefined)).catch(() => undefined),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)),
  ]);
  const copy = await copyOf(PAGE);
  if (!copy) event.waitUntil(mend());
  return (await soon) ?? (copy ? anew(copy) : latest);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(dropEarlier().then(() => worker.clients.claim())));
worker.addEventListener("fetch", (event) => {
  const { url, method, mode } = event.request;
  if (method !== "GET" || !url.startsWith(scope)) return;
  const path = url.slice(scope.length).split(/[?#]/)[0] || PAGE;
  if (path === PAGE && mode === "navigate") event.respondWith(servePage(event));
  else if (Object.hasOwn(deployment.files, path)) event.respondWith(serveFile(event, path));
  // The page asks for a packed file only when the device lacks its copy.
  else if (Object.values(deployment.files).some(({ packed }) => packed === path)) event.waitUntil(mend());
});
