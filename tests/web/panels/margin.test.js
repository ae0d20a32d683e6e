import assert from "node:assert/strict";
import { test } from "node:test";
import { marginOf } from "../../../web/panels/cycle/margin.js";

test("the plots' margin grows with the longest label of either plot", () => {
  const margin = (plot) => marginOf({ low: [-3], high: [4], fall: [20], ...plot });
  assert.equal(margin({}), 46);
  assert.equal(margin({ fall: [3, 120_008] }), 56);
  assert.equal(margin({ low: [-99_999.5] }), 63);
});
