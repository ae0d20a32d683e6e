// The page's side of keeping the site on the device.

/** Whether the service worker served this visit. */
export function isOnDevice() {
  try {
    return Boolean(navigator.serviceWorker.controller);
  } catch {
    return false;
  }
}

export async function keepForOffline() {
  try {
    if (!isOnDevice()) navigator.serviceWorker.addEventListener("controllerchange", keepWhatItMissed, { once: true });
    await navigator.serviceWorker.register("offline.js");
  } catch {
    // Denied, or not on HTTPS: the page works as ever, but only online.
  }
}

/** A file that is on demand is kept as it passes the service worker, so one that came too early is asked for again. */
function keepWhatItMissed() {
  new PerformanceObserver((list) => {
    for (const { name, workerStart } of /** @type {PerformanceResourceTiming[]} */ (list.getEntries())) {
      if (!workerStart && name.includes("/assets/") && !name.includes(".xz") && !asked.has(name)) {
        asked.add(name);
        fetch(name).catch(() => undefined);
      }
    }
  }).observe({ type: "resource", buffered: true });
}

/** @type {Set<string>} */
const asked = new Set();
