// The jet tape, sliding under its read head.

import { clamp } from "../app/numbers.js";
import { palette } from "../app/theme.js";
import { TAPE_HEIGHT } from "./camera.js";
import { movesMade } from "./moments.js";

export const PITCH = 14;
const MIDDLE = 17;

/**
 * A jet as a chevron in the current stroke colour, closed if it was blocked.
 * @type {(context: import("../ui/pieces.js").Context, jet: string, x: number, y: number, blocked: boolean) => void}
 */
export function paintJet(context, jet, x, y, blocked) {
  const reach = jet === "<" ? -2.2 : 2.2;
  context.lineWidth = 1.6;
  context.lineCap = context.lineJoin = "round";
  context.beginPath();
  context.moveTo(x - reach, y - 4.2);
  context.lineTo(x + reach, y);
  context.lineTo(x - reach, y + 4.2);
  if (blocked) {
    context.closePath();
    context.fillStyle = context.strokeStyle;
    context.fill();
  }
  context.stroke();
}

/**
 * The index of the jet under the read head.
 * @param {import("./cache.js").Scene} scene
 */
export const jetInHead = (scene) => movesMade(scene).at(-1)?.jet ?? scene.drop.lastJet;

/** @type {import("./scene.js").Layer} */
export function paintTape(context, scene, { width, pixel, snap }) {
  const colours = palette.value;
  const { pattern } = scene.solved;
  const moves = movesMade(scene);
  const move = moves.at(-1);
  const head = jetInHead(scene);
  const sinceSkip = moves.slice(moves.findLastIndex(({ kind }) => kind === "skip") + 1);
  const used = sinceSkip.filter(({ kind }) => kind === "push" || kind === "blocked").reverse();
  const sliding = move === used[0] ? moves.length > 2 : move?.kind === "appear" && scene.drop.rock > 1n;
  const slide = sliding ? (1 - scene.phase) ** 2 : 0;
  const centre = snap(width / 2);

  context.fillStyle = colours.well;
  context.beginPath();
  context.roundRect(centre - 9.5, MIDDLE - 11.5, 19, 24, 5);
  context.fill();
  context.lineWidth = 1;
  context.strokeStyle = colours.ink;
  context.stroke();

  const reach = Math.floor(width / 2 / PITCH);
  for (let offset = -reach; offset <= reach; offset++) {
    const index = (((head + offset) % pattern.length) + pattern.length) % pattern.length;
    const x = centre + (offset + slide) * PITCH + 4 * clamp(offset + slide, -1, 1);
    const kind = used[-offset]?.kind;
    const fade = clamp((width / 2 - 12 - Math.abs(x - centre)) / 90, 0, 1);
    context.globalAlpha = fade * (scene.traced && (kind || offset >= 0) ? 1 : 0.4);
    context.strokeStyle = kind === "blocked" ? colours.bad : kind ? colours.ink : colours.lineStrong;
    paintJet(context, pattern.charAt(index), x, MIDDLE, kind === "blocked");
    if (index === 0 && pattern.length > 1) {
      // Where the pattern starts again.
      context.fillStyle = colours.accent;
      context.beginPath();
      context.arc(x, MIDDLE - 8, 1.5, 0, 2 * Math.PI);
      context.fill();
    }
  }
  context.globalAlpha = 1;

  context.fillStyle = colours.line;
  context.fillRect(0, snap(TAPE_HEIGHT) - pixel, width, pixel);
}
