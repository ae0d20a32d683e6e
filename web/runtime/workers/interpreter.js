// Resumes Python, with the package already imported, from the snapshot that the build took.

/** @import { Outcome } from "../messages.js" */
import runtime from "rockfall:runtime";
import { loadPyodide } from "pyodide";
import { download } from "./downloads.js";
import { headerSize, pagesOf, toggleConstants, withMemory } from "./snapshot.js";

/**
 * The functions of `rockfall.bridge`, once Python is up. No proxy outlives a call to them.
 * @param {(share: number) => void} onProgress of the download
 */
export async function startPython(onProgress) {
  const pyodide = await resume(download(onProgress));
  const { start, advance, cancel } = pyodide.pyimport("rockfall.bridge");
  return {
    /** @param {number} job @param {Uint8Array} request */
    start(job, request) {
      const view = pyodide.toPy(request);
      start(job, view);
      view.destroy();
    },
    /** @param {number} job @returns {[Outcome, Uint8Array]} */
    advance(job) {
      const outcome = advance(job);
      const copy = outcome.toJs({ create_pyproxies: false });
      outcome.destroy();
      return copy;
    },
    /** @type {(job: number) => void} */
    cancel,
  };
}

/**
 * Left to fetch and compile for itself, Pyodide shows no progress and hangs on any failure. So it is handed what we
 * fetch, through the two functions that it calls. The standard library that it fetches may be empty, since every
 * module is in the snapshot. It sets itself up while the two large files are still on their way.
 * @param {ReturnType<typeof download>} files
 * @returns {ReturnType<typeof loadPyodide>}
 */
function resume({ wasm, snapshot, glue }) {
  const header = new Uint8Array(headerSize(runtime.snapshot.size));
  /** @type {import("./snapshot.js").Pages} */
  let pages = [];
  const arrived = Promise.all([wasm, snapshot]).then(([module, shipped]) => {
    pages = pagesOf(shipped);
    header.set(shipped.subarray(-header.length));
    return module;
  });

  /** @param {Uint8Array} memory */
  function fill(memory) {
    for (const [address, bytes] of pages) memory.set(bytes, address);
  }

  return new Promise((resolve, reject) => {
    arrived.catch(reject);
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const instance = arrived.then((module) => WebAssembly.instantiate(module, imports));
      instance.catch(reject);
      return { module: await arrived, instance: await instance };
    };
    const load = glue.then(({ default: create }) => {
      self.fetch = async () => new Response();
      return loadPyodide({
        indexURL: new URL(".", import.meta.url).href,
        lockFileContents: runtime.lock,
        createPyodideModule: withMemory(create, (fresh) => toggleConstants(pages, fresh), fill),
        _loadSnapshot: header,
      });
    });
    load.then(resolve, reject);
  });
}
