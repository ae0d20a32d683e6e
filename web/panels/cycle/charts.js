// Paints the two plots. Rock n takes the span from n - 1 to n of the axis.
import { grouped } from "../../app/format.js";
import { colourOf, palette } from "../../app/theme.js";
import { marginOf } from "./margin.js";

/**
 * @typedef {import("../../runtime/bridge.js").Plotted} Plotted
 * @typedef {import("../../runtime/bridge.js").CycleData} Cycle
 * @typedef {import("../../chamber/canvas.jsx").Paint} Paint
 * @typedef {{x: (rocks: number) => number, y: (value: number) => number}} Scales
 */

// In pixels.
const CAPTIONS = 18;
const PADDING = 7;
const CLOSEST_MARKS = 84;

/** @type {(plot: Plotted, cycle: Cycle | null) => Paint} */
export const paintExcess = (plot, cycle) => (context, width, height) => {
  const range = [Math.ceil(Math.max(1, ...plot.high)), Math.floor(Math.min(-1, ...plot.low))];
  const { x, y } = paintFrame(context, { width, height, range, plot, cycle, caption: cycleNames });
  context.beginPath();
  plot.low.forEach((low, index) => {
    const across = x(Math.min((index + 0.5) * plot.stride, plot.last));
    context.lineTo(across, y(low));
    if (plot.stride > 1) context.lineTo(across, y(plot.high[index] ?? low));
  });
  Object.assign(context, { strokeStyle: palette.value.accent, lineWidth: 1.25, lineJoin: "round" });
  context.stroke();
};

/** Bars hang from the top, as the rocks do. @type {(plot: Plotted, known: import("../../runtime/bridge.js").Solved) => Paint} */
export const paintFalls = (plot, known) => (context, width, height) => {
  const range = [0, Math.max(1, ...plot.fall)];
  const { x, y } = paintFrame(context, { width, height, range, plot, cycle: known.cycle, caption: rockNumbers });
  const pitch = x(plot.stride) - x(0);
  plot.fall.forEach((fall, index) => {
    context.fillStyle = colourOf(((plot.rock[index] ?? 1) - 1) % known.chamber.parsedShapes.length);
    context.fillRect(x(index * plot.stride), y(0), pitch > 3 ? pitch - 1 : Math.max(pitch, 1), y(fall) - y(0));
  });
};

/** @typedef {(rocks: number, cycle: Cycle | null) => string} Caption Words for the mark after that many rocks. */

/** @type {Caption} */
function cycleNames(rocks, cycle) {
  if (!cycle) return "";
  return rocks < cycle.start ? "lead-in" : `cycle ${(BigInt(rocks) - cycle.start) / cycle.period + 1n}`;
}

/** @type {Caption} */
const rockNumbers = (rocks) => `rock ${grouped(rocks + 1)}`;

/**
 * The background, the values at the top and the bottom of `range`, and a mark where cycles begin.
 * @type {(context: CanvasRenderingContext2D, frame: {width: number, height: number, range: number[], plot: Plotted,
 *   cycle: Cycle | null, caption: Caption}) => Scales}
 */
function paintFrame(context, { width, height, range: [top = 1, bottom = 0], plot, cycle, caption }) {
  const colours = palette.value;
  const margin = marginOf(plot);
  const [across, down] = [width - margin, height - CAPTIONS];
  /** @type {Scales} */
  const { x, y } = {
    x: (rocks) => margin + (across * rocks) / plot.last,
    y: (value) => PADDING + ((down - 2 * PADDING) * (value - top)) / (bottom - top),
  };
  /** @type {(colour: string, ...box: [number, number, number, number]) => void} */
  function fill(colour, ...box) {
    context.fillStyle = colour;
    context.fillRect(...box);
  }
  const start = Number(cycle?.start ?? 0);
  fill(colours.surface, margin, 0, across, down);
  fill(`${colours.muted}22`, margin, 0, x(start) - margin, down);
  fill(colours.lineStrong, margin, Math.round(y(0)), across, 1);

  Object.assign(context, { font: `11px ${colours.sans}`, textAlign: "right", textBaseline: "middle" });
  context.fillStyle = colours.muted;
  const clear = (/** @type {number} */ value) => value === 0 || Math.abs(y(value) - y(0)) > 12;
  for (const value of new Set([top, 0, bottom].filter(clear))) {
    context.fillText(value === 0 && top > 0 ? "steady" : grouped(value).replace("-", "−"), margin - 6, y(value));
  }

  const unit = cycle ? Number(cycle.period) : 10 ** Math.floor(Math.log10(plot.last / 4));
  const step = unit * Math.ceil(CLOSEST_MARKS / (x(unit) - margin));
  const marks = x(start) - margin > CLOSEST_MARKS * 0.6 ? [0] : [];
  for (let rocks = start; rocks < plot.last; rocks += step) marks.push(rocks);
  context.textAlign = "left";
  for (const rocks of marks) {
    const words = caption(rocks, cycle);
    fill(`${colours.lineStrong}88`, Math.round(x(rocks)), 0, 1, height - 3);
    context.fillStyle = colours.muted;
    if (x(rocks) + 5 + context.measureText(words).width < width) context.fillText(words, x(rocks) + 5, height - 8);
  }
  return { x, y };
}
