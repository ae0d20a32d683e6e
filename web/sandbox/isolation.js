// Starts workers that can reach neither the network nor the page's storage. docs/sandbox.md says why they cannot.

/** @import { Order } from "./worker.js" */
import sandbox from "rockfall:sandbox";
import { Refusal } from "../runtime/python.js";

/** A frame with no content but its policy, which every worker that it starts inherits. @returns {Promise<typeof Worker>} */
export function openFrame() {
  const frame = Object.assign(document.createElement("iframe"), { hidden: true, src: `assets/${sandbox.frame}` });
  return new Promise((resolve, reject) => {
    frame.onload = () => {
      // A host's error page loads just as well, and would forbid nothing.
      const policy = frame.contentDocument?.querySelector('meta[http-equiv="Content-Security-Policy"]');
      if (policy?.getAttribute("content")?.startsWith("default-src 'none'; script-src data:")) {
        return resolve(Object(frame.contentWindow).Worker);
      }
      frame.remove();
      reject(new Refusal("The sandbox could not be opened. Check your connection, then run again."));
    };
    document.body.append(frame);
  });
}

/** One worker, which takes an order at a time. What it says may come from the visitor's code. */
export class Isolate {
  #worker;
  #ended = new AbortController();

  /** @param {typeof Worker} FrameWorker @param {string} source */
  constructor(FrameWorker, source) {
    // From a data: address, a worker has an origin of its own.
    this.#worker = new FrameWorker(`data:text/javascript,${encodeURIComponent(source)}`, { type: "module" });
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.end(new Error(event.message || "the sandbox did not start"));
    };
  }

  /** @type {(order: Order, content: unknown, onProgress?: (content: unknown) => void) => Promise<unknown>} */
  ask(order, content, onProgress) {
    const { signal } = this.#ended;
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      signal.onabort = () => reject(signal.reason);
      this.#worker.onmessageerror = () => this.end(new Error("a message from the sandbox was lost"));
      this.#worker.onmessage = ({ data }) => {
        const [kind, said] = Array.isArray(data) ? data : [];
        if (kind === "progress") onProgress?.(said);
        else if (kind === "done") resolve(said);
        else
          this.end(new Error(typeof said === "string" ? said.trim().split("\n").at(-1)?.slice(0, 300) : "no reason"));
      };
      this.#worker.postMessage([order, content]);
    });
  }

  /** The order under way fails with `reason`. @param {unknown} [reason] */
  end(reason) {
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#ended.abort(reason);
  }
}
