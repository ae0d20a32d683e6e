import assert from "node:assert/strict";
import { test } from "node:test";
import { brief, grouped, plural, shortened } from "../../../web/app/format.js";

test("a count is grouped exactly, past what a double holds", () => {
  assert.deepEqual([0, -1234, 10n ** 18n + 1n].map(grouped), ["0", "-1,234", "1,000,000,000,000,000,001"]);
});

test("a count that loses its middle tells its size", () => {
  assert.equal(brief(1514285714288n), "1,514,285,714,288");
  assert.equal(brief(10n ** 100n), "10^100");
  assert.equal(brief(10n ** 100n - 3n), "9,999…999,997 (100 digits)");
  assert.equal(brief(10n ** 40n - 3n), "9,999…999,997 (40 digits)");
  assert.equal(shortened(1514285714288n, 6), "…714,288");
});

test("only one of a thing is singular", () => {
  const rows = [0, 1, 1n, 1.5, 1001n].map((count) => plural(count, "row"));
  assert.deepEqual(rows, ["0 rows", "1 row", "1 row", "1.5 rows", "1,001 rows"]);
});
