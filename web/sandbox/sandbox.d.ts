/** What tools/sandbox.mjs adds to the site, and what it knows of the debugger's messages. */
declare module "rockfall:sandbox" {
  const sandbox: {
    limits: { code: number; output: number; seconds: number };
    shapes: Record<"progress" | "result", import("./shapes.js").Shape>;
    lock: import("pyodide").Lockfile;
    frame: string;
    files: Record<"wasm" | "glue" | "worker" | "library" | "debugger" | "numpy", { name: string; size: number }>;
  };
  export default sandbox;
}
