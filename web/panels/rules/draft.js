// The rules as they stand in the editor. They become the page's as soon as Python finds them possible.
import { computed, signal } from "@preact/signals";
import { isAbort, messageOf } from "../../app/solver.js";
import { PUZZLE_RULES, setRules, spelled, state } from "../../app/state.js";
import { call } from "../../runtime/python.js";

/**
 * @typedef {import("../../runtime/bridge.js").RulesData} Rules
 * @typedef {{width: number, gap: number, shapes: number, side: number}} Limits
 * @typedef {object} Draft
 * @property {string} width As typed, like `left` and `gap`.
 * @property {string} left
 * @property {string} gap
 * @property {string[]} shapes Pictures, which keep their empty border so that they hold still on the grid.
 */

/** An edit lasts while the page's rules are `basis`: the ones that it was made on, or that it gave. */
const edit = signal(/** @type {{draft: Draft, basis: Rules, error: string} | null} */ (null));
const live = computed(() => (edit.value?.basis === state.rules.value ? edit.value : null));

/** @type {import("@preact/signals").ReadonlySignal<Draft>} */
export const draft = computed(() => {
  const { width, left, gap, shapes } = state.rules.value;
  return live.value?.draft ?? { width: String(width), left: String(left), gap: String(gap), shapes };
});

/** Why the draft is impossible, or "". */
export const flaw = computed(() => live.value?.error ?? "");

let checking = new AbortController();

/** Changes the draft alone, as in the middle of a stroke. @param {Partial<Draft>} change */
export function sketch(change) {
  checking.abort();
  edit.value = { draft: { ...draft.value, ...change }, basis: state.rules.value, error: flaw.value };
}

/** Changes the draft, and has the chamber follow if it can. @param {Partial<Draft>} change */
export async function revise(change = {}) {
  sketch(change);
  checking = new AbortController();
  const [{ signal }, mine, basis] = [checking, draft.value, state.rules.value];
  // What is not a number goes as text, for Python to name.
  const read = (/** @type {string} */ text) => (/^-?\d{1,9}$/.test(text) ? Number(text) : text);
  const rules = { width: read(mine.width), left: read(mine.left), gap: read(mine.gap), shapes: mine.shapes };
  try {
    const tidy = await call("variations.tidy", { rules }, { signal });
    if (signal.aborted || state.rules.value !== basis) return;
    if (spelled(tidy) !== spelled(basis)) setRules(tidy);
    edit.value = { draft: mine, basis: state.rules.value, error: "" };
  } catch (error) {
    if (!isAbort(error) && !signal.aborted) edit.value = { draft: mine, basis, error: messageOf(error) };
  }
}

export function reset() {
  checking.abort();
  edit.value = null;
  setRules(PUZZLE_RULES);
}

/**
 * A picture's cells as columns and lines, from its top left.
 * @param {string} picture
 * @returns {[number, number][]}
 */
export const marksOf = (picture) =>
  picture
    .split("\n")
    .flatMap((line, y) => [...line.matchAll(/#/g)].map(({ index }) => /** @type {[number, number]} */ ([index, y])));
