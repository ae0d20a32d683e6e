// Runs inside the sandbox, where nothing can be fetched: every file arrives in a message. Each order gets one reply.

import { loadPyodide } from "pyodide";

/**
 * @typedef {Uint8Array<ArrayBuffer>} Bytes Not a blob, which WebKit lets no worker of another origin read.
 *
 * @typedef {object} Kit What Python starts from.
 * @property {WebAssembly.Module} wasm
 * @property {Bytes} glue
 * @property {Bytes} library
 * @property {Bytes} debugger
 * @property {import("pyodide").Lockfile} lock
 * @property {Bytes} [snapshot] Python's memory with the debugger imported, which saves seconds on each start.
 */

const MOST_MEMORY = 2 ** 30;
const MOST_WRITTEN = 2 ** 28;
const WASM_PAGE = 2 ** 16;
const NO_SPACE = 51; // Emscripten's ENOSPC

/** @type {import("pyodide").PyodideAPI} */
let python;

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
  // The name keeps a megabyte of address out of every stack trace.
  const source = `${new TextDecoder().decode(kit.glue)}\n//# sourceURL=pyodide.asm.js`;
  const glue = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  const { fetch } = self;
  self.fetch = async (address) => new Response(String(address).endsWith(".zip") ? kit.library : null);
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: kit.wasm,
    instance: await WebAssembly.instantiate(kit.wasm, imports),
  });
  python = await loadPyodide({
    indexURL: "https://sandbox.invalid/",
    lockFileContents: kit.lock,
    createPyodideModule: glue.default,
    env: { PYTHONPATH: "/debugger.zip", PYTHONHASHSEED: "0" },
    fsInit: async (disk) => disk.writeFile("/debugger.zip", kit.debugger),
    stdin: () => null,
    stdout() {},
    stderr() {},
    ...(kit.snapshot ? { _loadSnapshot: kit.snapshot } : { _makeSnapshot: true }),
  });
  self.fetch = fetch;
}

const orders = {
  /** @param {Kit} kit */
  async snapshot(kit) {
    await load(kit);
    python.runPython("import rockfall.solvers.debugger");
    return python.makeMemorySnapshot();
  },

  /** @param {Kit} kit */
  async start(kit) {
    await load(kit);
    python.runPython("import random; random.seed()");
  },

  /** @param {Bytes} archive */
  numpy(archive) {
    python.FS.writeFile("/numpy.zip", archive);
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
