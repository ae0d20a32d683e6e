// Keeps Python's session in step with the input. Each input gets a job, and starting a job aborts
// everything asked under the one before, so that a late reply can never be taken for a new one.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { call, Refusal, status } from "../runtime/python.js";
import { inputsGiven, isPuzzle, OPENING, state } from "./state.js";

/**
 * @typedef {import("../runtime/bridge.js").Solved} Solved
 * @typedef {import("../runtime/bridge.js").Search} Search
 * @typedef {import("../runtime/bridge.js").Calls} Calls
 * @typedef {{phase: "working", search?: Search}
 *   | {phase: "stopped", search?: Search}
 *   | {phase: "solved", solved: Solved}
 *   | {phase: "refused" | "unread" | "fault", message: string}} Outcome
 *   "refused" is about the text in the box; "unread" about a file or link that left it alone.
 */

/** Progress comes every few milliseconds, which is more often than it can be read. */
const PROGRESS_MS = 100;

export const outcome = signal(/** @type {Outcome} */ ({ phase: "working" }));

/** What is known about the current input; null from the instant it changes. */
export const solved = computed(() => (outcome.value.phase === "solved" ? outcome.value.solved : null));

/** Whether the current input is solved, or on its way to that. */
export const expectsRocks = computed(() => outcome.value.phase === "working" || outcome.value.phase === "solved");

/** The rocks that Python holds while a long search goes on, or after it was stopped. */
const firstRocks = signal(/** @type {Solved | null} */ (null));

/** What the chamber shows: the solution or, until there is one, the first rocks. */
export const watched = computed(() => solved.value ?? firstRocks.value);

/** @param {unknown} error */
export const isAbort = (error) => Object(error).name === "AbortError";

/** @param {unknown} error */
export const messageOf = (error) =>
  error instanceof Refusal ? error.message : `Something went wrong: ${Object(error).message}`;

let job = new AbortController();
/** @type {bigint | null} */
let budget = null;
/** @type {Promise<Solved> | null} */
let session = null;
/** While a longer search goes on: the result of the one before it, and that one's budget. */
let shorter = /** @type {{found: Solved, budget: bigint | null} | null} */ (null);

/**
 * @param {Outcome} first
 * @param {Solved | null} kept What Python holds that is still true.
 */
function nextJob(first, kept = null) {
  job.abort();
  job = new AbortController();
  session = null;
  batch(() => {
    outcome.value = first;
    firstRocks.value = kept;
  });
  return job.signal;
}

/**
 * Has Python solve the current input, unless it has already.
 * @param {(search: Search) => void} [onProgress]
 */
function openSession(onProgress) {
  const args = { text: state.input.peek(), rules: state.rules.peek(), budget };
  session ??= call("solving.open", args, { signal: job.signal, onProgress });
  return session;
}

/** Solves the text in the box, from the start. */
export const solve = () => search(null);

/** @param {Solved | null} kept */
async function search(kept) {
  const signal = nextJob({ phase: "working" }, kept);
  /** @param {Outcome} next */
  const report = (next) => {
    if (signal.aborted) return;
    batch(() => {
      outcome.value = next;
      if (next.phase !== "working") firstRocks.value = null;
    });
  };
  try {
    let told = performance.now();
    const found = await openSession((news) => {
      if (news.early) firstRocks.value = news.early;
      if (performance.now() - told < PROGRESS_MS) return;
      told = performance.now();
      report({ phase: "working", search: news });
    });
    report({ phase: "solved", solved: found });
  } catch (error) {
    report({ phase: error instanceof Refusal ? "refused" : "fault", message: messageOf(error) });
  }
}

/** Stopping a longer search goes back to the finished one, as long as Python still holds it. */
export function stop() {
  const [now, held] = [outcome.peek(), firstRocks.peek()];
  if (now.phase !== "working") return;
  if (held && held === shorter?.found) {
    budget = shorter.budget;
    batch(() => {
      nextJob({ phase: "solved", solved: held });
      session = Promise.resolve(held);
    });
  } else nextJob({ ...now, phase: "stopped" }, held);
}

export function searchLonger() {
  const found = solved.peek();
  if (!found?.longer) return;
  shorter = { found, budget };
  budget = found.longer;
  search(session && found);
}

/**
 * Blanks the answers while `load` reads a new input, and shows its error if it fails.
 * @param {(signal: AbortSignal) => Promise<unknown>} load Ends by setting the input.
 */
export async function loadInput(load) {
  const signal = nextJob({ phase: "working" });
  try {
    await load(signal);
    if (!signal.aborted) solve();
  } catch (error) {
    if (!signal.aborted) outcome.value = { phase: "unread", message: messageOf(error) };
  }
}

/**
 * Calls Python about the current input. Rejects with an AbortError if the input changes first,
 * or has no solution. With `early`, the first rocks will do.
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name]["args"]} args
 * @param {{signal?: AbortSignal, onProgress?: (value: Calls[Name]["progress"]) => void, early?: boolean}} [options]
 */
export async function ask(name, args, { signal, onProgress, early } = {}) {
  const live = signal ? AbortSignal.any([job.signal, signal]) : job.signal;
  if (!(early && firstRocks.peek())) {
    if (!session && !solved.peek()) throw new DOMException("Nothing is solved.", "AbortError");
    await openSession();
  }
  live.throwIfAborted();
  const reply = await call(name, args, { signal: live, onProgress });
  live.throwIfAborted();
  return reply;
}

/**
 * @template T
 * @template [Progress=unknown]
 * @typedef {object} Asked
 * @property {T} [value] The reply for these very arguments and this input.
 * @property {T} [previous] The latest reply for this input, to show while waiting.
 * @property {string} [error]
 * @property {Progress} [progress]
 * @property {boolean} pending
 */

/**
 * Asks about the current input, again whenever it or the arguments' values change.
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name]["args"] | null} args Null asks nothing.
 * @returns {Asked<Calls[Name]["result"], Calls[Name]["progress"]>}
 */
export function useAsk(name, args) {
  /** @typedef {Partial<Asked<Calls[Name]["result"], Calls[Name]["progress"]>>} News */
  const about = solved.value;
  const question =
    args && JSON.stringify([name, args], (_, value) => (typeof value === "bigint" ? `${value}n` : value));
  const [held, hold] = useState(/** @type {News & {about?: Solved, question?: string}} */ ({}));
  const fresh = held.about === about && held.question === question;
  const previous = held.about === about ? held.previous : undefined;

  useEffect(() => {
    if (!about || !args || !question) return;
    const asking = new AbortController();
    /** @param {News} news */
    const report = (news) => {
      if (!asking.signal.aborted) hold({ about, question, previous, pending: false, ...news });
    };
    const onProgress = (/** @type {News["progress"]} */ progress) => report({ progress, pending: true });
    ask(name, args, { signal: asking.signal, onProgress }).then(
      (value) => report({ value, previous: value }),
      (error) => isAbort(error) || report({ error: messageOf(error) }),
    );
    return () => asking.abort();
  }, [about, question, restarts.value]);

  return fresh ? { pending: false, ...held } : { previous, pending: Boolean(about && args) };
}

/** Rises once the page is ready to ask again after Python has lost its session. */
export const restarts = signal(0);

/** Spends the idle time before the first paste on making it quick. Any input cuts this short. */
function warmUp() {
  const { text } = OPENING.examples.reduce((one, other) => (other.text.length > one.text.length ? other : one));
  call("solving.warm_up", { text }, { signal: job.signal }).catch(() => {});
}

/**
 * Follows the input from now on.
 * @param {() => void} prepare May set or load another input first.
 */
export function startSolving(prepare) {
  const untouched = job;
  prepare();
  if (job === untouched) {
    if (state.input.peek() === OPENING.solved.pattern && isPuzzle.peek()) {
      outcome.value = { phase: "solved", solved: OPENING.solved };
      warmUp();
    } else solve();
  }

  let given = inputsGiven.peek();
  let retried = false;
  effect(() => {
    if (inputsGiven.value === given) return;
    [given, budget, retried] = [inputsGiven.value, null, false];
    untracked(solve);
  });

  let { generation } = status.peek();
  status.subscribe((now) => {
    if (now.phase === "ready") restarts.value = now.generation;
    if (now.generation === generation) return;
    generation = now.generation;
    const interrupted = session && outcome.peek().phase === "working";
    session = null;
    firstRocks.value = null;
    // Only once: it may be this very input that brings Python down.
    if (interrupted && !retried) {
      retried = true;
      solve();
    }
  });
}
