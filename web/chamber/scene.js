// Paints the whole stage: the tape, the chamber with its rock, and the scales on both sides.
import { clamp } from "../app/numbers.js";
import { colourOf, palette } from "../app/theme.js";
import { cellsOf, pieceOf, pixelOf } from "../ui/pieces.js";
import { layOut, rowsSeen, TAPE_HEIGHT } from "./camera.js";
import { annotation, marksCycles } from "./guide.js";
import { movesMade, rocksLanded } from "./moments.js";
import { paintCycles, paintRuler } from "./scales.js";
import { paintJet, paintTape } from "./tape.js";
import { paintTower } from "./tower.js";

/**
 * @typedef {import("../ui/pieces.js").Context} Context
 * @typedef {import("./cache.js").Scene} Scene
 * @typedef {import("./camera.js").Layout} Layout
 * @typedef {(context: Context, scene: Scene, layout: Layout) => void} Layer
 */

/** Below this many pixels to a row, the grid and the trail would be only noise. */
const FINE = 7;

/**
 * @param {Context} context
 * @param {Scene} scene
 * @param {number} width
 * @param {number} height
 * @param {{pointed?: bigint, marked?: bigint | null}} [marks] A rock to ring and a row to mark.
 */
export function paintScene(context, scene, width, height, { pointed, marked } = {}) {
  const { camera, moment, solved, stretch, traced } = scene;
  const layout = layOut(camera, solved.chamber.width, { width, height }, pixelOf(context));
  const resting = moment.move === null;
  context.save();
  context.fillStyle = palette.value.stage;
  context.fillRect(0, 0, width, height);
  paintTape(context, scene, layout);
  context.beginPath();
  context.rect(0, TAPE_HEIGHT, width, height);
  context.clip();

  paintWell(context, scene, layout);
  if (layout.rowHeight >= FINE) paintTrail(context, scene, layout);
  paintTower(context, stretch, {
    ...camera,
    x: layout.left,
    y: TAPE_HEIGHT,
    cell: layout.cell,
    rowHeight: layout.rowHeight,
    after: rocksLanded(moment),
    highlight: pointed ?? (resting && traced && layout.rowHeight >= 2 ? moment.rock : undefined),
    falling: resting ? undefined : fallingRock(scene),
    well: false,
  });
  if (layout.rowHeight >= FINE) paintGust(context, scene, layout);
  if (marked != null) paintMark(context, marked, layout);
  paintRuler(context, scene, layout);
  if (marksCycles.value) paintCycles(context, scene, layout);
  annotation.value?.(context, scene, layout);
  context.restore();
}

/**
 * The rock in the air, part of the way through its move. A blocked push makes it flinch.
 * @param {Scene} scene
 */
function fallingRock(scene) {
  const { drop, camera, phase, solved } = scene;
  const moves = movesMade(scene);
  const to = moves.at(-1);
  if (!to) return undefined;
  const from = (to.kind !== "skip" && moves.at(-2)) || to;
  const behind = (1 - phase) ** 2;
  const blocked = to.kind === "blocked";
  const flinch = blocked ? Math.sin(phase * Math.PI) * (solved.pattern[to.jet] === "<" ? -0.1 : 0.1) : 0;
  const alpha = to.kind === "appear" ? 1 - behind : 1;
  const ring = blocked ? palette.value.bad : palette.value.ink;
  return {
    shape: drop.shape,
    x: to.x + (from.x - to.x) * behind + flinch,
    y: Number(to.y - camera.low) + Number(from.y - to.y) * behind,
    // A ring would show through a rock that is fading in.
    ring: alpha < 1 ? undefined : ring,
    alpha,
  };
}

/** The chamber's walls, floor and grid. @type {Layer} */
function paintWell(context, { camera }, { left, right, height, cell, rowHeight, edge, snap, pixel }) {
  const colours = palette.value;
  const floor = snap(Math.min(edge(0n), height + 8));
  const wall = snap(2);
  context.fillStyle = colours.lineStrong;
  context.fillRect(left - 2 * wall, 0, right - left + 4 * wall, floor + 2 * wall);
  context.fillStyle = colours.well;
  context.fillRect(left - wall, 0, right - left + 2 * wall, floor + wall);

  // Hatching, as for solid ground in a section drawing.
  context.strokeStyle = colours.lineStrong;
  context.lineWidth = 1;
  context.beginPath();
  for (let x = left + 2; x < right + 5 && floor < height; x += 7) {
    context.moveTo(x, floor + 2 * wall);
    context.lineTo(x - 6, floor + 2 * wall + 6);
  }
  context.stroke();
  if (rowHeight < 2 * FINE) return;

  context.fillStyle = colours.line;
  const dot = Math.max(pixel, snap(Math.min(2, rowHeight / 12)));
  const [low, high] = rowsSeen(camera);
  for (let row = low + 1n; row <= high; row++) {
    for (let x = left + cell; x < right - 1; x += cell) {
      context.fillRect(snap(x - dot / 2), snap(edge(row) - dot / 2), dot, dot);
    }
  }
}

/** Where the rock appeared, its way down, and each push that was blocked. @type {Layer} */
function paintTrail(context, scene, { left, cell, rowHeight, edge, pixel, height }) {
  const { drop, solved, phase } = scene;
  const moves = movesMade(scene);
  const parsed = solved.chamber.parsedShapes[drop.shape];
  const [start] = moves;
  if (!parsed || !start || moves.length < 2) return;

  // The trail follows a cell of the rock, so it only ever crosses empty ones.
  const offCentre = (/** @type {[number, number]} */ [x, y]) =>
    Math.hypot(x - (parsed.width - 1) / 2, y - (parsed.height - 1) / 2);
  const [[dx, dy] = [0, 0]] = cellsOf(parsed).sort((a, b) => offCentre(a) - offCentre(b));
  const onCanvas = (/** @type {number} */ y) => clamp(y, -height, 2 * height);
  const points = moves.slice(0, phase < 1 ? -1 : undefined).map((move) => ({
    ...move,
    across: left + (move.x + dx + 0.5) * cell,
    down: onCanvas(edge(move.y) - (dy + 0.5) * rowHeight),
  }));

  context.save();
  context.translate(left + start.x * cell, onCanvas(edge(start.y)));
  const ghost = pieceOf(parsed, cell, rowHeight, pixel);
  context.fillStyle = `${colourOf(drop.shape)}99`;
  context.fill(ghost.edge);
  context.fillStyle = palette.value.well;
  context.fill(ghost.body);
  context.restore();

  context.lineWidth = 1.5;
  context.lineJoin = context.lineCap = "round";
  context.strokeStyle = palette.value.lineStrong;
  context.beginPath();
  for (const { kind, across, down } of points) context[kind === "skip" ? "moveTo" : "lineTo"](across, down);
  context.stroke();

  context.strokeStyle = palette.value.bad;
  context.beginPath();
  for (const { across, down, jet } of points.filter(({ kind }) => kind === "blocked")) {
    const stop = across + cell * (solved.pattern[jet] === "<" ? -0.3 : 0.3);
    context.moveTo(across, down);
    context.lineTo(stop, down);
    context.moveTo(stop, down - rowHeight / 7);
    context.lineTo(stop, down + rowHeight / 7);
  }
  context.stroke();
}

/** @type {(context: Context, row: bigint, layout: Layout) => void} */
function paintMark(context, row, { left, right, edge, rowHeight }) {
  context.strokeStyle = palette.value.accent;
  context.lineWidth = 2;
  context.beginPath();
  context.roundRect(left - 5, edge(row + 1n), right - left + 10, rowHeight, 3);
  context.stroke();
}

/** The jet that is blowing, at the wall that it blows from. @type {Layer} */
function paintGust(context, scene, { left, right, rowHeight, edge }) {
  const { drop, solved, phase } = scene;
  const move = movesMade(scene).at(-1);
  if (move?.kind !== "push" && move?.kind !== "blocked") return;
  const jet = solved.pattern.charAt(move.jet);
  const away = 11 + 7 * (1 - phase) ** 2;
  const y = edge(move.y) - ((solved.chamber.parsedShapes[drop.shape]?.height ?? 1) * rowHeight) / 2;
  const blocked = move.kind === "blocked";
  context.strokeStyle = blocked ? palette.value.bad : palette.value.ink;
  paintJet(context, jet, jet === "<" ? right + away : left - away, y, blocked);
}
