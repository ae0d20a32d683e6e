// Adds to the site what a visitor's code runs in.

/**
 * Its result is what `import sandbox from "rockfall:sandbox"` gives the page.
 * @param {Record<"wasm" | "glue", {name: string, size: number}> & {lock: object}} runtime Pyodide, already in assets/
 */
export async function addSandbox(runtime) {
  return { runtime };
}
