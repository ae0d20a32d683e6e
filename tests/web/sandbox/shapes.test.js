import assert from "node:assert/strict";
import { test } from "node:test";
import { fits } from "../../../web/sandbox/shapes.js";

const SHAPE = {
  fields: {
    kind: { values: ["push", "rest"] },
    place: { any: [{ fields: { 0: "number", 1: "number" } }, "null"] },
    notes: { list: "string" },
    files: { dict: "string" },
  },
};

const SOUND = { kind: "rest", place: [1, 2], notes: ["a"], files: { "a.py": "" } };

test("a message of the declared shape fits", () => {
  assert.ok(fits(SOUND, SHAPE));
  assert.ok(fits({ ...SOUND, place: null, notes: [] }, SHAPE));
});

test("one wrong field is enough to refuse it", () => {
  const changes = [
    { kind: "fly" },
    { place: [1] },
    { place: undefined },
    { notes: "a" },
    { notes: [{}] },
    { files: { a: 1 } },
  ];
  for (const change of changes) assert.ok(!fits({ ...SOUND, ...change }, SHAPE), JSON.stringify(change));
  for (const other of [null, false, "rest", []]) assert.ok(!fits(other, SHAPE));
});
