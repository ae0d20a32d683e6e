// Reading a stretch: some rows of the tower, as Python sends them.

/** @typedef {import("../runtime/bridge.js").Stretch} Stretch */

/**
 * Visits the rocks whose age is from `youngest` to `oldest`.
 * @param {Stretch} stretch
 * @param {number} youngest
 * @param {(shape: number, column: number, row: number) => void} visit
 */
export function eachRock({ shape, x, y, age }, youngest, visit, oldest = Number.POSITIVE_INFINITY) {
  age.forEach((own, index) => {
    if (own >= youngest && own <= oldest) visit(shape[index] ?? 0, x[index] ?? 0, y[index] ?? 0);
  });
}

/**
 * Visits the cells of some rows, in which bit x is column x.
 * @type {(rows: Uint32Array, width: number, visit: (column: number, row: number) => void) => void}
 */
export function eachCell(rows, width, visit) {
  rows.forEach((bits, row) => {
    for (let column = 0; column < width; column++) if ((bits >>> column) & 1) visit(column, row);
  });
}
