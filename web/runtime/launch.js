import workerAddress from "rockfall:worker";

/** Why Python cannot run here at all, in words fit to show; empty if it can. */
export function obstacle() {
  if (location.protocol === "file:") {
    return "Browsers do not run Rockfall from a file. Open it with the command “rockfall serve”, or from a web host.";
  }
  if (typeof WebAssembly === "undefined") {
    return "Rockfall needs WebAssembly. Turn it on for this site, or use a current Chrome, Firefox or Safari.";
  }
  return "";
}

/** Starts the Python worker. Its messages and errors collect in `unheard` until someone else listens. */
export function launch(query = "") {
  // A worker inherits the page's security policy from a blob, but not from an address on the site.
  const source = `import ${JSON.stringify(new URL(workerAddress + query, location.href))};`;
  const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), { type: "module" });
  /** @type {(MessageEvent | ErrorEvent)[]} */
  const unheard = [];
  worker.onmessage = worker.onerror = (/** @type {MessageEvent | ErrorEvent} */ event) => unheard.push(event);
  return { worker, unheard };
}
