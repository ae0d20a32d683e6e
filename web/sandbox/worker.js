// Runs inside the sandbox, where nothing can be fetched: every file arrives in a message. Each order gets one reply.

import { loadPyodide } from "pyodide";

/**
 * @typedef {object} Kit What Python starts from.
 * @property {WebAssembly.Module} wasm
 * @property {Blob} glue
 * @property {Blob} library
 * @property {Blob} debugger
 * @property {import("pyodide").Lockfile} lock
 * @property {Blob} [snapshot] Python's memory with the debugger imported, which saves seconds on each start.
 */

const MOST_MEMORY = 2 ** 30;
const MOST_WRITTEN = 2 ** 28;
const WASM_PAGE = 2 ** 16;
const NO_SPACE = 51; // Emscripten's ENOSPC

/** @type {import("pyodide").PyodideAPI} */
let python;

const bytesOf = async (/** @type {Blob} */ blob) => new Uint8Array(await blob.arrayBuffer());

/** The worker shares a process with the page, so Python must run out of memory before the browser does. */
function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + Number(pages) * WASM_PAGE > MOST_MEMORY) throw new RangeError("Out of memory");
    return grow.call(this, pages);
  };
}

/** Python's files are held in memory too, but outside its own. */
function limitFiles() {
  const disk = Object(python.FS);
  const { write } = disk;
  let written = 0;
  disk.write = (/** @type {[{path: string}, unknown, number, number]} */ ...call) => {
    if (!call[0].path.startsWith("/dev/")) written += call[3];
    if (written > MOST_WRITTEN) throw new disk.ErrnoError(NO_SPACE);
    return write.apply(disk, call);
  };
}

/** Pyodide is handed its files through the two functions with which it would fetch them. @param {Kit} kit */
async function load(kit) {
  if (self.origin !== "null") throw new Error("this browser does not keep the sandbox apart from the page");
  limitMemory();
  const glue = await import(URL.createObjectURL(new Blob([kit.glue], { type: "text/javascript" })));
  const { fetch } = self;
  self.fetch = async (address) => new Response(String(address).endsWith(".zip") ? await bytesOf(kit.library) : null);
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: kit.wasm,
    instance: await WebAssembly.instantiate(kit.wasm, imports),
  });
  python = await loadPyodide({
    indexURL: "https://sandbox.invalid/",
    lockFileContents: kit.lock,
    createPyodideModule: glue.default,
    env: { PYTHONPATH: "/debugger.zip", PYTHONHASHSEED: "0" },
    fsInit: async (disk) => disk.writeFile("/debugger.zip", await bytesOf(kit.debugger)),
    stdin: () => null,
    stdout() {},
    stderr() {},
    ...(kit.snapshot ? { _loadSnapshot: await bytesOf(kit.snapshot) } : { _makeSnapshot: true }),
  });
  self.fetch = fetch;
}

const orders = {
  /** @param {Kit} kit */
  async snapshot(kit) {
    await load(kit);
    python.runPython("import rockfall.solvers.debugger");
    return new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (python.makeMemorySnapshot())]);
  },

  /** @param {Kit} kit */
  async start(kit) {
    await load(kit);
    python.runPython("import random; random.seed()");
  },

  /** @param {Blob} archive */
  async numpy(archive) {
    python.FS.writeFile("/numpy.zip", await bytesOf(archive));
    python.runPython(`
      import importlib, shutil, site
      shutil.unpack_archive("/numpy.zip", site.getsitepackages()[0])
      importlib.invalidate_caches()
      import numpy`);
  },

  /** @param {string} request */
  run(request) {
    limitFiles();
    const report = (/** @type {string} */ text) => postMessage(["progress", text]);
    return python.pyimport("rockfall.solvers.debugger").debug_json(request, report);
  },
};

/** @typedef {keyof typeof orders} Order */

self.onmessage = async (/** @type {MessageEvent<[Order, never]>} */ { data: [order, content] }) => {
  try {
    postMessage(["done", await orders[order](content)]);
  } catch (error) {
    postMessage(["fault", String(Object(error).message ?? error)]);
  }
};
