// Fetches the files that Python needs, all at once, and turns every way that can fail into a plain reason.

import runtime from "rockfall:runtime";

/** @typedef {{name: string, size: number}} Asset */

/** A retry gives this worker a query, and passing it on gets past a bad copy in any cache. @param {Asset} file */
const address = (file) => new URL(file.name + new URL(import.meta.url).search, import.meta.url).href;

/** @param {Asset} file @param {string} trouble @returns {never} */
function blame(file, trouble) {
  throw new Error(`${file.name} ${trouble}`);
}

/** @param {(share: number) => void} onProgress */
export async function download(onProgress) {
  const total = runtime.wasm.size + runtime.snapshot.size;
  let received = 0;
  // In whole percents, since the page redraws for each report.
  const shareNow = () => Math.min(Math.floor((100 * received) / total) / 100, 1);

  /**
   * Lets `use` work on a file while it arrives.
   * @template Value
   * @param {Asset} file
   * @param {(body: ReadableStream<Uint8Array<ArrayBuffer>>) => Promise<Value>} use
   */
  async function stream(file, use) {
    const { ok, status, body } = await fetch(address(file)).catch(() => blame(file, "could not be fetched"));
    if (!ok || !body) return blame(file, `is missing from the site (HTTP ${status})`);
    let length = 0;
    const counter = new TransformStream({
      transform(chunk, output) {
        length += chunk.length;
        const before = shareNow();
        received += chunk.length;
        if (shareNow() > before) onProgress(shareNow());
        output.enqueue(chunk);
      },
    });
    const trouble = (/** @type {unknown} */ error) => blame(file, `is cut short or damaged (${error})`);
    const value = await use(body.pipeThrough(counter)).catch(trouble);
    return length === file.size ? value : trouble(`${length} of ${file.size} bytes`);
  }

  const [wasm, snapshot, glue] = await Promise.all([
    // Browsers compile only what is typed as WebAssembly, and not every host knows that type.
    stream(runtime.wasm, (body) =>
      WebAssembly.compileStreaming(new Response(body, { headers: { "Content-Type": "application/wasm" } })),
    ),
    stream(runtime.snapshot, (body) => new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer()),
    import(address(runtime.glue)).catch(() => blame(runtime.glue, "is missing or damaged")),
  ]);
  return { wasm, snapshot: new Uint8Array(snapshot), glue };
}
