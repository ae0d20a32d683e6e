// The actions that change the input and its rules.
import { computed } from "@preact/signals";
import { lender, PUZZLE_RULES, setInput, spelled, state } from "./state.js";

export { goBack } from "./kept.js";

/** @typedef {import("./state.js").Rules} Rules */

/** Where the input on show was borrowed from, or null if it is the user's own. */
export const borrowedFrom = computed(() => lender.value);

/** @type {(one: Rules, other: Rules) => boolean} */
export const sameRules = (one, other) => spelled(one) === spelled(other);

/** @param {string} input */
export const replaceInput = (input) => setInput(input);

/** @param {Rules} rules */
export const editRules = (rules) => setInput(state.input.peek(), rules);

export const resetRules = () => editRules(PUZZLE_RULES);

/** @type {(source: NonNullable<import("./state.js").Lender>, puzzle: {input: string, rules: Rules}) => void} */
export const borrow = (source, { input, rules }) => setInput(input, rules, source);
