import assert from "node:assert/strict";
import { test } from "node:test";
import { aim, closestZoom, fitRows, furthestZoom, glide, layOut, rowsSeen } from "../../../web/chamber/camera.js";

const solvedWith = (chamber, cycle = { period: 35n, gain: 53n }) => ({
  chamber: { width: 7, gap: 3, parsedShapes: [{ height: 1 }, { height: 4 }], ...chamber },
  cycle,
});
const PUZZLE = solvedWith({});
const SIZE = { width: 480, height: 636, density: 1 };
const FAR = 10n ** 100n;

test("a short tower is seen from the ground", () => {
  const camera = aim(PUZZLE, 20, 5n, null, null);
  assert.ok(camera.shift < 0);
  assert.deepEqual(rowsSeen(camera), [0n, 20n]);
});

test("any rock appears in view, however tall the tower and whatever the rules", () => {
  for (const solved of [PUZZLE, solvedWith({ gap: 16, parsedShapes: [{ height: 8 }] })]) {
    const [low, high] = rowsSeen(aim(solved, fitRows(20, solved, SIZE), FAR, null, null));
    const tallest = solved.chamber.parsedShapes.at(-1).height;
    assert.ok(low < FAR && FAR + BigInt(solved.chamber.gap + tallest) < high);
  }
});

test("the camera goes down with a rock that sinks, unless a row was chosen", () => {
  assert.deepEqual(rowsSeen(aim(PUZZLE, 20, FAR, null, 500n)), [496n, 516n]);
  assert.deepEqual(rowsSeen(aim(PUZZLE, 20, FAR, 1000n, 500n)), [990n, 1010n]);
  assert.deepEqual(aim(PUZZLE, 20, 100n, FAR, null), aim(PUZZLE, 20, 100n, null, null));
});

test("a row is whole pixels high, and the chamber fits the width", () => {
  for (const density of [1, 1.5, 2]) {
    for (const width of [7, 32]) {
      for (const asked of [8, 20, 47]) {
        const solved = solvedWith({ width });
        const rows = fitRows(asked, solved, { ...SIZE, density });
        const { rowHeight, left, right } = layOut({ low: 0n, shift: 0, rows }, width, SIZE, 1 / density);
        assert.ok(Math.abs(rowHeight * density - Math.round(rowHeight * density)) < 1e-9);
        assert.ok(rows >= asked && left > 50 && right < SIZE.width - 50);
      }
    }
  }
});

test("zoom stops where it would change nothing, or hold too many rocks", () => {
  assert.equal(fitRows(closestZoom(PUZZLE, SIZE), PUZZLE, SIZE), fitRows(1, PUZZLE, SIZE));
  const crowded = solvedWith({ width: 32 }, { period: 30n, gain: 1n });
  assert.equal(furthestZoom(crowded), 200);
  assert.equal(fitRows(5000, crowded, SIZE), 200);
});

test("a glide arrives, and a far jump does not glide", () => {
  const target = { low: FAR, shift: 0, rows: 20 };
  let camera = { ...target, low: FAR - 8n };
  assert.deepEqual(glide(camera, target, 0.5, 1), { ...target, shift: -4 });
  assert.deepEqual(glide(camera, target, 0.5, 0.1), { ...target, shift: -2 });
  for (let frame = 0; frame < 12; frame++) camera = glide(camera, target, 0.5, 1);
  assert.equal(camera, target);
  assert.equal(glide({ ...target, low: 0n }, target, 0.5, 1), target);
});

test("a point on the canvas leads back to its row, exactly, at any height", () => {
  const { edge, rowAt, rowHeight } = layOut({ low: FAR, shift: -0.4, rows: 20 }, 7, SIZE, 1);
  for (const row of [FAR, FAR + 7n, FAR + 19n]) assert.equal(rowAt(edge(row) - rowHeight / 2), row);
});
