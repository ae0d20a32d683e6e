import assert from "node:assert/strict";
import { test } from "node:test";
import { movesMade, nextMoment, previousMoment, rocksLanded } from "../../../web/chamber/moments.js";

const moves = ["appear", "push", "fall", "blocked", "rest"].map((kind) => ({ kind }));
const sceneAt = (moment) => ({ solved: { last: 2n }, drop: { moves: moment.rock ? moves : [] }, moment, traced: true });

test("stepping back retraces stepping on, from the empty chamber to the last rock", () => {
  const moments = [];
  for (let moment = { rock: 0n, move: null }; moment; moment = nextMoment(sceneAt(moment))) moments.push(moment);
  assert.deepEqual(moments.map(rocksLanded), [0n, 0n, 0n, 0n, 0n, 1n, 1n, 1n, 1n, 1n, 2n]);
  const scenes = moments.map(sceneAt);
  assert.deepEqual(scenes.map(previousMoment), [null, ...moments.slice(0, -1)]);
  assert.deepEqual(
    scenes.slice(1).map((scene) => movesMade(scene).at(-1)),
    [...moves, ...moves],
  );
});
