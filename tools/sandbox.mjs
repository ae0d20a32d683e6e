// Adds to the site what a visitor's code runs in. A first visit downloads none of it.

import { readFileSync } from "node:fs";
import { asset, script } from "./site.mjs";

/** @type {(path: string, content?: Uint8Array) => ReturnType<typeof asset>} */
const onDemand = (path, content) => asset(path, content, { onDemand: true });

/**
 * Its result is what `import sandbox from "rockfall:sandbox"` gives the page.
 * @param {Record<"wasm" | "glue", {name: string, size: number}> & {lock: object}} runtime Pyodide, already in assets/
 */
export async function addSandbox({ wasm, glue, lock }) {
  const worker = await script("web/sandbox/worker.js", {}, { format: "esm", external: ["node:*", "ws"] });
  return {
    ...JSON.parse(readFileSync(".cache/sandbox/debugger/messages.json", "utf8")),
    lock,
    frame: onDemand("web/sandbox/frame.html").name,
    files: {
      wasm,
      glue,
      worker: onDemand("sandbox.js", worker),
      library: onDemand("node_modules/pyodide/python_stdlib.zip"),
      debugger: onDemand(".cache/sandbox/debugger/debugger.zip"),
      numpy: onDemand(".cache/sandbox/numpy/numpy.zip"),
    },
  };
}
