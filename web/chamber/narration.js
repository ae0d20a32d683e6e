// The chamber in words.
import { brief, grouped, plural } from "../app/format.js";
import { isSecretRow } from "../ui/spoilers.jsx";
import { movesMade } from "./moments.js";

/**
 * A rock that goes down a shaft can fall nearly the tower's height.
 * @type {(rows: bigint, noun: string) => string}
 */
export const discreet = (rows, noun) => (isSecretRow(rows) ? `many ${noun}s` : plural(rows, noun));

/**
 * The scene's move, as a sentence.
 * @param {import("./cache.js").Scene} scene
 */
export function narrate(scene) {
  const { drop, solved } = scene;
  if (drop.rock === 0n) return "The chamber is empty.";
  if (!scene.traced) return `Rock ${brief(drop.rock)} rests.`;
  const moves = movesMade(scene);
  const move = moves.at(-1);
  // Each sentence starts alike, so that the line holds still in play.
  const rock = `Rock ${brief(drop.rock)}`;
  const jet = `jet ${grouped((move?.jet ?? 0) + 1)}`;
  const side = solved.pattern[move?.jet ?? 0] === "<" ? "left" : "right";
  const fallen = discreet(drop.pushes - 1n, "row");
  switch (move?.kind) {
    case "appear": {
      const long = drop.moves?.some(({ kind }) => kind === "skip");
      return long ? `${rock} appears, with ${fallen} to fall.` : `${rock} appears.`;
    }
    case "push":
      return `${rock} is pushed ${side} by ${jet}.`;
    case "blocked":
      return `${rock} is blocked, though ${jet} blows ${side}.`;
    case "fall":
      return `${rock} falls one row.`;
    case "skip":
      return `${rock} falls ${discreet((moves.at(-2)?.y ?? 0n) - move.y, "more row")}, too far to watch.`;
    default: {
      const end = drop.rock === solved.last ? " No later rock can be shown." : "";
      const added = drop.height === drop.before ? "no height" : plural(drop.height - drop.before, "row");
      return `${rock} rests after falling ${fallen}, and adds ${added}.${end}`;
    }
  }
}
