// Stepping from one moment of the tower's growth to the next.

/**
 * @typedef {import("../app/state.js").Moment} Moment
 * @typedef {import("./cache.js").Scene} Scene
 */

/**
 * How many rocks are at rest at a moment.
 * @param {Moment} moment
 */
export const rocksLanded = ({ rock, move }) => (move === null ? rock : rock - 1n);

/**
 * The moment one move later; null after the last rock.
 * @param {Pick<Scene, "solved" | "drop" | "moment">} scene
 * @returns {Moment | null}
 */
export function nextMoment({ solved: { last }, drop, moment: { rock, move } }) {
  if (move === null) return rock < last ? { rock: rock + 1n, move: 0 } : null;
  return { rock, move: move + 2 < (drop.moves?.length ?? 0) ? move + 1 : null };
}

/**
 * The moment one move earlier; null before the first rock.
 * @param {Scene} scene
 * @returns {Moment | null}
 */
export function previousMoment({ drop, moment: { rock, move } }) {
  if (rock === 0n) return null;
  if (move === 0) return { rock: rock - 1n, move: null };
  return { rock, move: (move ?? (drop.moves?.length ?? 2) - 1) - 1 };
}

/**
 * The moves made so far by the scene's rock.
 * @param {Scene} scene
 */
export const movesMade = ({ drop, moment: { move }, traced }) =>
  traced ? (drop.moves ?? []).slice(0, move === null ? undefined : move + 1) : [];
