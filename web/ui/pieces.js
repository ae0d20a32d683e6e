// The outline of a rock: one rounded piece, with faint seams between its cells.

/**
 * @typedef {import("../runtime/bridge.js").Form} Form
 * @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Context
 * @typedef {{edge: Path2D, body: Path2D, seams: Path2D}} Piece
 */

/** @type {(form: Form, x: number, y: number) => boolean} */
const hasCell = (form, x, y) => x >= 0 && (((form.rows[y] ?? 0) >> x) & 1) === 1;

/**
 * @param {Form} form
 * @returns {[number, number][]} Columns and rows, from the bottom left.
 */
export const cellsOf = (form) =>
  form.rows.flatMap((_, y) =>
    Array.from({ length: form.width }, (_, x) => /** @type {[number, number]} */ ([x, y])).filter(([x]) =>
      hasCell(form, x, y),
    ),
  );

/**
 * A core for each cell, `inset` from its sides, and bridges to its neighbours. Filled as one path,
 * they merge, whatever holes or loose cells the shape has.
 * @type {(form: Form, across: number, up: number, inset: number, radius: number) => Path2D}
 */
function silhouette(form, across, up, inset, radius) {
  const path = new Path2D();
  const [width, height] = [across - 2 * inset, up - 2 * inset];
  for (const [x, y] of cellsOf(form)) {
    const has = (/** @type {number} */ dx, /** @type {number} */ dy) => hasCell(form, x + dx, y + dy);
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

/** @type {WeakMap<Form, Piece & {size: string}>} */
const pieces = new WeakMap();

/**
 * A shape's paths, with the origin at its bottom left.
 * @param {Form} form
 * @param {number} across The width of a cell.
 * @param {number} up The height of a row.
 * @param {number} pixel The size of a device pixel.
 * @returns {Piece}
 */
export function pieceOf(form, across, up, pixel) {
  const size = `${across} ${up} ${pixel}`;
  const known = pieces.get(form);
  if (known?.size === size) return known;

  const side = Math.min(across, up);
  const whole = (/** @type {number} */ length) => Math.round(length / pixel) * pixel;
  const gap = whole(side / 26);
  const line = Math.max(pixel, whole(side / 26));
  const seams = new Path2D();
  for (const [x, y] of side < 10 ? [] : cellsOf(form)) {
    const margin = gap + line;
    if (hasCell(form, x + 1, y)) seams.rect((x + 1) * across, -(y + 1) * up + margin, pixel, up - 2 * margin);
    if (hasCell(form, x, y + 1)) seams.rect(x * across + margin, -(y + 1) * up, across - 2 * margin, pixel);
  }
  const piece = {
    size,
    edge: silhouette(form, across, up, gap, side / 5),
    body: silhouette(form, across, up, gap + line, side / 5 - line),
    seams,
  };
  pieces.set(form, piece);
  return piece;
}

/**
 * The size of a device pixel in the context's units.
 * @param {Context} context
 */
export const pixelOf = (context) => 1 / context.getTransform().a;
