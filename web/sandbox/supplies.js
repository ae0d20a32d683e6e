// Fetches what the sandbox needs, once, and keeps a fresh interpreter waiting so that a run starts at once.

import sandbox from "rockfall:sandbox";
import { signal } from "@preact/signals";
import { Refusal } from "../runtime/python.js";
import { Isolate, openFrame } from "./isolation.js";

/** What a run is waiting for, if it is waiting. */
export const preparing = signal(/** @type {{label: string, share?: number}} */ ({ label: "Starting Python…" }));

/**
 * Remembers what `make` gives, but not that it failed.
 * @template Value
 * @param {() => Promise<Value>} make
 */
function once(make) {
  /** @type {Promise<Value> | undefined} */
  let made;
  return () => {
    made ??= make().catch((error) => {
      made = undefined;
      throw error;
    });
    return made;
  };
}

/** @param {string} what @param {{name: string, size: number}[]} files */
async function download(what, files) {
  const total = files.reduce((sum, { size }) => sum + size, 0);
  let received = 0;
  /** @param {(typeof files)[0]} file @param {RequestCache} cache */
  async function get({ name, size }, cache) {
    const counter = new TransformStream({
      transform(chunk, output) {
        received += chunk.length;
        preparing.value = { label: `Fetching ${what}…`, share: received / total };
        output.enqueue(chunk);
      },
    });
    const { ok, body } = await fetch(`assets/${name}`, { cache });
    const content = new Uint8Array(await new Response(body?.pipeThrough(counter)).arrayBuffer());
    if (ok && content.length === size) return content;
    throw new Error(`${name} is missing or cut short`);
  }
  try {
    return await Promise.all(files.map((file) => get(file, "default").catch(() => get(file, "reload"))));
  } catch {
    throw new Refusal(`${what} could not be fetched. Its first use needs a connection: check yours, then run again.`);
  } finally {
    preparing.value = { label: `Starting ${what}…` };
  }
}

const frame = once(openFrame);

const numpyArchive = once(async () => (await download("NumPy", [sandbox.files.numpy]))[0]);

/** Python's slow start is made once, by a worker that runs no visitor's code. Every other resumes from its memory. */
const starter = once(async () => {
  const { files, lock } = sandbox;
  const wanted = [files.wasm, files.worker, files.glue, files.library, files.debugger];
  const [wasm, worker, glue, library, debug] = await download("Python", wanted);
  const [FrameWorker, source] = [await frame(), new TextDecoder().decode(worker)];
  const kit = {
    wasm: await WebAssembly.compile(/** @type {BufferSource} */ (wasm)),
    glue,
    library,
    debugger: debug,
    lock,
  };
  const first = new Isolate(FrameWorker, source);
  const snapshot = await first.ask("snapshot", kit);
  first.end();
  return async () => {
    const isolate = new Isolate(FrameWorker, source);
    await isolate.ask("start", { ...kit, snapshot });
    return isolate;
  };
});

/** @type {Promise<{isolate: Isolate, numpy: boolean}> | null} */
let spare = null;

/** Has an interpreter made ready, with NumPy imported if that is wanted. */
export function prepare(numpy = false) {
  const started = spare?.catch(() => null) ?? Promise.resolve(null);
  spare = started.then(async (earlier) => {
    const ready = earlier ?? { isolate: await (await starter())(), numpy: false };
    if (!numpy || ready.numpy) return ready;
    try {
      await ready.isolate.ask("numpy", await numpyArchive());
    } catch (error) {
      ready.isolate.end();
      throw error;
    }
    return { ...ready, numpy };
  });
  spare.catch(() => {}); // Whoever takes it hears of the failure.
  return spare;
}

/**
 * An interpreter that has run nothing yet, for the caller to end. If `signal` aborts first, it stays for the next.
 * @param {boolean} numpy
 * @param {AbortSignal} signal
 */
export async function takeInterpreter(numpy, signal) {
  const { isolate } = await prepare(numpy);
  signal.throwIfAborted();
  spare = null;
  preparing.value = { label: "Starting Python…" };
  prepare(numpy);
  return isolate;
}
