// Writes the site: to dist/ or, with --dev, to .cache/dev/.

import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { addSandbox } from "./sandbox.mjs";
import { add, addPage, asset, DEV, hash, script, site } from "./site.mjs";

const FOLDER = DEV ? ".cache/dev" : "dist";

/** Link previews need the site's full address, which only whoever deploys it knows. */
function siteAddress() {
  const address = process.env.ROCKFALL_URL;
  return address ? new URL(address.replace(/\/?$/, "/")).href : "";
}

/** Our licence, and those of all that the page contains. */
function notices() {
  /** @type {Record<string, {dev?: boolean}>} */
  const packages = JSON.parse(readFileSync("package-lock.json", "utf8")).packages;
  const folders = Object.keys(packages).filter((folder) => folder && !packages[folder].dev);
  const texts = ["licenses", ...folders].flatMap((folder) =>
    readdirSync(folder)
      .map((name) => `${folder}/${name}`)
      .filter((path) => /licen[cs]e/i.test(path))
      .sort(),
  );
  const sections = ["LICENSE", "NOTICES.md", ...texts].map((path) => `==== ${path}\n\n${readFileSync(path, "utf8")}`);
  return Buffer.from(sections.join("\n\n"));
}

/** Adds a large file, and the packed form in which a first visit fetches it. @param {string} path */
function packedAsset(path) {
  const packed = asset(`.cache/packed/${basename(path)}.xz`);
  return { ...asset(path, undefined, { packed: `assets/${packed.name}` }), packed };
}

async function buildSite() {
  const { info } = JSON.parse(readFileSync("node_modules/pyodide/pyodide-lock.json", "utf8"));
  const runtime = {
    wasm: packedAsset("node_modules/pyodide/pyodide.asm.wasm"),
    // Some hosts give .mjs no script type, and browsers then refuse to run it.
    glue: asset("pyodide.asm.js", readFileSync("node_modules/pyodide/pyodide.asm.mjs")),
    lock: { info, packages: {} },
  };
  const snapshot = packedAsset(".cache/snapshot/python.bin");
  const worker = await script(
    "web/runtime/workers/jobs.js",
    { runtime: { ...runtime, snapshot } },
    { format: "esm", external: ["node:*", "ws"] },
  );
  const values = {
    worker: `assets/${asset("worker.js", worker).name}`,
    dev: DEV,
    build: hash(readFileSync(".cache/package/rockfall.zip"), "hex").slice(0, 12),
    sandbox: await addSandbox(runtime),
  };
  const { styles, modules } = await addPage("web/main.jsx", values);
  const boot = await script("web/runtime/boot.js", values);

  /** @type {Record<string, string>} */
  const slots = {
    boot: Buffer.from(boot).toString(),
    bootHash: `sha256-${hash(boot, "base64")}`,
    address: siteAddress(),
    scripts: modules.map((path) => `<script type="module" src="${path}"></script>`).join(""),
    styles,
    // Fonts that are there for the first layout spare a second one, and the text does not jump.
    fonts: [...site.keys()]
      .filter((path) => path.endsWith(".woff2"))
      .map((path) => `<link rel="preload" as="font" href="${path}" crossorigin />`)
      .join(""),
  };
  const html = readFileSync("web/index.html", "utf8").replace(/\{\{(\w+)\}\}/g, (_, slot) => slots[slot]);
  add("index.html", Buffer.from(html));
  add("notices.txt", notices());
  add("icon.svg", readFileSync("web/public/icon.svg"));

  const kept = [...site].filter(([path]) => !path.endsWith(".xz"));
  const files = Object.fromEntries(
    kept.map(([path, { content, keeping }]) => [path, { checksum: hash(content, "base64"), ...keeping }]),
  );
  const deployment = { version: hash(JSON.stringify(files), "hex").slice(0, 12), files };
  add("offline.js", DEV ? new Uint8Array() : await script("web/runtime/workers/offline.js", { deployment }));
}

try {
  await buildSite();
} catch (error) {
  if (error instanceof Error && "errors" in error) process.exit(1); // esbuild has reported these.
  throw error;
}
rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(`${FOLDER}/assets`, { recursive: true });
cpSync("web/public", FOLDER, { recursive: true });
for (const [path, { content }] of site) {
  // The unpacked snapshot exists only on the visitor's device.
  if (!/^assets\/python-\w+\.bin$/.test(path)) writeFileSync(`${FOLDER}/${path}`, content);
}
