// Resumes Python, with the package already imported, from the snapshot that the build took.

/** @import { Outcome } from "../messages.js" */
import runtime from "rockfall:runtime";
import { loadPyodide } from "pyodide";
import { download } from "./downloads.js";
import { toggleConstants, unship, withMemory } from "./snapshot.js";

/**
 * The functions of `rockfall.bridge`, once Python is up. No proxy outlives a call to them.
 * @param {(share: number) => void} onProgress of the download
 */
export async function startPython(onProgress) {
  const pyodide = await resume(await download(onProgress));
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
 * Left to fetch and compile for itself, Pyodide shows no progress and hangs on any failure. So it is handed what has
 * already arrived, through the two functions that it calls. The standard library that it fetches may be empty, since
 * every module is in the snapshot.
 * @param {Awaited<ReturnType<typeof download>>} files
 * @returns {ReturnType<typeof loadPyodide>}
 */
function resume({ wasm, snapshot, glue }) {
  const { pages, header } = unship(snapshot);
  /** @param {Uint8Array} memory */
  function fill(memory) {
    for (const [address, bytes] of pages) memory.set(bytes, address);
  }
  return new Promise((resolve, reject) => {
    self.fetch = async () => new Response();
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const instance = WebAssembly.instantiate(wasm, imports);
      instance.catch(reject);
      return { module: wasm, instance: await instance };
    };
    loadPyodide({
      indexURL: new URL(".", import.meta.url).href,
      lockFileContents: runtime.lock,
      createPyodideModule: withMemory(glue.default, (fresh) => toggleConstants(pages, fresh), fill),
      _loadSnapshot: header,
    }).then(resolve, reject);
  });
}
