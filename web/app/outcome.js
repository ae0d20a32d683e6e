// What is known about the input on show. search.js writes it.
import { computed, signal } from "@preact/signals";

/**
 * @typedef {import("../runtime/bridge.js").Solved} Solved
 * @typedef {import("../runtime/bridge.js").Search} Search
 * @typedef {{phase: "working", search?: Search}
 *   | {phase: "stopped", search?: Search}
 *   | {phase: "solved", solved: Solved}
 *   | {phase: "refused" | "unread" | "fault", message: string}} Outcome
 *   "refused" is about the text in the box; "unread" about a file or link that left it alone.
 */

export const outcome = signal(/** @type {Outcome} */ ({ phase: "working" }));

/** The solution of the current input; null from the instant it changes. */
export const solved = computed(() => (outcome.value.phase === "solved" ? outcome.value.solved : null));

/** Whether the current input is solved, or on its way to that. */
export const expectsRocks = computed(() => outcome.value.phase === "working" || outcome.value.phase === "solved");

/** The rocks that Python holds while a long search goes on, or after it was stopped. */
export const firstRocks = signal(/** @type {Solved | null} */ (null));

/** What the chamber shows: the solution or, until there is one, the first rocks. */
export const watched = computed(() => solved.value ?? firstRocks.value);

/** Rises once the page is ready to ask again after Python has lost its session. */
export const restarts = signal(0);
