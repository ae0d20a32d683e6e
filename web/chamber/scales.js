// The scales beside the chamber: heights on the left, cycles on the right.
import { shortened } from "../app/format.js";
import { least, most } from "../app/numbers.js";
import { palette } from "../app/theme.js";
import { isSecretRow } from "../ui/spoilers.jsx";
import { rowsSeen, TAPE_HEIGHT } from "./camera.js";

/** @typedef {import("./scene.js").Layer} Layer */

/** The room between a wall and its scale, where the jets blow. */
const CLEARANCE = 22;
const DIGIT_WIDTH = 6.6;

/** On a canvas less high than SHORT, buttons take this much of the right edge, all the way down. */
const BUTTONS = 40;
const SHORT = 340;

/**
 * The least of 1, 5, 10, 50, 100… steps that are at least `apart` pixels long.
 * @type {(pixelsEach: number, apart: number) => bigint}
 */
function roundStep(pixelsEach, apart) {
  let step = 1;
  while (step * pixelsEach < apart) step *= String(step)[0] === "1" ? 5 : 2;
  return BigInt(step);
}

/**
 * A count in as many digits as fit in `room` pixels: whole, without its commas, or only its end.
 * @type {(count: bigint, room: number) => string}
 */
function fitted(count, room) {
  const ways = [shortened(count), String(count), shortened(count, 6)];
  return ways.find((text) => text.length * DIGIT_WIDTH <= room || count < 1000n) ?? `…${String(count).slice(-3)}`;
}

/**
 * Whether the scales must go without numbers. One secret row is enough: the others' numbers would place it.
 * @param {import("./cache.js").Scene} scene
 */
export function showsSecretRows({ camera, height }) {
  const [low, high] = rowsSeen(camera);
  return isSecretRow(low, least(high, height));
}

/** Heights, and a line at the tower's top. @type {Layer} */
export function paintRuler(context, scene, layout) {
  const { camera, height: top } = scene;
  const { left, right, rowHeight, edge, snap, pixel } = layout;
  const colours = palette.value;
  const secret = showsSecretRows(scene);
  const [low, high] = rowsSeen(camera);
  const [minor, major] = [roundStep(rowHeight, 7), roundStep(rowHeight, 44)];
  const line = Math.max(pixel, snap(1));
  const end = left - CLEARANCE;
  // With the top out of sight, its label waits at the edge.
  const above = edge(top) < TAPE_HEIGHT;
  const topY = snap(above ? TAPE_HEIGHT + 14 : edge(top));
  context.font = `450 11px ${colours.mono}`;
  context.textAlign = "right";
  context.textBaseline = "middle";

  for (let row = low - (low % minor); row <= high; row += minor) {
    const y = snap(edge(row));
    const labelled = row % major === 0n && !secret;
    context.fillStyle = colours.lineStrong;
    context.fillRect(left - (labelled ? 12 : 7), y, labelled ? 8 : 3, line);
    if (labelled && Math.abs(y - topY) > 16 && y > TAPE_HEIGHT + 7 && y < layout.height - 5) {
      context.fillStyle = colours.muted;
      context.fillText(fitted(row, end - 6), end, y + 1);
    }
  }

  context.fillStyle = colours.ink;
  if (!above) {
    context.fillRect(end + 3, topY, CLEARANCE - 5, line);
    context.globalAlpha = 0.35;
    for (let x = left; x < right && top > 0n; x += 6) context.fillRect(x, topY - line, 3, line);
    context.globalAlpha = 1;
  }
  context.font = `600 11px ${colours.mono}`;
  const arrow = above ? "↑ " : "";
  const label = arrow + (isSecretRow(top) ? "top" : fitted(top, end - 6 - arrow.length * DIGIT_WIDTH));
  const width = context.measureText(label).width + 10;
  context.beginPath();
  context.roundRect(end + 5 - width, topY - 8, width, 17, 4);
  context.fill();
  context.fillStyle = colours.stage;
  context.fillText(label, end, topY + 1);
}

/** A bar beside the lead-in and beside each cycle, as far as the tower has grown. @type {Layer} */
export function paintCycles(context, scene, layout) {
  const { camera, solved, height: top } = scene;
  const { cycle, leadIn } = solved;
  if (!cycle) return;
  const { right, rowHeight, edge, snap } = layout;
  const colours = palette.value;
  const [low, seen] = rowsSeen(camera);
  const high = least(seen, top);
  const x = right + CLEARANCE;
  const room = layout.width - x - 14 - (layout.height < SHORT ? BUTTONS : 0);
  context.font = `500 11px ${colours.sans}`;
  context.textAlign = "left";
  context.textBaseline = "middle";

  /** @type {(from: bigint, to: bigint, colour: string, label: string) => void} */
  function paintBar(from, to, colour, label) {
    if (from >= high || to <= low) return;
    const bottom = snap(Math.min(edge(most(from, low - 1n)), layout.height + 2));
    const upper = snap(Math.max(edge(least(to, high)), TAPE_HEIGHT - 2));
    const gap = bottom - upper > 12 ? 1 : 0.5;
    context.fillStyle = colour;
    context.fillRect(x, upper + gap, 2, Math.max(bottom - upper - 2 * gap, 0.5));
    const middle = (upper + bottom) / 2;
    if (middle > TAPE_HEIGHT + 7 && middle < layout.height - 6) context.fillText(label, x + 9, middle);
  }

  const fits = Number(leadIn) * rowHeight >= 12 && context.measureText("lead-in").width <= room;
  paintBar(0n, leadIn, colours.muted, fits ? "lead-in" : "");
  const each = Number(cycle.gain) * rowHeight;
  const [grouping, labelled] = [roundStep(each, 4), roundStep(each, 26)];
  const first = most(low - leadIn, 0n) / cycle.gain;
  for (let done = first - (first % grouping); leadIn + done * cycle.gain < high; done += grouping) {
    const number = done + grouping;
    const name = showsSecretRows(scene) ? "cycle" : `${room > 70 ? "cycle " : "#"}${fitted(number, room - 32)}`;
    const [from, to] = [leadIn + done * cycle.gain, leadIn + number * cycle.gain];
    paintBar(from, to, colours.accent, number % labelled === 0n ? name : "");
  }
}
