// The page's way to Python, which runs in a worker. Importing this module starts it.

/** @import { Calls } from "./bridge.js" */
/** @import { FromWorker, ToWorker } from "./messages.js" */
import { signal } from "@preact/signals";
import { launch, obstacle } from "./launch.js";
import { isOnDevice, keepForOffline } from "./offline.js";
import { decode, encode } from "./wire.js";

/**
 * @typedef {object} Status
 * @property {"loading" | "ready" | "failed"} phase
 * @property {number} progress of the load, from 0 to 1
 * @property {string} message what is happening or what went wrong, fit to show
 * @property {number} generation rises when a running Python is lost, and its session with it
 */

/**
 * @typedef {object} Job
 * @property {Uint8Array} request
 * @property {(value: unknown) => void} resolve
 * @property {(error: unknown) => void} reject
 * @property {(value: unknown) => void} [onProgress]
 */

/** Seconds of silence after which a worker that owes us a message is taken for dead. */
const PATIENCE = 30;
/** A Python that is lost more often than this within a minute is not restarted unasked. */
const MAX_RESTARTS = 2;
/** Copying the site to the device waits this long after Python is ready, so that the answers come first. */
const OFFLINE_DELAY_MS = 500;

/** Python declined a request, for a reason that `message` gives in words fit to show. */
export class Refusal extends Error {
  name = "Refusal";
}

export const status = signal(/** @type {Status} */ ({ phase: "loading", progress: 0, message: "", generation: 0 }));

/** @type {Map<number, Job>} */
const jobs = new Map();
let lastJob = 0;
/** @type {Worker | undefined} */
let worker;
let silence = 0;
/** When Python was lost. @type {number[]} */
let losses = [];

/**
 * Calls a handler of `rockfall.bridge`. A call made before Python is ready waits for it, also through a `retry`.
 * Rejects with an AbortError once `signal` aborts, with a Refusal, or with another Error after a fault.
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name]["args"]} args
 * @param {{signal?: AbortSignal, onProgress?: (value: Calls[Name]["progress"]) => void}} options
 * @returns {Promise<Calls[Name]["result"]>}
 */
export function call(name, args, { signal, onProgress } = {}) {
  const job = ++lastJob;
  const abort = () => {
    jobs.get(job)?.reject(signal?.reason);
    if (jobs.delete(job)) send({ kind: "cancel", job });
  };
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", abort);
    const request = encode([name, args]);
    jobs.set(job, /** @type {Job} */ ({ request, resolve, reject, onProgress }));
    send({ kind: "start", job, request });
  }).finally(() => signal?.removeEventListener("abort", abort));
}

/** Starts Python again after a failure. */
export function retry() {
  if (status.peek().phase === "failed") startAfresh();
}

let usesCopies = true;

/** Gets past every cache, and has the service worker check its copies. */
function startAfresh() {
  usesCopies = false;
  start(`?retry=${Date.now()}`);
}

/** @param {ToWorker} message */
function send(message) {
  worker?.postMessage(message);
}

/** @param {Partial<Status>} change */
function report(change) {
  status.value = { ...status.peek(), ...change };
}

function start(query = "") {
  if (obstacle()) return report({ phase: "failed", message: obstacle() });
  const launched = window.launched ?? launch(query);
  delete window.launched;
  worker = launched.worker;
  silence = 0;
  report({ phase: "loading", progress: 0, message: "Loading Python" });

  /** @param {MessageEvent<FromWorker> | ErrorEvent} event */
  const hear = (event) => {
    if (worker !== launched.worker) return;
    if ("data" in event) return receive(event.data);
    event.preventDefault();
    lose(event.message || "its script could not be fetched");
  };
  worker.onmessage = worker.onerror = hear;
  for (const [job, { request }] of jobs) send({ kind: "start", job, request });
  launched.unheard.forEach(hear);
}

/** @param {FromWorker} message */
function receive(message) {
  silence = 0;
  if (message.kind === "loading") return report({ progress: message.progress });
  if (message.kind === "failed") return lose(message.reason);
  if (message.kind === "ready") {
    if (message.lifeline) watch(message.lifeline, worker);
    setTimeout(keepForOffline, OFFLINE_DELAY_MS);
    return report({ phase: "ready", progress: 1, message: "" });
  }
  const job = jobs.get(message.job);
  if (!job) return; // Cancelled while this reply was on its way.
  const value = decode(message.reply);
  if (message.kind === "progress") return job.onProgress?.(value);
  jobs.delete(message.job);
  if (message.kind === "result") return job.resolve(value);
  if (message.kind === "refusal") return job.reject(new Refusal(String(value)));
  const [summary, traceback] = /** @type {string[]} */ (value);
  console.error(traceback);
  job.reject(new Error(summary));
}

/** Gives up on the worker. One that was running is replaced, and the jobs that it had fail. @param {string} reason */
function lose(reason) {
  worker?.terminate();
  worker = undefined;
  const { phase, generation } = status.peek();
  if (phase === "loading" && usesCopies && isOnDevice()) return startAfresh();
  if (phase === "loading") return report({ phase: "failed", message: `Python could not be loaded: ${reason}.` });

  const message = `Python stopped unexpectedly: ${reason}.`;
  for (const job of jobs.values()) job.reject(new Error(message));
  jobs.clear();
  losses = [...losses.filter((time) => time > Date.now() - 60_000), Date.now()];
  if (losses.length > MAX_RESTARTS) report({ phase: "failed", message });
  else start();
  report({ generation: generation + 1 });
}

/** The lock becomes ours only when the worker that holds it is gone. @type {(lock: string, holder?: Worker) => void} */
function watch(lock, holder) {
  navigator.locks.request(lock, () => worker === holder && lose("the browser ended it")).catch(() => undefined);
}

// Counts ticks and not the clock, so that a sleeping laptop or a frozen tab is not taken for a hang.
setInterval(() => {
  const waiting = worker && (status.peek().phase === "loading" || jobs.size > 0);
  silence = waiting ? silence + 1 : 0;
  if (silence >= PATIENCE) lose(`nothing happened for ${PATIENCE} seconds`);
}, 1000);

start();
