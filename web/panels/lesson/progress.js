// What the visitor has done so far. It is kept for each pattern, through changes of step and of panel.
import { signal } from "@preact/signals";

/** @typedef {import("../../runtime/bridge.js").Solved} Solved */

const PATTERNS_KEPT = 4;

/** @type {Map<string, Map<string, import("@preact/signals").Signal<unknown>>>} */
const byPuzzle = new Map();

/** @type {WeakMap<Solved, string>} */
const names = new WeakMap();

/**
 * The signal of that name for a pattern and its rules.
 * @template T
 * @param {Solved} known
 * @param {string} name
 * @param {T} initial
 */
export function kept(known, name, initial) {
  const puzzle = names.get(known) ?? JSON.stringify([known.pattern, known.chamber]);
  names.set(known, puzzle);
  const signals = byPuzzle.get(puzzle) ?? new Map();
  byPuzzle.delete(puzzle);
  byPuzzle.set(puzzle, signals);
  for (const oldest of [...byPuzzle.keys()].slice(0, -PATTERNS_KEPT)) byPuzzle.delete(oldest);
  if (!signals.has(name)) signals.set(name, signal(initial));
  return /** @type {import("@preact/signals").Signal<T>} */ (signals.get(name));
}

/**
 * `kept`, in the form of `useState`.
 * @template T
 * @param {Solved} known
 * @param {string} name
 * @param {T} initial
 * @returns {[T, (value: T) => void]}
 */
export function useKept(known, name, initial) {
  const held = kept(known, name, initial);
  return [
    held.value,
    (value) => {
      held.value = value;
    },
  ];
}
