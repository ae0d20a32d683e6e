import assert from "node:assert/strict";
import { test } from "node:test";
import { isLink, isPattern, lessonStepIn } from "../../../web/app/texts.js";

const JETS = "<<>><><>>><<><".repeat(700);

test("a pattern is one however it was saved, and even if it is damaged", () => {
  const saved = [
    `\ufeff${JETS}\r\n`,
    `Day 17\n${JETS}`,
    "```\n<<>\n```",
    `"${JETS}"`,
    "< > > <",
    "&lt;&gt;",
    "'<', '>'",
    "<",
    ">>>",
  ];
  for (const text of [...saved, `${JETS}x${JETS}`, `${JETS}\n\n<<>`]) assert.ok(isPattern(text), text.slice(0, 20));
});

test("logs, code and numbers are not patterns", () => {
  const logs = [">>> solve()\n3068\n>>>", ">>> 3", `jets: ${JETS}\n3068`, "|..####.|\n+-------+", "3068", " \n"];
  const code = [`jets = "${JETS}"\nprint(len(jets))`, `s = """\n${JETS}\n"""\nfor c in s:\n  print(c)`, "a << 1"];
  for (const text of [...logs, ...code]) assert.ok(!isPattern(text), text.slice(0, 20));
});

test("links and the lesson's short addresses", () => {
  assert.deepEqual(["see a.org/#v1AbC", "From a.org/#v12\n<<>>", "#.#.#"].map(isLink), [true, false, false]);
  assert.deepEqual(["#learn", " a.org/#learn-4\n", "#learn-0", "x = 1 #learn", ""].map(lessonStepIn), [1, 4, 0, 0, 0]);
});
