import assert from "node:assert/strict";
import { test } from "node:test";
import { cellsAlong } from "../../../web/panels/rules/stroke.js";

test("a stroke in any direction reaches its end, and skips no cell", () => {
  for (let x = -9; x <= 9; x++) {
    for (let y = -9; y <= 9; y++) {
      const cells = [[1, 2], ...cellsAlong([1, 2], [x, y])];
      assert.deepEqual(cells.at(-1), [x, y]);
      cells.slice(1).forEach(([across, down], at) => {
        assert.equal(Math.max(Math.abs(across - cells[at][0]), Math.abs(down - cells[at][1])), 1);
      });
    }
  }
});
