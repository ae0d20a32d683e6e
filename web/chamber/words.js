// The chamber in words and in text, for everyone who can't or won't read the canvas.
import { brief, grouped, plural } from "../app/format.js";
import { least } from "../app/numbers.js";
import { cellsOf } from "../ui/pieces.js";
import { isSecret } from "../ui/spoilers.jsx";
import { rowsSeen } from "./camera.js";
import { movesMade } from "./footage.js";
import { eachRock } from "./tower.js";

/** @typedef {import("./footage.js").Scene} Scene */

const MOST_LINES = 120n;

/**
 * The scene's move, as a sentence.
 * @param {Scene} scene
 */
export function narrate(scene) {
  const { shot, solved } = scene;
  if (shot.rock === 0n) return "The chamber is empty.";
  if (!scene.traced) return `Rock ${brief(shot.rock)} rests.`;
  const moves = movesMade(scene);
  const move = moves.at(-1);
  // Each sentence starts alike, so that the line holds still in play.
  const rock = `Rock ${brief(shot.rock)}`;
  const jet = `jet ${grouped((move?.jet ?? 0) + 1)}`;
  const side = solved.pattern[move?.jet ?? 0] === "<" ? "left" : "right";
  const drop = plural(shot.pushes - 1n, "row");
  switch (move?.kind) {
    case "appear": {
      const long = shot.moves?.some(({ kind }) => kind === "skip");
      return long ? `${rock} appears, with ${drop} to fall.` : `${rock} appears.`;
    }
    case "push":
      return `${rock} is pushed ${side} by ${jet}.`;
    case "blocked":
      return `${rock} is blocked, though ${jet} blows ${side}.`;
    case "fall":
      return `${rock} falls one row.`;
    case "skip":
      return `${rock} falls ${plural((moves.at(-2)?.y ?? 0n) - move.y, "more row")}, too far to watch.`;
    default: {
      const end = shot.rock === solved.last ? " No later rock can be shown." : "";
      const added = shot.height === shot.before ? "no height" : plural(shot.height - shot.before, "row");
      return `${rock} rests after falling ${drop}, and adds ${added}.${end}`;
    }
  }
}

/**
 * The rows in view, top first: `#` for rock at rest, `@` for the rock in the air.
 * @param {Scene} scene
 */
export function drawAsText(scene) {
  const { stretch, moment, shot, solved } = scene;
  const [bottom, high] = rowsSeen(scene.camera);
  const low = high - least(high - bottom, MOST_LINES);
  const rows = Array.from({ length: Number(high - low) }, () => Array(stretch.width).fill("."));
  const cells = solved.chamber.forms.map(cellsOf);
  /** @type {(mark: string, shape: number, column: number, row: number) => void} */
  function put(mark, shape, column, row) {
    for (const [x, y] of cells[shape] ?? []) if (row + y >= 0) rows[row + y]?.splice(column + x, 1, mark);
  }
  const falling = moment.move === null ? undefined : movesMade(scene).at(-1);
  const youngest = Number(stretch.after - moment.rock) + (falling ? 1 : 0);
  const skipped = Number(low - stretch.low);
  eachRock(stretch, youngest, (shape, column, row) => put("#", shape, column, row - skipped));
  if (falling) put("@", shot.shape, falling.x, Number(falling.y - low));

  const lines = rows.map((row) => `|${row.join("")}|`).reverse();
  if (low === 0n) lines.push(`+${"-".repeat(stretch.width)}+`);
  const range = isSecret(moment.rock) ? "Rows in view" : `Rows ${grouped(high - 1n)} down to ${grouped(low)}`;
  return { range, picture: lines.join("\n") };
}
