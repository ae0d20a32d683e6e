// Paints a stretch of tower on any canvas: as pieces when they are large enough, else as a raster.
import { colourOf, palette } from "../app/theme.js";
import { cellsOf, pieceOf, pixelOf } from "../ui/pieces.js";
import { eachCell, eachRock } from "./stretch.js";

/**
 * @typedef {import("../ui/pieces.js").Context} Context
 * @typedef {import("../runtime/bridge.js").Stretch} Stretch
 *
 * @typedef {object} TowerOptions
 * @property {number} cell The width of a column.
 * @property {number} [rowHeight] May be less than a pixel.
 * @property {number} [x] The left edge.
 * @property {number} [y] The top edge.
 * @property {bigint} [low] The row at the bottom edge.
 * @property {number} [shift] Rows to add to `low`, whole or not.
 * @property {number} [rows]
 * @property {bigint} [after] Later rocks are left out.
 * @property {bigint} [highlight] A rock to ring.
 * @property {{shape: number, x: number, y: number, ring?: string, alpha?: number}} [falling]
 *   Its `y` is in rows above `low`.
 * @property {boolean} [well] Whether to paint the background and the floor.
 */

const SMALLEST_PIECE = 5;

/**
 * Fills `stretch.width * cell` by `rows * rowHeight`, and nothing outside it.
 * @param {Context} context
 * @param {Stretch} stretch
 * @param {TowerOptions} options
 */
export function paintTower(context, stretch, options) {
  const { cell, rowHeight = cell, x = 0, y = 0, low = stretch.low, shift = 0 } = options;
  const { rows = stretch.rows, after = stretch.after, highlight, falling, well = true } = options;
  const colours = palette.value;
  const pixel = pixelOf(context);
  const snap = (/** @type {number} */ length) => Math.round(length / pixel) * pixel;
  const [width, height] = [stretch.width * cell, rows * rowHeight];
  const skipped = Number(low - stretch.low);
  const bottom = skipped + shift;
  const youngest = Number(stretch.after - after);
  /** Where the lower edge of one of the stretch's rows is. */
  const edge = (/** @type {number} */ row) => y + height - (row - bottom) * rowHeight;

  /** @type {(shape: number, column: number, row: number, ring?: string) => void} */
  function paintRock(shape, column, row, ring) {
    const parsed = stretch.parsedShapes[shape];
    if (!parsed || row + parsed.height < bottom || row > bottom + rows) return;
    const piece = pieceOf(parsed, cell, rowHeight, pixel);
    context.save();
    context.translate(snap(x + column * cell), snap(edge(row)));
    if (ring) {
      context.strokeStyle = ring;
      context.lineWidth = Math.min(3, Math.max(2, rowHeight / 8));
      context.lineJoin = "round";
      context.stroke(piece.edge);
    }
    context.fillStyle = ring ?? shaded(colourOf(shape));
    context.fill(piece.edge);
    context.fillStyle = colourOf(shape);
    context.fill(piece.body);
    context.fillStyle = "#00000024";
    context.fill(piece.seams);
    context.restore();
  }

  context.save();
  context.beginPath();
  context.rect(x, y, width, height);
  context.clip();
  if (well) {
    context.fillStyle = colours.well;
    context.fillRect(x, y, width, height);
  }

  if (Math.min(cell, rowHeight) < SMALLEST_PIECE) {
    // Rows thinner than a pixel are merged into lines, always the same rows, or play would shimmer.
    const merged = Math.ceil(pixel / rowHeight);
    const lowest = Math.floor(bottom);
    const first = lowest - Number((stretch.low + BigInt(lowest)) % BigInt(merged)) - merged;
    const lines = Math.ceil((bottom + rows - first) / merged);
    const image = rasterOf(stretch, youngest, first, lines, merged);
    context.imageSmoothingEnabled = false;
    context.drawImage(image, x, edge(first + lines * merged), width, lines * merged * rowHeight);
  } else {
    context.fillStyle = colours.plain;
    eachCell(stretch.plain, stretch.width, (column, row) =>
      context.fillRect(snap(x + column * cell), snap(edge(row + 1)), cell - pixel, rowHeight - pixel),
    );
    eachRock(stretch, youngest, paintRock);
  }

  if (highlight !== undefined && highlight <= after) {
    const age = Number(stretch.after - highlight);
    eachRock(stretch, age, (shape, column, row) => paintRock(shape, column, row, colours.ink), age);
  }
  if (well && low <= 0n) {
    context.fillStyle = colours.lineStrong;
    context.fillRect(x, snap(edge(-Number(stretch.low))) - pixel, width, pixel);
  }
  if (falling) {
    context.globalAlpha *= falling.alpha ?? 1;
    paintRock(falling.shape, falling.x, falling.y + skipped, falling.ring);
  }
  context.restore();
}

/** @param {string} colour As `#rrggbb`. */
const channels = (colour) => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));

/** @type {Map<string, string>} */
const shades = new Map();

/** @param {string} colour */
function shaded(colour) {
  const shade = shades.get(colour) ?? `rgb(${channels(colour).map((level) => level * 0.68)})`;
  shades.set(colour, shade);
  return shade;
}

const scratch = document.createElement("canvas");

/**
 * An image from row `first` up, in which a pixel is the average of a column's `merged` rows.
 * @type {(stretch: Stretch, youngest: number, first: number, lines: number, merged: number) => HTMLCanvasElement}
 */
function rasterOf(stretch, youngest, first, lines, merged) {
  const { width } = stretch;
  const sums = new Uint32Array(width * lines * 4);
  /** @type {(colour: number[], column: number, row: number) => void} */
  function add(colour, column, row) {
    const line = lines - 1 - Math.floor((row - first) / merged);
    if (line < 0 || line >= lines) return;
    const at = (line * width + column) * 4;
    for (let i = 0; i < 4; i++) sums[at + i] = (sums[at + i] ?? 0) + (colour[i] ?? 1);
  }
  const plain = channels(palette.value.plain);
  const colours = palette.value.shapes.map(channels);
  const cells = stretch.parsedShapes.map(cellsOf);
  eachCell(stretch.plain, stretch.width, (column, row) => add(plain, column, row));
  eachRock(stretch, youngest, (shape, column, row) => {
    for (const [x, y] of cells[shape] ?? []) add(colours[shape] ?? plain, column + x, row + y);
  });

  const image = new ImageData(width, lines);
  for (let at = 0; at < sums.length; at += 4) {
    const filled = sums[at + 3] ?? 0;
    for (let i = 0; i < 3; i++) image.data[at + i] = (sums[at + i] ?? 0) / filled;
    // The root keeps a sparse tower from washing out.
    image.data[at + 3] = 255 * Math.sqrt(filled / merged);
  }
  if (scratch.width !== width || scratch.height !== lines) Object.assign(scratch, { width, height: lines });
  scratch.getContext("2d")?.putImageData(image, 0, 0);
  return scratch;
}
