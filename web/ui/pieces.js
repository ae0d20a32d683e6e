// The outline of a rock: one rounded piece, with faint seams between its cells.

/**
 * @typedef {import("../runtime/bridge.js").ShapeData} ShapeData
 * @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Context
 * @typedef {{edge: Path2D, body: Path2D, seams: Path2D}} Piece
 */

/** @type {(parsed: ShapeData, x: number, y: number) => boolean} */
const hasCell = (parsed, x, y) => x >= 0 && (((parsed.rows[y] ?? 0) >> x) & 1) === 1;

/**
 * @param {ShapeData} parsed
 * @returns {[number, number][]} Columns and rows, from the bottom left.
 */
export const cellsOf = (parsed) =>
  parsed.rows.flatMap((_, y) =>
    Array.from({ length: parsed.width }, (_, x) => /** @type {[number, number]} */ ([x, y])).filter(([x]) =>
      hasCell(parsed, x, y),
    ),
  );

/**
 * A core for each cell, `inset` from its sides, and bridges to its neighbours. Filled as one path,
 * they merge, whatever holes or loose cells the shape has.
 * @type {(parsed: ShapeData, across: number, up: number, inset: number, radius: number) => Path2D}
 */
function silhouette(parsed, across, up, inset, radius) {
  const path = new Path2D();
  const [width, height] = [across - 2 * inset, up - 2 * inset];
  for (const [x, y] of cellsOf(parsed)) {
    const has = (/** @type {number} */ dx, /** @type {number} */ dy) => hasCell(parsed, x + dx, y + dy);
    const corner = (/** @type {number} */ dx, /** @type {number} */ dy) =>
      has(dx, 0) || has(0, dy) ? 0 : Math.max(radius, 0);
    const [left, top] = [x * across + inset, -(y + 1) * up + inset];
    path.roundRect(left, top, width, height, [corner(-1, 1), corner(1, 1), corner(1, -1), corner(-1, -1)]);
    if (has(1, 0)) path.rect(left + width, top, 2 * inset, height);
    if (has(0, 1)) path.rect(left, top - 2 * inset, width, 2 * inset);
    if (has(1, 0) && has(0, 1) && has(1, 1)) path.rect(left + width, top - 2 * inset, 2 * inset, 2 * inset);
  }
  return path;
}

/** @type {WeakMap<ShapeData, Piece & {size: string}>} */
const pieces = new WeakMap();

/**
 * A shape's paths, with the origin at its bottom left.
 * @param {ShapeData} parsed
 * @param {number} across The width of a cell.
 * @param {number} up The height of a row.
 * @param {number} pixel The size of a device pixel.
 * @returns {Piece}
 */
export function pieceOf(parsed, across, up, pixel) {
  const size = `${across} ${up} ${pixel}`;
  const known = pieces.get(parsed);
  if (known?.size === size) return known;

  const side = Math.min(across, up);
  const whole = (/** @type {number} */ length) => Math.round(length / pixel) * pixel;
  const gap = whole(side / 26);
  const line = Math.max(pixel, whole(side / 26));
  const seams = new Path2D();
  for (const [x, y] of side < 10 ? [] : cellsOf(parsed)) {
    const margin = gap + line;
    if (hasCell(parsed, x + 1, y)) seams.rect((x + 1) * across, -(y + 1) * up + margin, pixel, up - 2 * margin);
    if (hasCell(parsed, x, y + 1)) seams.rect(x * across + margin, -(y + 1) * up, across - 2 * margin, pixel);
  }
  const piece = {
    size,
    edge: silhouette(parsed, across, up, gap, side / 5),
    body: silhouette(parsed, across, up, gap + line, side / 5 - line),
    seams,
  };
  pieces.set(parsed, piece);
  return piece;
}

/**
 * The size of a device pixel in the context's units.
 * @param {Context} context
 */
export const pixelOf = (context) => 1 / context.getTransform().a;
