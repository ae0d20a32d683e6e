import assert from "node:assert/strict";
import { test } from "node:test";
import { kindOf } from "../../../web/panels/debug/kinds.js";

const SOLVER = `jets = open("input.txt").read()
def drop(rock):
    """
    >>> drop(0)
    """
    while True:  # until it rests
        seen = {
            1: 2,
        }
print(drop(0))
`;

const TRACEBACK = `Traceback (most recent call last):
  File "day17.py", line 9, in <module>
    for rock in range(2022):
  File "day17.py", line 4, in drop
    if MOVES[jet] > 0:
KeyError: '\\n'`;

const RUST = `fn main() {
    let jets = include_str!("input.txt");
    for rock in 0..2022 {
        drop(rock);
    }
}`;

const CASES = {
  part1: [" 3069\n"],
  part2: ["1514285714289"],
  python: [
    SOLVER,
    SOLVER.replaceAll("\n", "\r"),
    SOLVER.replaceAll("\n", "\r\n"),
    `\uFEFFimport sys\nprint(1)`,
    '{\n "cells": []}',
  ],
  "other code": [RUST, RUST.replaceAll("\n", "\r\n")],
  output: [
    TRACEBACK,
    ">>> import day17\n>>> for n in range(3):\n...     print(n)\n1\n4\n6",
    "Part 1: 3,092\nPart 2: 1514285715287n",
    "|..####.|\n+-------+",
    "for rock 1: height 1\nfor rock 2: height 4",
    "1;\n4;\n6;\n7;\n9;",
  ],
};

for (const [kind, texts] of Object.entries(CASES)) {
  test(`a text is taken for ${kind}`, () => {
    for (const text of texts) assert.equal(kindOf(text), kind, text);
  });
}

test("a file's name outweighs its text", () => {
  assert.equal(kindOf("WIDTH = 7", "Settings.PY"), "python");
  assert.equal(kindOf("WIDTH = 7", "log.txt"), "output");
});
