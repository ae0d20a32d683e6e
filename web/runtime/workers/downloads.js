// Gets the files that Python needs, all at once, and turns every way that can fail into a plain reason.
//
// The two large ones come from the host packed with xz, a quarter smaller than the gzip that hosts offer. The service
// worker keeps them unpacked, so a later visit has nothing to decode.

/** @import { Asset, Packed } from "rockfall:runtime" */
import runtime from "rockfall:runtime";
import { XzReadableStream } from "xz-decompress";

/** A retry gives this worker a query, and passing it on gets past a bad copy in any cache. */
const RETRY = new URL(import.meta.url).search;

/** Python's start replaces the global one, perhaps before every file has been asked for. */
const { fetch } = self;

/** @param {Asset} file */
const address = (file) => new URL(file.name + RETRY, import.meta.url).href;

/** @param {Asset} file @param {string} trouble @returns {never} */
function blame(file, trouble) {
  throw new Error(`${file.name} ${trouble}`);
}

/** The service worker's copy. If it is damaged, the start fails, and the retry has it dropped. @param {Asset} file */
async function copyOf(file) {
  try {
    return await caches.match(address(file), { ignoreVary: true, ignoreSearch: true });
  } catch {
    return undefined; // Storage is denied, or this is not HTTPS.
  }
}

/** @param {Asset} file */
async function request(file) {
  const response = await fetch(address(file)).catch(() => blame(file, "could not be fetched"));
  return response.ok ? response : blame(file, `is missing from the site (HTTP ${response.status})`);
}

/** A promise for each file. @param {(share: number) => void} onProgress */
export function download(onProgress) {
  const total = runtime.wasm.packed.size + runtime.snapshot.packed.size;
  let received = 0;
  // In whole percents, since the page redraws for each report.
  const shareNow = () => Math.min(Math.floor((100 * received) / total) / 100, 1);

  /** @param {Response} response */
  function unpack({ body }) {
    const counter = new TransformStream(
      {
        transform(chunk, output) {
          const before = shareNow();
          received += chunk.length;
          if (shareNow() > before) onProgress(shareNow());
          output.enqueue(chunk);
        },
      },
      undefined,
      { highWaterMark: Infinity }, // The decoder takes one file at a time, and must not hold up the other.
    );
    // Browsers compile only what is typed as WebAssembly.
    const headers = { "Content-Type": "application/wasm" };
    return new Response(body && new XzReadableStream(body.pipeThrough(counter)), { headers });
  }

  /**
   * Lets `use` work on a file while it arrives.
   * @template Value
   * @param {Packed} file
   * @param {(response: Response) => Promise<Value>} use
   */
  async function stream(file, use) {
    const response = (await copyOf(file)) ?? unpack(await request(file.packed));
    return use(response).catch((error) => blame(file.packed, `is cut short or damaged (${error})`));
  }

  return {
    snapshot: stream(runtime.snapshot, async (response) => {
      const shipped = new Uint8Array(await response.arrayBuffer());
      if (shipped.length !== runtime.snapshot.size) throw new Error(`${shipped.length} bytes`);
      return shipped;
    }),
    wasm: stream(runtime.wasm, (response) => WebAssembly.compileStreaming(response)),
    glue: import(address(runtime.glue)).catch(() => blame(runtime.glue, "is missing or damaged")),
  };
}
