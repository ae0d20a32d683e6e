// The files of the site being built. Every asset has its hash in its name, so two versions can never mix.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, parse } from "node:path";
import * as esbuild from "esbuild";

/** For `build.py dev`: readable scripts with source maps, and no copy on the device. */
export const DEV = process.argv.includes("--dev");

/**
 * @typedef {object} Keeping How the service worker keeps a file.
 * @property {boolean} [onDemand] Only once the page has asked for it.
 * @property {string} [packed] Unpacked from the file at this path, which is not itself kept.
 */

/** By path. @type {Map<string, {content: Uint8Array, keeping: Keeping}>} */
export const site = new Map();

/** @param {Uint8Array | string} content @param {"hex" | "base64"} encoding */
export const hash = (content, encoding) => createHash("sha256").update(content).digest(encoding);

/** @param {string} path @param {Uint8Array} content @param {Keeping} keeping */
export const add = (path, content, keeping = {}) => site.set(path, { content, keeping });

/**
 * Adds a file to assets/, and gives its name there.
 * @param {string} path
 * @param {Uint8Array} content
 * @param {Keeping} keeping
 */
export function asset(path, content = readFileSync(path), keeping = {}) {
  const { name, ext } = parse(path);
  const hashed = `${name}-${hash(content, "hex").slice(0, 12)}${ext}`;
  add(`assets/${hashed}`, content, keeping);
  return { name: hashed, size: content.length };
}

const OPENING = `
  import bytes from "./.cache/snapshot/opening.bin";
  import { decode } from "./web/runtime/wire.js";
  export default decode(bytes);`;

/**
 * @param {string} entry
 * @param {Record<string, unknown>} values what `import value from "rockfall:KEY"` gives
 * @param {esbuild.BuildOptions} options
 */
function build(entry, values, options) {
  /** @type {esbuild.Plugin} */
  const provide = {
    name: "rockfall",
    setup(build) {
      build.onResolve({ filter: /^rockfall:/ }, ({ path }) => ({ path: path.split(":")[1], namespace: "rockfall" }));
      build.onLoad({ filter: /./, namespace: "rockfall" }, ({ path }) =>
        path === "opening"
          ? { contents: OPENING, resolveDir: process.cwd() }
          : { contents: JSON.stringify(values[path]), loader: "json" },
      );
    },
  };
  return esbuild.build({
    entryPoints: [entry],
    bundle: true,
    minify: !DEV,
    sourcemap: DEV && "inline",
    target: ["es2022", "chrome112", "firefox115", "safari16.4"],
    outdir: "assets",
    legalComments: "none",
    loader: { ".woff2": "file", ".svg": "file", ".png": "file", ".bin": "binary" },
    plugins: [provide],
    ...options,
    write: false,
    metafile: true,
  });
}

/**
 * One script that holds all it imports. The caller puts it in the site.
 * @type {(entry: string, values: Record<string, unknown>, options?: esbuild.BuildOptions) => Promise<Uint8Array>}
 */
export const script = async (entry, values, options = {}) =>
  (await build(entry, values, options)).outputFiles[0].contents;

/**
 * Adds the page's modules, styles and fonts. What only an `import()` reaches is on demand.
 * @param {string} entry
 * @param {Record<string, unknown>} values
 */
export async function addPage(entry, values) {
  const options = /** @type {const} */ ({ format: "esm", splitting: true, entryNames: "[name]-[hash]" });
  const { outputFiles, metafile } = await build(entry, values, options);
  const { outputs } = metafile;
  const [main] = Object.keys(outputs).filter((path) => outputs[path].entryPoint === entry);
  const styles = String(outputs[main].cssBundle);
  const needed = new Set([main, styles]);
  for (const path of needed) {
    for (const each of outputs[path].imports)
      if (each.kind !== "dynamic-import" && !each.external) needed.add(each.path);
  }
  for (const file of outputFiles) {
    const path = `assets/${basename(file.path)}`;
    // The page's own sheet has the styles of its `import()`s too.
    if (path === styles || !path.endsWith(".css")) add(path, file.contents, { onDemand: !needed.has(path) });
  }
  return { styles, modules: [...needed].filter((path) => path.endsWith(".js")) };
}
