import assert from "node:assert/strict";
import { test } from "node:test";
import { NOTCHES, scaleTo } from "../../../web/chamber/timeline.js";

const PART_2 = 10n ** 12n;
const ENDS = [5000n, PART_2, 10n ** 13n, 10n ** 30n, 10n ** 100n];

test("every notch leads to a rock at that notch, in order", () => {
  for (const end of ENDS) {
    const { notchOf, rockAt } = scaleTo(PART_2, end);
    assert.deepEqual([notchOf(0n), rockAt(0), notchOf(end)], [0, 0n, NOTCHES]);
    for (let notch = 1; notch <= NOTCHES; notch++) {
      assert.ok(rockAt(notch) >= rockAt(notch - 1));
      if (rockAt(notch) > 1000n) assert.equal(notchOf(rockAt(notch)), notch);
    }
  }
});

test("the two parts keep their room, however far the timeline goes", () => {
  for (const end of ENDS.slice(1)) {
    const { notchOf } = scaleTo(PART_2, end);
    assert.ok(notchOf(2022n) > 180 && notchOf(PART_2) >= 700);
  }
});
