// The lesson's small pictures of a tower, and the marks that it draws on them and on the chamber.
import { computed, signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { clamp } from "../../app/numbers.js";
import { palette } from "../../app/theme.js";
import { TowerCanvas } from "../../chamber/canvas.jsx";

/**
 * @typedef {import("../../ui/pieces.js").Context} Context
 * @typedef {import("../../runtime/bridge.js").TowerTop} TowerTop
 *
 * @typedef {object} Grid Where the columns and rows of a picture are.
 * @property {number} left
 * @property {number} cell
 * @property {number} columns
 * @property {(depth: number) => number} level The line that many rows under the tower's top.
 */

/** A rem in pixels, the lesson's width in rem, and how much larger pictures can be than on a small laptop. */
const room = signal({ rem: 16, width: 44, scale: 1 });

/** In rem: the lesson's width on a small laptop, and the heights there of a picture's step and of all around it. */
const [USUAL_WIDTH, USUAL_HEIGHT, SURROUNDINGS] = [44, 22, 26];
const MOST_SCALE = 1.45;

/** Whether a step stands in one column, as on a phone. parts.css has the same width. */
export const isNarrow = computed(() => room.value.width < 34);

/**
 * Has the pictures follow the size of an element, and of the window.
 * @param {{current: HTMLElement | null}} element
 */
export function useRoom(element) {
  useLayoutEffect(() => {
    function measure() {
      const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
      const width = (element.current?.clientWidth ?? 0) / rem;
      const tall = (innerHeight / rem - SURROUNDINGS) / USUAL_HEIGHT;
      const scale = width < USUAL_WIDTH ? 1 : clamp(tall, 1, MOST_SCALE);
      room.value = { rem, width, scale };
    }
    measure();
    addEventListener("resize", measure);
    return () => removeEventListener("resize", measure);
  }, []);
}

const SMALLEST_SQUARE = 4;
const [USUAL_COLUMNS, MOST_WIDER] = [12, 1.35];

/**
 * The cells at which a picture fits a box, given in rem. Too many rows are squeezed, and the columns stay wide.
 * @type {(columns: number, rows: number, width: number, height: number) => {cell: number, rowHeight: number}}
 */
export function fitted(columns, rows, width, height) {
  const { rem, scale } = room.value;
  const [unit, widest] = [rem * scale, rem * Math.max(room.value.width / USUAL_WIDTH, 1)];
  // A wide chamber takes some of the text's room, where there is any.
  const wider = isNarrow.value ? 1 : clamp(columns / USUAL_COLUMNS, 1, MOST_WIDER);
  const across = clamp(Math.floor((width * wider * Math.min(unit, widest)) / columns), 1, Math.floor(1.25 * unit));
  const up = (height * unit) / Math.max(rows, 1);
  const cell = up < SMALLEST_SQUARE ? across : Math.min(across, Math.floor(up));
  return { cell, rowHeight: Math.min(cell, up) };
}

/**
 * A line that stands out on rock of any colour.
 * @type {(context: Context, points: [number, number][], colour: string, dashed?: boolean) => void}
 */
export function paintLine(context, points, colour, dashed = false) {
  context.save();
  Object.assign(context, { lineJoin: "round", lineCap: "round" });
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
  Object.assign(context, { strokeStyle: palette.value.well, lineWidth: dashed ? 3.5 : 5.5 }).stroke();
  context.setLineDash(dashed ? [4, 5] : []);
  Object.assign(context, { strokeStyle: colour, lineWidth: dashed ? 2 : 3 }).stroke();
  context.restore();
}

/** @type {(context: Context, grid: Grid, depth: number, colour: string, dashed?: boolean) => void} */
export function paintLevel(context, { left, cell, columns, level }, depth, colour, dashed) {
  const ends = [left, left + columns * cell].map((x) => /** @type {[number, number]} */ ([x, level(depth)]));
  paintLine(context, ends, colour, dashed);
}

/**
 * Fades all that is more than `depth` rows under the top.
 * @type {(context: Context, grid: Grid, depth: number, bottom: number) => void}
 */
export function paintVeil(context, { left, cell, columns, level }, depth, bottom) {
  context.fillStyle = `${palette.value.well}c4`;
  context.fillRect(left, level(depth), columns * cell, Math.max(bottom - level(depth), 0));
}

/**
 * What a key holds of a tower: the outline of columns that are `depths` under the top, or else the top `rows`.
 * @type {(context: Context, grid: Grid, key: {outline: boolean, rows: number}, depths: number[]) => void}
 */
export function paintKey(context, grid, { outline, rows }, depths) {
  const { left, cell, columns, level } = grid;
  const { accent } = palette.value;
  if (outline) {
    const corners = depths.flatMap((depth, x) =>
      [x, x + 1].map((edge) => /** @type {[number, number]} */ ([left + edge * cell, Math.min(level(depth), 1e4)])),
    );
    paintLine(context, corners, accent);
  } else if (rows) {
    context.fillStyle = `${accent}30`;
    context.fillRect(left, level(0), columns * cell, level(rows) - level(0));
    for (const depth of [0, rows]) paintLevel(context, grid, depth, accent);
  }
}

/** How far each column of an outline is under its top. @param {number[]} outline */
export const depthsOf = (outline) => outline.map((height) => Math.max(...outline) - height);

/**
 * The grid of the live chamber, for a tower that is `top` high.
 * @type {(layout: import("../../chamber/camera.js").Layout, top: bigint) => Grid}
 */
export const gridOfChamber = ({ left, right, cell, edge }, top) => ({
  left,
  cell,
  columns: Math.round((right - left) / cell),
  level: (depth) => edge(top - BigInt(depth)),
});

/**
 * A tower from `below` rows under its top at some moment to `above` rows over it.
 * @param {{label: string, top: TowerTop, below: number, above: number, cell: number, rowHeight: number,
 *   mark?: (context: Context, grid: Grid, height: number) => void}
 *   & Pick<import("../../chamber/tower.js").TowerOptions, "after" | "highlight" | "falling">} props
 */
export function TopPicture({ top: { stretch, height }, below, above, mark, ...options }) {
  const { cell, rowHeight } = options;
  /** @type {Grid} */
  const grid = { left: 0, cell, columns: stretch.width, level: (depth) => (above + depth) * rowHeight };
  // Thin rows are merged by their place in the tower, so equal tops look alike only if drawn from the same row.
  const moved = stretch.low > 0n ? stretch.low - 1n : 0n;
  return (
    <TowerCanvas
      stretch={{ ...stretch, low: stretch.low - moved }}
      low={height - BigInt(below) - moved}
      rows={below + above}
      overlay={(context, _, bottom) => mark?.(context, grid, bottom)}
      {...options}
    />
  );
}
