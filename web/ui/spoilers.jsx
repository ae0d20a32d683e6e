// "No spoilers" hides the two answers, and every height that begins like one. Python says which (puzzle/spoilers.py).
import { computed } from "@preact/signals";
import { borrowedFrom } from "../app/inputs.js";
import { watched } from "../app/outcome.js";
import { OPENING, state } from "../app/state.js";

/** Whether anything is hidden. The lesson's pattern is no one's input, so it has nothing to spoil. */
export const hiding = computed(() => state.noSpoilers.value && borrowedFrom.value !== "lesson");

/** @type {(spans: import("../runtime/bridge.js").SecretSpan[], low: bigint, high: bigint) => boolean} */
const meets = (spans, low, high) => spans.some(({ first, last }) => first <= high && (last === null || low <= last));

/**
 * Whether the height after this rock, and the row that it rests in, must be hidden.
 * @param {bigint} rock
 */
export const isSecret = (rock) => hiding.value && meets(OPENING.solved.secrets.rocks, rock, rock);

/**
 * Whether a row number, height or count of rows must be hidden; with `high`, whether any up to that must.
 * @param {bigint} row
 */
export const isSecretRow = (row, high = row) =>
  hiding.value && (!watched.value || meets(watched.value.secrets.rows, row, high));

/**
 * Its children, unless the height after `rock`, or `row`, is a secret. With neither, they are an answer.
 * @param {{rock?: bigint, row?: bigint, children?: import("preact").ComponentChildren}} props
 */
export function Secret({ rock, row, children }) {
  const hidden = rock !== undefined ? isSecret(rock) : row !== undefined ? isSecretRow(row) : hiding.value;
  return hidden ? (
    <span class="secret" title="Hidden by No spoilers">
      hidden
    </span>
  ) : (
    children
  );
}
