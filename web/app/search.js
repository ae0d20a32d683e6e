// Keeps Python's session in step with the input. Each input gets a job, and starting a job aborts
// everything asked under the one before, so that a late reply can never be taken for a new one.
/** @import { Outcome, Search, Solved } from "./outcome.js" */
import { batch, effect, untracked } from "@preact/signals";
import { call, Refusal, status } from "../runtime/python.js";
import { knownAnswers, saveAnswers, toJson } from "./answers.js";
import { messageOf } from "./errors.js";
import { firstRocks, outcome, restarts, solved } from "./outcome.js";
import { inputsGiven, OPENING, state } from "./state.js";

/** Progress comes every few milliseconds, which is more often than it can be read. */
const PROGRESS_MS = 100;

let job = new AbortController();
/** @type {bigint | null} */
let budget = null;
/** @type {Promise<Solved> | null} */
let session = null;
/** While a longer search goes on: the result of the one before it, and that one's budget. */
let shorter = /** @type {{found: Solved, budget: bigint | null} | null} */ (null);

/**
 * @param {Outcome} first
 * @param {Solved | null} held What Python holds that is still true.
 */
function nextJob(first, held = null) {
  job.abort();
  job = new AbortController();
  session = null;
  batch(() => {
    outcome.value = first;
    firstRocks.value = held;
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

/** @param {Solved | null} held */
async function search(held) {
  const signal = nextJob({ phase: "working" }, held);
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
    if (!signal.aborted && budget === null) saveAnswers(found);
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

/** Aborts when the input changes. */
export const currentJob = () => job.signal;

/** Waits until Python holds the current input. Rejects with an AbortError if it has no solution. */
export async function inSession() {
  if (!session && !solved.peek()) throw new DOMException("Nothing is solved.", "AbortError");
  await openSession();
}

/** Spends the idle time before the first paste on making it quick. Any input cuts this short. */
function warmUp() {
  const { text } = OPENING.examples.reduce((one, other) => (other.text.length > one.text.length ? other : one));
  call("solving.warm_up", { text }, { signal: job.signal }).catch(() => {});
}

/** Shows known answers at once. Saved ones give way if Python, once it is there, finds others. */
async function solveFirst() {
  const known = knownAnswers({ input: state.input.peek(), rules: state.rules.peek() });
  if (!known) return solve();
  outcome.value = { phase: "solved", solved: known };
  if (known === OPENING.solved) return warmUp();
  const { signal } = job;
  const found = await openSession().catch(() => null);
  if (!signal.aborted && toJson(found) !== toJson(known)) solve();
}

/**
 * Follows the input from now on.
 * @param {() => void} prepare May set or load another input first.
 */
export function startSolving(prepare) {
  const untouched = job;
  prepare();
  if (job === untouched) solveFirst();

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
