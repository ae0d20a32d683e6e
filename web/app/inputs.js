// The actions that change the input and its rules. ownership.js says what each does.
/** @import { Earlier, Inputs, Puzzle, Rules, Source } from "./ownership.js" */
import { batch, computed } from "@preact/signals";
import { dropAnswers } from "./answers.js";
import { ownership, samePuzzle } from "./ownership.js";
import { BUILT_IN, inputs, savedInputs, startOver } from "./state.js";

export { sameRules } from "./ownership.js";

const model = ownership(BUILT_IN);

/** Where the input on show was borrowed from, or null if it is the user's own. */
export const borrowedFrom = computed(() => inputs.value.borrowed?.source ?? null);

/** Whether the rules on show came with a borrowed input. */
export const hasBorrowedRules = computed(() => Boolean(inputs.value.borrowed?.rules));

/** The user's own input and rules, on show or not; null if they have given no pattern but an example. */
export const ownInput = computed(() => {
  const { own } = inputs.value;
  return /[<>]/.test(own.input) && !BUILT_IN.examples.includes(own.input.trim()) ? own : null;
});

export const earlierInputs = computed(() => model.earlierInputs(inputs.value));

/** The input that `goBack` would bring back, if any. */
export const wayBack = computed(() => model.wayBack(inputs.value));

/** @param {(inputs: Inputs) => Inputs} action */
function give(action) {
  const next = savedInputs.after(inputs.peek(), action);
  if (!samePuzzle(next.own, inputs.peek().own)) dropAnswers();
  batch(() => {
    inputs.value = next;
    startOver();
  });
}

/** The user types in the text on show. @param {string} input */
export const editInput = (input) => give((now) => model.edit(now, { input }));

/** The user changes the rules on show. @param {Rules} rules */
export const editRules = (rules) => give((now) => model.edit(now, { rules }));

/** The user gives a whole text of their own. It is solved under their own rules. @param {string} input */
export const replaceInput = (input) => give((now) => model.replace(now, { input }));

/** The user gives a whole input with its rules, or asks for other rules on their input. @param {Partial<Puzzle>} given */
export const replacePuzzle = (given) => give((now) => model.replace(now, given));

export const resetRules = () => give(model.resetRules);

/**
 * Shows an input that is not the user's. With no rules, it is shown under theirs.
 * @type {(source: Source, puzzle: {input: string, rules?: Rules}) => void}
 */
export const borrow = (source, { input, rules }) => give((now) => model.borrow(now, { source, input, rules }));

/** Shows the user's own input again, if the one on show is from `source`. @param {Source | null} source */
export function giveBack(source = borrowedFrom.peek()) {
  if (source && source === borrowedFrom.peek()) give((now) => model.borrow(now, null));
}

/** @param {Earlier} puzzle */
export const bringBack = (puzzle) => give((now) => model.bringBack(now, puzzle));

export function goBack() {
  if (wayBack.value) bringBack(wayBack.value);
  else giveBack();
}

/** Deletes the input that `goBack` offers. */
export function forget() {
  const puzzle = wayBack.value;
  if (!puzzle) return;
  dropAnswers();
  const action = (/** @type {Inputs} */ now) => model.forget(now, puzzle);
  // An example is shown under the user's own rules, which go with their input.
  if (puzzle === inputs.peek().own && !hasBorrowedRules.peek()) give(action);
  else inputs.value = savedInputs.after(inputs.peek(), action);
}

/** Lists the earlier inputs of other tabs as they come. */
export function followOtherTabs() {
  addEventListener("storage", ({ key }) => {
    if (key === "rockfall.kept") inputs.value = savedInputs.caughtUp(inputs.peek());
  });
}
