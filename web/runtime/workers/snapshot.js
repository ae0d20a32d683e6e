// Python is started once, at build time, and the page ships its memory: resuming is several times quicker than starting.
//
// Much of that memory is the constant data that the WebAssembly file holds too. So the snapshot is shipped XORed with
// the memory of a fresh instance, which leaves zeros there. That also keeps a browser's own value in the few words
// that Emscripten sets, before the start, according to the engine. Pages of zeros, two thirds of all, are left out:
//
//     | a byte for each page: 1 if it is there | those pages |

/** The constant data lies within this many bytes at the bottom of memory. */
const CONSTANTS_SIZE = 4 * 2 ** 20;
const PAGE = 2 ** 16;
const MOST_PAGES = 1024;

/** The snapshot's header says, in its second word, where the memory begins. @param {Uint8Array} snapshot */
const memoryOffset = (snapshot) => new DataView(snapshot.buffer, snapshot.byteOffset).getUint32(4, true);

/** XORs a snapshot with the constants, or back. @param {Uint8Array} snapshot @param {Uint8Array} constants */
export function toggleConstants(snapshot, constants) {
  const fresh = new Int32Array(constants.buffer, 0, constants.length / 4);
  const words = new Int32Array(snapshot.buffer, snapshot.byteOffset + memoryOffset(snapshot), fresh.length);
  for (let index = 0; index < fresh.length; index++) words[index] ^= fresh[index];
}

/** The shipped form, in pieces. @param {Uint8Array} snapshot */
export function withoutZeros(snapshot) {
  const pages = Array.from({ length: MOST_PAGES }, (_, index) => snapshot.subarray(index * PAGE, (index + 1) * PAGE));
  const present = Uint8Array.from(pages, (page) => Number(page.some(Boolean)));
  return [present, ...pages.filter((_, index) => present[index])];
}

/** The inverse, but for the last zeros, which a fresh instance has already. @param {Uint8Array} shipped */
export function withZeros(shipped) {
  const present = shipped.subarray(0, MOST_PAGES);
  const snapshot = new Uint8Array((present.lastIndexOf(1) + 1) * PAGE);
  let from = MOST_PAGES;
  for (const [index, isThere] of present.entries()) {
    if (!isThere) continue;
    snapshot.set(shipped.subarray(from, from + PAGE), index * PAGE);
    from += PAGE;
  }
  return snapshot;
}

/** @typedef {NonNullable<import("pyodide").PyodideConfig["createPyodideModule"]>} Create */

/**
 * Pyodide imports pointers to 274 functions of WebGL, for libraries that draw, and each costs the compiling of a small
 * module. Null will do for all of them.
 * @param {WebAssembly.Imports} imports
 */
function withoutWebGL(imports) {
  const none = new WebAssembly.Global({ value: "i32", mutable: true });
  const pointers = new Proxy(imports["GOT.func"], {
    get: (all, /** @type {string} */ name) => (name.startsWith("emscripten_gl") ? none : all[name]),
  });
  return { ...imports, "GOT.func": pointers };
}

/**
 * A `createPyodideModule` that first shows `look` the constant data of the fresh instance. The build and the page both
 * use it, so that they number their functions alike.
 * @param {Create} create
 * @param {(constants: Uint8Array) => void} look
 * @returns {Create}
 */
export const withConstants = (create, look) => (settings) => {
  /** @param {unknown} module */
  const last = (module) => look(/** @type {{HEAPU8: Uint8Array}} */ (module).HEAPU8.subarray(0, CONSTANTS_SIZE));
  const { preRun, instantiateWasm: instantiate } = settings;
  /** @type {typeof instantiate} */
  const instantiateWasm = (imports, done) => instantiate?.(withoutWebGL(imports), done);
  return create(Object.assign(settings, { preRun: [...preRun, last], instantiateWasm }));
};
