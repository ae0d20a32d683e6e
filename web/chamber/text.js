// The chamber as text, for everyone who can't or won't read the canvas.
import { clamp, least, most } from "../app/numbers.js";
import { cellsOf } from "../ui/pieces.js";
import { headroom, rowsSeen } from "./camera.js";
import { movesMade } from "./moments.js";
import { eachRock } from "./stretch.js";

/** @typedef {import("./cache.js").Scene} Scene */

const MOST_LINES = 120n;

/**
 * The rows to write, from the first to one past the last: those in view or, if they are too many, those round `row`.
 * @type {(scene: Scene, row: bigint) => [bigint, bigint]}
 */
function rowsWritten({ camera, height, solved }, row) {
  const [low, high] = rowsSeen(camera);
  if (high - low <= MOST_LINES) return [low, high];
  const ceiling = least(high, height + BigInt(headroom(solved)));
  const top = clamp(row + MOST_LINES / 2n, least(low + MOST_LINES, ceiling), ceiling);
  return [most(top - MOST_LINES, low), top];
}

/**
 * Rows `low` to `high - 1`, top first: `#` for rock at rest, `@` for the rock in the air.
 * @param {Scene} scene
 * @param {bigint | null} chosen The row that the view was scrolled to; null if it follows the rock.
 */
export function drawAsText(scene, chosen) {
  const { stretch, moment, drop, solved } = scene;
  const falling = moment.move === null ? undefined : movesMade(scene).at(-1);
  const [low, high] = rowsWritten(scene, chosen ?? (scene.traced ? (falling ?? drop).y : scene.height));
  const rows = Array.from({ length: Number(high - low) }, () => Array(stretch.width).fill("."));
  const cells = solved.chamber.parsedShapes.map(cellsOf);
  /** @type {(mark: string, shape: number, column: number, row: number) => void} */
  function put(mark, shape, column, row) {
    for (const [x, y] of cells[shape] ?? []) rows[row + y]?.splice(column + x, 1, mark);
  }
  const youngest = Number(stretch.after - moment.rock) + (falling ? 1 : 0);
  const skipped = Number(low - stretch.low);
  eachRock(stretch, youngest, (shape, column, row) => put("#", shape, column, row - skipped));
  if (falling) put("@", drop.shape, falling.x, Number(falling.y - low));

  const lines = rows.map((row) => `|${row.join("")}|`).reverse();
  if (low === 0n) lines.push(`+${"-".repeat(stretch.width)}+`);
  return { low, high, picture: lines.join("\n") };
}
