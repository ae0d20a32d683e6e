import assert from "node:assert/strict";
import { test } from "node:test";
import { aim } from "../../../web/chamber/camera.js";
import { drawAsText } from "../../../web/chamber/text.js";

const solved = { chamber: { width: 3, gap: 1, parsedShapes: [{ width: 1, height: 1, rows: [1] }] } };

/** Single cells, stacked against the left wall. With `falling`, the last is in the air, in the middle. */
function sceneOf(rocks, rows, { chosen = null, falling = false } = {}) {
  const y = Int32Array.from({ length: rocks }, (_, row) => row);
  const [rock, zeros] = [BigInt(rocks), new Uint8Array(rocks)];
  const stretch = { low: 0n, after: rock, width: 3, shape: zeros, x: zeros, y, age: y.toReversed() };
  const drop = { shape: 0, y: rock - 1n, moves: [{ kind: "appear", x: 1, y: rock }] };
  const height = falling ? rock - 1n : rock;
  const camera = aim(solved, rows, height, chosen, null);
  return { solved, stretch, drop, height, camera, moment: { rock, move: falling ? 0 : null }, traced: true };
}

test("rock at rest, the rock in the air and the floor", () => {
  const { picture } = drawAsText(sceneOf(2, 4, { falling: true }), null);
  assert.equal(picture, ["|...|", "|.@.|", "|...|", "|#..|", "+---+"].join("\n"));
});

test("of a view too long to write, it is the top of the tower, not the air over it", () => {
  for (const rows of [121, 1400, 5000]) {
    for (const rocks of [30, 9000]) {
      const { low, high, picture } = drawAsText(sceneOf(rocks, rows), null);
      assert.ok(high - low <= 120n && low < rocks && rocks < high);
      assert.ok(picture.match(/#/g).length >= Math.min(rocks, 100));
    }
  }
});

test("or the rows round the one that was scrolled to", () => {
  const { low, high } = drawAsText(sceneOf(9000, 2000, { chosen: 4000n }), 4000n);
  assert.deepEqual([low, high], [3940n, 4060n]);
});
