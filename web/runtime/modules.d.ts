// Modules that tools/bundle.mjs provides.

declare module "*.css";

/** The value of `rockfall.bridge.viewing.opening()`, computed at build time. */
declare module "rockfall:opening" {
  const opening: import("./bridge.js").Opening;
  export default opening;
}

/** The address of the Python worker's script. */
declare module "rockfall:worker" {
  const address: string;
  export default address;
}

/** Whether this is a build of `build.py dev`. */
declare module "rockfall:dev" {
  const dev: boolean;
  export default dev;
}

/** A hash of the Python package: answers worked out by one build hold for every build with the same. */
declare module "rockfall:build" {
  const build: string;
  export default build;
}

/** The files that Python needs. They lie beside the worker's script. */
declare module "rockfall:runtime" {
  export type Asset = { name: string; size: number };
  export type Packed = Asset & { packed: Asset };
  const runtime: { wasm: Packed; snapshot: Packed; glue: Asset; lock: import("pyodide").Lockfile };
  export default runtime;
}

/** Every file that the page needs offline, with its checksum. */
declare module "rockfall:deployment" {
  type File = { checksum: string; onDemand?: boolean; packed?: string };
  const deployment: { version: string; files: Record<string, File> };
  export default deployment;
}

interface Window {
  /** The worker that boot.js started, until python.js takes it over. */
  launched?: { worker: Worker; unheard: (MessageEvent | ErrorEvent)[] };
}
