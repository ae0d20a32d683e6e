// Starts Python on the compiled archives, imports all that the page can need, and keeps its memory.
// web/runtime/workers/snapshot.js says why, and in what form.

import crypto from "node:crypto";
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";
import { ship, withMemory } from "../web/runtime/workers/snapshot.js";
import { makePart } from "./parts.mjs";

// Two builds must be identical, so nothing of this machine or this moment may reach Python's memory.
process.env.TZ = "UTC";
Date.now = performance.now = () => 0;
Object.assign(crypto, { randomFillSync: (/** @type {Uint8Array} */ bytes) => bytes.fill(0) });
const env = { LANG: "C.UTF-8", PYTHONHASHSEED: "0", PYTHONPATH: "/rockfall.zip", PYTHONNODEBUGRANGES: "1" };

/** @type {string[]} */
const modules = JSON.parse(readFileSync(".cache/modules.json", "utf8"));
const imports = modules.map((file) => `import ${file.replace(/(\/__init__)?\.py$/, "").replaceAll("/", ".")}`);

const GLUE = "pyodide/pyodide.asm.mjs"; // In a variable, since it has no types to check.

const TIDY = `
  import gc, sys, types, zipimport
  # With no archive to look in, a module that the build missed is a plain ModuleNotFoundError.
  for places in sys.path, sys.path_hooks, sys.path_importer_cache, zipimport._zip_directory_cache:
      places.clear()
  # A function's annotations are code of their own, which nothing will ask for.
  for function in [each for each in gc.get_objects() if type(each) is types.FunctionType]:
      function.__annotate__ = None
  gc.collect()
  gc.freeze()`;

/**
 * Zeros what is left in the spent stack and in the heap's free blocks, which would be downloaded for nothing.
 * @param {{HEAPU8: Uint8Array} & Record<`_${string}`, (argument?: number) => number>} emscripten
 */
function wipeLeftovers({ HEAPU8, _malloc, _free, _sbrk, _emscripten_stack_get_end, _emscripten_stack_get_current }) {
  const top = _sbrk(0);
  const taken = [];
  for (let size = 2 ** 20; size > 0; size = size > 512 ? size / 2 : size - 8) {
    let block = _malloc(size);
    for (; block + size <= top; block = _malloc(size)) {
      HEAPU8.fill(0, block, block + size);
      taken.push(block);
    }
    _free(block);
  }
  for (const block of taken) _free(block);
  HEAPU8.fill(0, _emscripten_stack_get_end(), _emscripten_stack_get_current());
}

await makePart("snapshot", async () => {
  /** @type {Uint8Array} */
  let constants = new Uint8Array();
  const { default: create } = await import(GLUE);
  const pyodide = await loadPyodide({
    env,
    stdLibURL: ".cache/library/library.zip",
    fsInit: async (disk) => disk.writeFile("/rockfall.zip", readFileSync(".cache/package/rockfall.zip")),
    createPyodideModule: withMemory(create, (fresh) => {
      constants = fresh.slice();
    }),
    _sysExecutable: "python",
    _makeSnapshot: true,
  });
  pyodide.runPython([readFileSync(".cache/needs.txt", "utf8"), ...imports].join("\n"));
  pyodide.runPython(TIDY);
  wipeLeftovers(Reflect.get(pyodide, "_module"));
  const snapshot = pyodide.makeMemorySnapshot();

  const opening = pyodide.runPython("rockfall.bridge.encode(rockfall.bridge.viewing.opening())").toJs();
  return { "python.bin": Buffer.concat(ship(snapshot, constants)), "opening.bin": opening };
});
