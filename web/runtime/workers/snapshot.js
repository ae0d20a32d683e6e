// Python is started once, at build time, and the page ships its memory: resuming is several times quicker than starting.
//
// Much of that memory is the constant data that the WebAssembly file holds too. So the snapshot is shipped XORed with
// the memory of a fresh instance, which leaves zeros there. That also keeps a browser's own value in the few words
// that Emscripten sets, before the start, according to the engine. Pages of zeros, two thirds of all, are left out:
//
//     | a byte for each page: 1 if it is there | those pages | the header that Pyodide wrote |
//
// The pages go straight to their places in memory, and Pyodide is handed only its header to restore. To touch the
// zeros between them would cost more than all the copying.

/** The constant data lies within this many bytes at the bottom of memory. */
const CONSTANTS_SIZE = 4 * 2 ** 20;
const PAGE = 2 ** 16;
const MOST_PAGES = 1024;

/** @typedef {[address: number, bytes: Uint8Array][]} Pages */

/** @param {Uint8Array} bytes */
const asWords = (bytes) => new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);

/** XORs pages with a fresh instance's constants, or back. @param {Pages} pages @param {Uint8Array} memory */
export function toggleConstants(pages, memory) {
  for (const [address, bytes] of pages.filter(([address]) => address < CONSTANTS_SIZE)) {
    const [words, fresh] = [bytes, memory.subarray(address, address + PAGE)].map(asWords);
    for (let index = 0; index < words.length; index++) words[index] ^= fresh[index];
  }
}

/** The shipped form, in pieces. @param {Uint8Array} snapshot @param {Uint8Array} fresh an instance's memory */
export function ship(snapshot, fresh) {
  const start = asWords(snapshot)[1]; // The header's second word says where the memory begins.
  /** @type {Pages} */
  const pages = Array.from({ length: (snapshot.length - start) / PAGE }, (_, index) => [
    index * PAGE,
    snapshot.subarray(start + index * PAGE, start + (index + 1) * PAGE),
  ]);
  toggleConstants(pages, fresh);
  const kept = pages.filter(([, bytes]) => bytes.some(Boolean));
  const present = new Uint8Array(MOST_PAGES);
  for (const [address] of kept) present[address / PAGE] = 1;
  return [present, ...kept.map(([, bytes]) => bytes), snapshot.subarray(0, start)];
}

/** The header is far smaller than a page. @param {number} size of the shipped form */
export const headerSize = (size) => (size - MOST_PAGES) % PAGE;

/** Those of the shipped form, with nothing copied. @param {Uint8Array} shipped */
export function pagesOf(shipped) {
  /** @type {Pages} */
  const pages = [];
  let from = MOST_PAGES;
  for (const [index, isThere] of shipped.subarray(0, MOST_PAGES).entries()) {
    if (!isThere) continue;
    pages.push([index * PAGE, shipped.subarray(from, from + PAGE)]);
    from += PAGE;
  }
  return pages;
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
 * A `createPyodideModule` that shows the instance's memory to `fresh` before anything has run, and to `made` at the
 * end. The build and the page both use it, so that they number their functions alike.
 * @param {Create} create
 * @param {(memory: Uint8Array) => void} fresh
 * @param {(memory: Uint8Array) => void} [made]
 * @returns {Create}
 */
export const withMemory = (create, fresh, made) => async (settings) => {
  /** @param {unknown} module */
  const memoryOf = (module) => /** @type {{HEAPU8: Uint8Array}} */ (module).HEAPU8;
  /** @param {unknown} module */
  const last = (module) => fresh(memoryOf(module));
  const { preRun, instantiateWasm: instantiate } = settings;
  /** @type {typeof instantiate} */
  const instantiateWasm = (imports, done) => instantiate?.(withoutWebGL(imports), done);
  const module = await create(Object.assign(settings, { preRun: [...preRun, last], instantiateWasm }));
  made?.(memoryOf(module));
  return module;
};
