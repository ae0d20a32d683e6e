// Runs the code debugger on a visitor's solver, each time in a new worker that is thrown away afterwards.

/** @import { DebugProgress, DebugRequest, DebugResult } from "../runtime/bridge.js" */
import sandbox from "rockfall:sandbox";
import { Refusal } from "../runtime/python.js";
import { fits } from "./shapes.js";
import { takeInterpreter } from "./supplies.js";

export { prepare, preparing } from "./supplies.js";

export const LIMITS = sandbox.limits;

/** The debugger stops a solver itself, but cannot reach into one long step such as `sum(range(10**12))`. */
const SILENCE_SECONDS = LIMITS.seconds + 5;
const LONGEST_MESSAGE = 8_000_000;
const MOST_MESSAGES = 10_000;

/** @param {unknown} text @param {import("./shapes.js").Shape} shape */
function read(text, shape) {
  try {
    const message = typeof text === "string" && text.length <= LONGEST_MESSAGE && JSON.parse(text);
    if (fits(message, shape)) return message;
  } catch {}
  throw new Refusal("Your program was stopped, because it disturbed the debugger’s messages.");
}

/** For a program that brings down Python itself. @param {string} reason */
const collapse = (reason) =>
  new Refusal(
    /call stack|recursion/i.test(reason)
      ? "Your program’s calls went deeper than a browser allows. Is there a function that calls itself without end?"
      : `Python gave up while running your program: ${reason}`,
  );

/**
 * @typedef {{signal: AbortSignal, onProgress: (progress: DebugProgress | null) => void}} Options
 *   The progress is null while Python is being made ready.
 */

/** @type {(request: DebugRequest, numpy: boolean, options: Options) => Promise<DebugResult>} */
async function runOnce(request, numpy, { signal, onProgress }) {
  onProgress(null);
  const isolate = await takeInterpreter(numpy, signal);
  const stop = () => isolate.end(signal.reason);
  const giveUp = () =>
    isolate.end(
      new Refusal(
        `Your program was stopped after ${SILENCE_SECONDS} seconds inside one step, such as a sum or a list over a huge range.`,
      ),
    );
  let [watchdog, messages] = [0, 0];

  /** @param {DebugProgress} progress */
  function heard(progress) {
    clearTimeout(watchdog);
    watchdog = setTimeout(giveUp, SILENCE_SECONDS * 1000);
    onProgress(progress);
  }

  signal.addEventListener("abort", stop);
  try {
    heard({ doing: "Running your solver", output: "", result: null });
    const result = await isolate.ask("run", JSON.stringify(request), (text) => {
      try {
        heard(read(++messages <= MOST_MESSAGES && text, sandbox.shapes.progress));
      } catch (error) {
        isolate.end(error);
      }
    });
    return read(result, sandbox.shapes.result);
  } catch (error) {
    throw error instanceof Refusal || signal.aborted ? error : collapse(Object(error).message);
  } finally {
    clearTimeout(watchdog);
    signal.removeEventListener("abort", stop);
    isolate.end();
  }
}

/** Once a solver has needed NumPy, its next run most likely does too. */
let numpy = false;

/** @type {(request: DebugRequest, options: Options) => Promise<DebugResult>} */
export async function debugSolver(request, options) {
  numpy &&= Object.values(request.files).some((text) => text.includes("numpy"));
  const result = await runOnce(request, numpy, options);
  if (numpy || result.need?.kind !== "numpy") return result;
  numpy = true;
  return runOnce(request, numpy, options);
}
