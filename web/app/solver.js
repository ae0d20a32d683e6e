export { ask, useAsk } from "./asking.js";
export { isAbort, messageOf } from "./errors.js";
export { expectsRocks, outcome, restarts, solved, watched } from "./outcome.js";
export { searchLonger } from "./search.js";

/**
 * @template T
 * @template [Progress=unknown]
 * @typedef {import("./asking.js").Asked<T, Progress>} Asked
 */
