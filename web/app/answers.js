// The answers that are known before Python starts: the example's, from the build, and those of the last visit.
/** @import { Solved } from "../runtime/bridge.js" */
/** @import { Puzzle } from "./ownership.js" */
import build from "rockfall:build";
import { sameRules } from "./ownership.js";
import { BUILT_IN, inputs, OPENING } from "./state.js";
import { isLike, recall, remember } from "./storage.js";

/** Longer inputs leave the room in storage to the inputs themselves. */
const LONGEST_SAVED = 200_000;

/** JSON that holds a BigInt, 53n, as `{"bigint": "53"}`. @param {unknown} value */
export const toJson = (value) =>
  JSON.stringify(value, (_, item) => (typeof item === "bigint" ? { bigint: String(item) } : item));

/** @type {(json: string) => unknown} */
const fromJson = (json) => JSON.parse(json, (_, item) => (item?.bigint ? BigInt(item.bigint) : item));

/** @type {(one: Puzzle, other: Puzzle) => boolean} */
const isExactly = (one, other) => one.input === other.input && sameRules(one.rules, other.rules);

/** What this build has already proved of exactly this input and these rules. @type {(puzzle: Puzzle) => Solved | null} */
export function knownAnswers(puzzle) {
  if (isExactly(puzzle, BUILT_IN.start)) return OPENING.solved;
  try {
    const saved = Object(recall("answers"));
    const found = saved.build === build && isExactly(saved, puzzle) && fromJson(saved.solved);
    return isLike(found, OPENING.solved) ? /** @type {Solved} */ (found) : null;
  } catch {
    return null; // Garbled.
  }
}

/** Saves the answers to the input on show, if it is the user's own. @param {Solved} found */
export function saveAnswers(found) {
  const { own, borrowed } = inputs.peek();
  if (borrowed || !found.cycle || own.input.length > LONGEST_SAVED) return;
  remember("answers", { build, ...own, solved: toJson(found) });
}

/** The saved answers hold their input, so they must go when it does. */
export const dropAnswers = () => remember("answers", undefined);
