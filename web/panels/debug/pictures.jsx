// Small pictures of a tower, and the marks that are laid over them.

import { palette } from "../../app/theme.js";
import { TowerCanvas } from "../../chamber/canvas.jsx";
import "./pictures.css";

/**
 * @typedef {[number, number]} Cell Its column and row.
 * @typedef {import("../../runtime/bridge.js").Stretch} Stretch
 *
 * @typedef {object} Pen Draws over a picture, in cells from its bottom left.
 * @property {(cells: Cell[]) => void} cross Marks cells that are wrong.
 * @property {(points: Cell[], colour: string, dashed?: boolean) => void} line Stands out on rock of any colour.
 * @property {(points: Cell[]) => void} trail
 * @property {(from: number, to: number, colour: string) => void} band Tints the rows from one edge to another.
 * @property {CanvasRenderingContext2D} context
 */

const [WIDEST, TALLEST] = [128, 420];

/**
 * The size of a cell at which all of these fit side by side, also on a phone.
 * @param {Stretch[]} stretches
 */
export const cellFor = (stretches) =>
  Math.max(3, Math.floor(Math.min(18, ...stretches.flatMap(({ width, rows }) => [WIDEST / width, TALLEST / rows]))));

/**
 * @param {{title: import("preact").ComponentChildren, tone?: string, label: string, stretch: Stretch, cell: number,
 *   highlight?: bigint, draw?: (pen: Pen) => void, children?: import("preact").ComponentChildren}} props
 */
export function Picture({ title, tone = "", label, stretch, cell, highlight, draw, children }) {
  return (
    <figure class="debug-picture">
      <div class={`debug-picture-title ${tone}`}>{title}</div>
      <TowerCanvas
        label={label}
        stretch={stretch}
        cell={cell}
        highlight={highlight}
        overlay={(context, width, height) => draw?.(penFor(context, width, height, cell))}
      />
      {children}
    </figure>
  );
}

/** @type {(context: CanvasRenderingContext2D, width: number, height: number, cell: number) => Pen} */
function penFor(context, width, height, cell) {
  const colours = palette.value;
  /** @type {(points: Cell[], colour: string, thickness: number, dashes?: number[]) => void} */
  function stroke(points, colour, thickness, dashes = []) {
    context.save();
    Object.assign(context, { strokeStyle: colour, lineWidth: thickness, lineJoin: "round", lineCap: "round" });
    context.setLineDash(dashes);
    context.beginPath();
    for (const [x, y] of points) context.lineTo(x * cell, height - y * cell);
    context.stroke();
    context.restore();
  }
  return {
    context,
    line(points, colour, dashed) {
      stroke(points, colours.well, dashed ? 2 : 4.5);
      stroke(points, colour, dashed ? 1.5 : 2.5, dashed ? [3, 4] : []);
    },
    trail: (points) => stroke(points, colours.lineStrong, 1.25),
    cross(cells) {
      for (const [x, y] of cells) {
        context.fillStyle = colours.well;
        context.fillRect(x * cell, height - (y + 1) * cell, cell, cell);
        for (const end of [0.25, 0.75]) {
          /** @type {Cell[]} */
          const ends = [
            [x + 0.25, y + end],
            [x + 0.75, y + 1 - end],
          ];
          stroke(ends, colours.bad, Math.min(2, cell / 5));
        }
      }
    },
    band(from, to, colour) {
      context.fillStyle = `${colour}30`;
      context.fillRect(0, height - to * cell, width, (to - from) * cell);
    },
  };
}

/**
 * Draws a dashed border around a set of cells.
 * @param {Pen} pen
 * @param {Cell[]} cells
 * @param {string} colour
 */
export function surround(pen, cells, colour) {
  const inside = new Set(cells.map(String));
  for (const [x, y] of cells) {
    for (const far of [0, 1]) {
      const beyond = 2 * far - 1;
      /** @type {(dx: number, dy: number) => Cell} */
      const at = (dx, dy) => [x + dx, y + dy];
      if (!inside.has(String(at(beyond, 0)))) pen.line([at(far, 0), at(far, 1)], colour, true);
      if (!inside.has(String(at(0, beyond)))) pen.line([at(0, far), at(1, far)], colour, true);
    }
  }
}
