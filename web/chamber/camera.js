// Which rows are in view, and where on the canvas they go.
import { clamp, least, most } from "../app/numbers.js";

/**
 * @typedef {import("../runtime/bridge.js").Solved} Solved
 * @typedef {{width: number, height: number}} Size
 *
 * @typedef {object} Camera The bottom edge is at row `low + shift`; only `shift` has a fraction.
 * @property {bigint} low
 * @property {number} shift
 * @property {number} rows
 *
 * @typedef {ReturnType<typeof layOut>} Layout
 */

export const TAPE_HEIGHT = 36;

/** Of the view's height, the share that shows the ground under the floor. */
const GROUND = 0.03;

const MOST_ROCKS_IN_VIEW = 6000;

/** The rows above the tower that any zoom has room for. */
const USUAL_HEADROOM = 8;

/**
 * Far out, square cells would leave a mere thread, so the columns keep some width.
 * @param {number} rowHeight
 */
const narrowestColumn = (rowHeight) => 8 + 4 * Math.max(0, 2 - rowHeight);

/** @type {(columns: number, size: Size) => number} */
const widestColumn = (columns, { width }) => Math.max(1, (width - 2 * clamp(width * 0.18, 56, 104)) / columns);

/**
 * The rows to show above the tower, so that any rock appears in view.
 * @param {Solved} solved
 */
export const headroom = ({ chamber }) =>
  chamber.gap + Math.max(...chamber.parsedShapes.map(({ height }) => height)) + 1;

/** @param {Solved} solved */
const extraAir = (solved) => Math.max(0, headroom(solved) - USUAL_HEADROOM);

/**
 * How far out the view can go: less far if the rocks are many to a row.
 * @param {Solved} solved
 */
export function furthestZoom({ cycle, chamber }) {
  const rocksPerRow = cycle ? Number(cycle.period) / Number(cycle.gain) : chamber.width / 4;
  return Math.round(MOST_ROCKS_IN_VIEW / rocksPerRow);
}

/**
 * The zoom at which the chamber fills the width, so that going closer would change nothing.
 * @type {(solved: Solved, size: Size) => number}
 */
export const closestZoom = (solved, size) =>
  Math.floor((size.height - TAPE_HEIGHT) / widestColumn(solved.chamber.width, size)) - extraAir(solved);

/**
 * About as many rows as asked for, such that the chamber fits and a row is whole pixels high.
 * Rules that need more air above the tower get it on top of that.
 * @type {(rows: number, solved: Solved, size: Size & {density: number}) => number}
 */
export function fitRows(rows, solved, size) {
  const height = Math.max(1, size.height - TAPE_HEIGHT);

  const asked = height / Math.min(rows + extraAir(solved), furthestZoom(solved));
  const pixels = Math.min(asked, widestColumn(solved.chamber.width, size)) * size.density;
  return (height * size.density) / (pixels < 5 ? pixels : Math.floor(pixels));
}

/**
 * Where the camera belongs: on a chosen row, or over the top, going down with a rock that sinks.
 * @param {Solved} solved
 * @param {number} rows
 * @param {bigint} top The tower's height.
 * @param {bigint | null} row
 * @param {bigint | null} rock The row of the rock to keep in view.
 * @returns {Camera}
 */
export function aim(solved, rows, top, row, rock) {
  const whole = (/** @type {number} */ share) => BigInt(Math.floor(rows * share));

  let low = top + most(BigInt(headroom(solved)), whole(0.12)) - whole(1);
  if (row !== null) low = least(low, row - whole(0.5));
  else if (rock !== null) low = least(low, rock - whole(0.2));
  return low > 0n ? { low, shift: 0, rows } : { low: 0n, shift: -rows * GROUND, rows };
}

/**
 * Moves `from` towards `to`, leaving `share` of the way, at most `slack` of a view. A camera that
 * is far off, or all but there, just arrives.
 * @type {(from: Camera, to: Camera, share: number, slack: number) => Camera}
 */
export function glide(from, to, share, slack) {
  const away = Number(from.low - to.low) + from.shift - to.shift;
  const span = Math.max(from.rows, to.rows);
  const rows = to.rows + (from.rows - to.rows) * share;
  const settled = Math.abs(away) + Math.abs(from.rows - to.rows) < span / 1500;
  if (settled || Math.abs(away) > span) return to;
  const lag = from.rows === to.rows ? clamp(away * share, -slack * span, slack * span) : away * share;
  return { low: to.low, shift: to.shift + lag, rows };
}

/**
 * The rows that a camera sees, from the first to one past the last.
 * @param {Camera} camera
 * @returns {[bigint, bigint]}
 */
export const rowsSeen = ({ low, shift, rows }) => [
  most(low + BigInt(Math.floor(shift)), 0n),
  low + BigInt(Math.ceil(shift + rows)),
];

/**
 * The chamber's place on a canvas.
 * @param {Camera} camera
 * @param {number} columns
 * @param {Size} size
 * @param {number} pixel The size of a device pixel.
 */
export function layOut(camera, columns, size, pixel) {
  const snap = (/** @type {number} */ length) => Math.round(length / pixel) * pixel;
  const rowHeight = (size.height - TAPE_HEIGHT) / camera.rows;
  const widest = Math.floor(widestColumn(columns, size) / pixel) * pixel;
  const cell = snap(Math.min(widest, Math.max(rowHeight, narrowestColumn(rowHeight))));
  const left = snap((size.width - columns * cell) / 2);
  return {
    ...size,
    pixel,
    snap,
    cell,
    rowHeight,
    left,
    right: left + columns * cell,
    /** Where a row's lower edge is. @param {bigint} row */
    edge: (row) => size.height - (Number(row - camera.low) - camera.shift) * rowHeight,
    /** @param {number} y */
    rowAt: (y) => camera.low + BigInt(Math.floor((size.height - y) / rowHeight + camera.shift)),
  };
}
