// "No spoilers" hides the two answers, and the heights close enough to read them off.
import { OPENING, state } from "../app/state.js";

const NEAR = 50n;

/**
 * Whether the height, or any row number, at this rock must be hidden.
 * @param {bigint} rock
 */
export const isSecret = (rock) =>
  state.noSpoilers.value && OPENING.solved.parts.some(({ rocks }) => rocks - NEAR <= rock && rock <= rocks + NEAR);

/**
 * Its children, unless they would give an answer away. With no `rock`, they always would.
 * @param {{rock?: bigint, children?: import("preact").ComponentChildren}} props
 */
export function Secret({ rock, children }) {
  const hidden = rock === undefined ? state.noSpoilers.value : isSecret(rock);
  return hidden ? (
    <span class="secret" title="Hidden by No spoilers">
      hidden
    </span>
  ) : (
    children
  );
}
