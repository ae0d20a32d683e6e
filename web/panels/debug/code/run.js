// The latest run of the user's code, and the place in it that they are looking at.
/** @import { DebugResult } from "../../../runtime/bridge.js" */
import { batch, computed, signal } from "@preact/signals";
import { messageOf } from "../../../app/errors.js";
import { goToRock, isPuzzle, state } from "../../../app/state.js";
import { debugSolver, LIMITS } from "../../../sandbox/index.js";
import { change, isBlank, project, sample } from "./project.js";

/**
 * @typedef {object} Run
 * @property {import("./project.js").Project} project What was run.
 * @property {number} timeout
 * @property {number} began When Python was ready, as `performance.now` has it.
 * @property {"preparing" | "running" | "done" | "stopped" | "failed"} phase
 * @property {string} doing What the debugger is doing, or why the run failed.
 * @property {string} output What the solver has printed so far.
 * @property {DebugResult | null} result Until the run is done, the verdict so far.
 */

export const run = signal(/** @type {Run | null} */ (null));

export const isBusy = computed(() => run.value?.phase === "preparing" || run.value?.phase === "running");

/** Whether the code in the editor is still what was run. */
export const isCurrent = computed(() => {
  const [ran, now] = [run.value?.project.files ?? {}, project.value.files];
  return Object.keys({ ...ran, ...now }).every((name) => ran[name] === now[name]);
});

const result = computed(() => run.value?.result);

export const finding = computed(() => result.value?.finding);

/** The lines to look at, likeliest first. */
export const marks = computed(() => {
  const [found, crashed] = [finding.value?.marks ?? [], result.value?.crash?.mark];
  const known = found.some(({ file, line }) => file === crashed?.file && line === crashed.line);
  return crashed && !known ? [...found, crashed] : found;
});

/** Which of the finding's steps is on show. */
export const step = signal(0);

/** How many moves of the wrong rock's fall are on show, once the user has stepped or played. */
export const made = signal(/** @type {number | undefined} */ (undefined));

/** The line last asked for. It is a new object each time, so that asking again scrolls back to it. */
export const pointed = signal(/** @type {{place: {file: string, line: number}} | null} */ (null));

/** @param {{file: string, line: number} | undefined} place */
export function pointAt(place) {
  if (!place || !Object.hasOwn(project.peek().files, place.file)) return;
  batch(() => {
    if (project.peek().open !== place.file) change({ open: place.file });
    pointed.value = { place };
  });
}

/** @param {number} index */
export function goToStep(index) {
  const place = finding.peek()?.steps[index];
  if (!place) return;
  batch(() => {
    step.value = index;
    if (place.move !== null) made.value = place.move + 1;
    pointAt(place);
  });
}

/** Shows the fall after this many moves, and the last line that ran for them. @param {number} count */
export function goToMove(count) {
  const index = finding.peek()?.steps.findLastIndex(({ move }) => move !== null && move < count) ?? 0;
  batch(() => {
    if (isCurrent.peek()) goToStep(Math.max(index, 0));
    made.value = count;
  });
}

let running = new AbortController();

/** @param {Partial<Run>} news */
function update(news) {
  const before = run.peek();
  if (!before) return;
  batch(() => {
    run.value = { ...before, ...news };
    // A verdict that only gains a remark must not take the user from where they are looking.
    if (!news.result || JSON.stringify(news.result.finding) === JSON.stringify(before.result?.finding)) return;
    made.value = undefined;
    step.value = news.result.finding?.step ?? 0;
    const { jets, moments, rock: wrong } = news.result.finding ?? {};
    const rock = wrong ?? moments?.[1];
    if (rock && Number.isSafeInteger(rock) && !jets && isPuzzle.peek()) goToRock(BigInt(rock));
    if (isCurrent.peek()) pointAt(marks.peek()[0] ?? news.result.finding?.steps[step.peek()]);
  });
}

/** @param {number} [timeout] Seconds for one run of the solver. */
export async function start(timeout = LIMITS.seconds) {
  const now = project.peek();
  if (isBlank(now)) return;
  running.abort();
  running = new AbortController();
  const { signal } = running;
  run.value = { project: now, timeout, began: 0, phase: "preparing", doing: "", output: "", result: null };
  const request = {
    files: now.files,
    input: state.input.peek(),
    main: now.main || null,
    call: now.call || null,
    arguments: now.arguments.match(/\S+/g) ?? [],
    timeout,
  };
  try {
    const verdict = await debugSolver(request, {
      signal,
      onProgress(progress) {
        if (signal.aborted) return;
        if (!progress) return update({ phase: "preparing", began: 0 });
        const output = (run.peek()?.output + progress.output).slice(-LIMITS.output);
        update({
          phase: "running",
          began: run.peek()?.began || performance.now(),
          doing: progress.doing,
          output,
          ...(progress.result && { result: progress.result }),
        });
      },
    });
    if (!signal.aborted) update({ phase: "done", result: verdict, output: verdict.output });
  } catch (error) {
    if (!signal.aborted) update({ phase: "failed", doing: messageOf(error) });
  }
}

export function stop() {
  running.abort();
  if (isBusy.peek()) update({ phase: "stopped" });
}

function forget() {
  running.abort();
  run.value = null;
}

// A verdict must never stand beside another input, or another program.
state.input.subscribe(forget);
computed(() => sample.value && Object.keys(sample.value.files)[0]).subscribe(forget);
computed(() => isBlank(project.value)).subscribe(forget);
