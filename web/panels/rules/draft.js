// The rules as they stand in the editor. They become the page's as soon as Python finds them possible.
import { computed, effect, signal } from "@preact/signals";
import { isAbort, messageOf } from "../../app/errors.js";
import { borrowedFrom, editRules, resetRules, sameRules } from "../../app/inputs.js";
import { state } from "../../app/state.js";
import { call } from "../../runtime/python.js";

/**
 * @typedef {{message: string, beside: "numbers" | "shapes"}} Flaw Why a draft is impossible, and where to say so.
 * @typedef {object} Draft
 * @property {string} width As typed, like `left` and `gap`.
 * @property {string} left
 * @property {string} gap
 * @property {string[]} shapes Pictures, which keep their empty border so that they hold still on the grid.
 */

const edit = signal(/** @type {{draft: Draft, flaw: Flaw | null} | null} */ (null));

// An edit is abandoned when the rules change, or pass to another owner, by any way but the editor.
effect(() => {
  [state.rules.value, borrowedFrom.value];
  edit.value = null;
});

/** @type {import("@preact/signals").ReadonlySignal<Draft>} */
export const draft = computed(() => {
  const { width, left, gap, shapes } = state.rules.value;
  return edit.value?.draft ?? { width: String(width), left: String(left), gap: String(gap), shapes };
});

export const flaw = computed(() => edit.value?.flaw ?? null);

let checking = new AbortController();

/** Changes the draft alone, as in the middle of a stroke. @param {Partial<Draft>} change */
export function sketch(change) {
  checking.abort();
  edit.value = { draft: { ...draft.value, ...change }, flaw: flaw.value };
}

/** Changes the draft, and has the chamber follow if it can. @param {Partial<Draft>} change */
export async function revise(change) {
  sketch(change);
  checking = new AbortController();
  const [{ signal }, mine] = [checking, draft.value];
  // What is not a number goes as text, for Python to name.
  const read = (/** @type {string} */ text) => (/^-?\d{1,9}$/.test(text) ? Number(text) : text);
  const rules = { width: read(mine.width), left: read(mine.left), gap: read(mine.gap), shapes: mine.shapes };
  try {
    const tidy = await call("variations.tidy", { rules }, { signal });
    if (draft.value !== mine) return;
    if (!sameRules(tidy, state.rules.value)) editRules(tidy);
    edit.value = { draft: mine, flaw: null };
  } catch (error) {
    if (isAbort(error) || draft.value !== mine) return;
    // Taking a message from over the grid would move the grid between two strokes.
    const beside = change.shapes ? (flaw.value?.beside ?? "shapes") : "numbers";
    edit.value = { draft: mine, flaw: { message: messageOf(error), beside } };
  }
}

export function reset() {
  edit.value = null;
  resetRules();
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
