// The Python worker: runs the page's jobs a slice at a time, in turn.
//
// Static hosts give no SharedArrayBuffer, so nothing can interrupt Python. Instead the worker returns to its event
// loop after every slice, where it hears of new jobs and of cancelled ones.

/** @import { FromWorker, ToWorker } from "../messages.js" */
import { startPython } from "./interpreter.js";

/** @param {FromWorker} message @param {Transferable[]} transfer */
const tell = (message, transfer = []) => postMessage(message, transfer);

/** @param {unknown} error */
const fail = (error) => tell({ kind: "failed", reason: error instanceof Error ? error.message : String(error) });

// The bridge catches whatever a handler raises, so an error that gets this far has broken the interpreter.
addEventListener("unhandledrejection", (event) => fail(event.reason));

/**
 * A worker that is killed sends no event, but it lets go of its locks. Resolves to the name of one held for life.
 * @returns {Promise<string | undefined>}
 */
const holdLifeline = () =>
  new Promise((resolve, reject) => {
    const name = `rockfall ${crypto.randomUUID()}`;
    navigator.locks.request(name, () => new Promise(() => resolve(name))).catch(reject);
  }).catch(() => undefined); // Locks need HTTPS and storage. Without, the page notices the silence.

async function serve() {
  const lifeline = holdLifeline();
  /** What the page asks for while Python starts, so that the work begins the moment it has. @type {ToWorker[]} */
  const early = [];
  self.onmessage = ({ data }) => early.push(data);
  const bridge = await startPython((progress) => tell({ kind: "loading", progress }));
  /** Open jobs, in the order of their next turns. @type {Set<number>} */
  const jobs = new Set();
  const turns = new MessageChannel(); // Unlike setTimeout, it is never throttled.
  let scheduled = false;

  function schedule() {
    if (scheduled || jobs.size === 0) return;
    scheduled = true;
    turns.port2.postMessage(null);
  }

  turns.port1.onmessage = () => {
    scheduled = false;
    const [job] = jobs;
    if (!jobs.delete(job)) return;
    const [kind, reply] = bridge.advance(job);
    if (kind === "progress") jobs.add(job);
    tell({ kind, job, reply }, [reply.buffer]);
    schedule();
  };

  /** @param {ToWorker} data */
  function hear(data) {
    if (data.kind === "start") {
      bridge.start(data.job, data.request);
      jobs.add(data.job);
      schedule();
    } else if (jobs.delete(data.job)) {
      bridge.cancel(data.job);
    }
  }

  tell({ kind: "ready", lifeline: await lifeline });
  self.onmessage = ({ data }) => hear(data);
  early.forEach(hear);
}

serve().catch(fail);
