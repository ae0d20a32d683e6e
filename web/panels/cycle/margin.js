import { grouped } from "../../app/format.js";

// In pixels.
const LEAST_MARGIN = 46;
const DIGIT_WIDTH = 7;

/**
 * The room left of both plots, which holds the longest of their labels.
 * @param {import("../../runtime/bridge.js").Plotted} plot
 */
export function marginOf({ low, high, fall }) {
  const ends = [Math.floor(Math.min(...low)), Math.ceil(Math.max(...high, ...fall))];
  const longest = Math.max(...ends.map((value) => grouped(value).length));
  return Math.max(LEAST_MARGIN, (longest + 1) * DIGIT_WIDTH);
}
