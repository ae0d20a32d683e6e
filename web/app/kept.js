// Nothing costs the user an input of their own. When an example, an exhibit, a link, a paste or a stray key replaces
// one, it is kept until they go back to it or forget it.
import { batch, computed, signal } from "@preact/signals";
import { outcome } from "./solver.js";
import { inputsGiven, lender, OPENING, PUZZLE_RULES, recallPuzzle, setInput, spelled, state } from "./state.js";
import { recall, remember } from "./storage.js";

/** @typedef {ReturnType<typeof recallPuzzle>} Puzzle */

const MOST_KEPT = 8;
/** Any more, and storage might have no room left for the input on show. */
const MOST_CHARACTERS = 1_200_000;
/** A shorter text is as quickly typed again. */
const SHORTEST = 4;

/** Whether text looks meant as a pattern, readable or not. @param {string} text */
export const hasJets = (text) => /[<>]{3}/.test(text);

const shown = computed(() => ({ input: state.input.value, rules: state.rules.value }));

/** @type {(one: Puzzle, other: Puzzle) => boolean} */
const isSame = (one, other) => one.input.trim() === other.input.trim() && spelled(one.rules) === spelled(other.rules);

/** Whether a puzzle has a text or rules that could not be had again from the page as it is. @param {Puzzle} puzzle */
const isWorthKeeping = ({ input, rules }) =>
  (input.trim().length >= SHORTEST && !OPENING.examples.some(({ text }) => text === input.trim())) ||
  ![PUZZLE_RULES, state.rules.peek()].map(spelled).includes(spelled(rules));

/**
 * Whether at least half of a text is still there, at the start and the end of another.
 * @type {(before: string, after: string) => boolean}
 */
function isEdit(before, after) {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
  return 2 * (start + end) >= before.length;
}

/** Latest first. */
const shelf = signal(
  [recall("kept")]
    .flat()
    .filter(Boolean)
    .map((stored) => recallPuzzle(stored)),
);

/** The input that can be brought back, if any. */
export const kept = computed(() => shelf.value.find((puzzle) => !isSame(puzzle, shown.value)));

/** @param {Puzzle[]} puzzles */
function shelve(puzzles) {
  let characters = 0;
  shelf.value = puzzles.slice(0, MOST_KEPT).filter(({ input }, index) => {
    characters += input.length;
    return !index || characters <= MOST_CHARACTERS;
  });
  remember("kept", shelf.value);
}

const without = (/** @type {Puzzle} */ puzzle) => shelf.peek().filter((other) => !isSame(other, puzzle));

/** The input on show, if it is the user's own. @type {Puzzle | null} */
let own = shown.peek();

export function forget() {
  if (kept.value) shelve(without(kept.value));
  // Behind a borrowed input, it is also the one saved.
  remember("puzzle", shown.value);
}

/** What is on show goes to the back of the line, so that going back again and again reaches every input kept. */
export function goBack() {
  const puzzle = kept.peek();
  if (!puzzle) return;
  const displaced = own && isWorthKeeping(own) ? [own] : [];
  own = null;
  batch(() => {
    shelve([...without(puzzle), ...displaced]);
    setInput(puzzle.input, puzzle.rules);
  });
}

/** Keeps the user's inputs from now on. */
export function keepInputs() {
  inputsGiven.subscribe(() => {
    const [before, now, lent] = [own, shown.peek(), lender.peek() !== null];
    own = lent ? null : now;
    if (before && (lent || !isEdit(before.input, now.input)) && isWorthKeeping(before)) {
      shelve([before, ...without(before)]);
    }
    if (own && without(own).length < shelf.peek().length) shelve(without(own));
  });
  outcome.subscribe(({ phase }) => {
    if (phase === "refused" && own && !hasJets(own.input)) own = null;
  });
}
