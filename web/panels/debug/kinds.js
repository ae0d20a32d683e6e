// What a stuck person has pasted or dropped. This only decides where it goes: Python reads it.

/** The start of a statement, such as `from math import gcd`, `def drop(rock):` or `while True:`. */
const PYTHON_LINE =
  /^[ \t]*(import [\w.]+( as \w+|, ?[\w.]+)*\s*$|from [\w.]+ import |def \w+\(|class \w+.*:|(for|while|if|elif|with) .+:\s*(#.*)?$|print\()/gm;

/** A line that opens or closes a block, or ends a statement, in a language such as Rust, Java or JavaScript. */
const BRACED_LINE = /(\) ?\{|;|^\s*\})[ \t]*$/gm;

/** Output that quotes code: a traceback, or a session at Python's or IPython's prompt. */
const QUOTES_CODE = /^(Traceback \(most recent call last\)|>>> \w|In \[\d+\]: |\s*File ".+", line \d+)/;

/** The part is told by its size: part 1 has four digits or so, and part 2 thirteen. */
const MOST_PART_1_DIGITS = 7;

/** @type {(text: string, lines: RegExp) => number} */
const count = (text, lines) => text.match(lines)?.length ?? 0;

/**
 * @param {string} text
 * @param {string} [fileName]
 * @returns {"part1" | "part2" | "python" | "other code" | "output"}
 */
export function kindOf(text, fileName = "") {
  if (/\.(pyw?|ipynb)$/i.test(fileName) || /^\s*\{\s*"(cells|metadata|nbformat)":/.test(text)) return "python";
  const number = text.trim();
  if (/^\d+$/.test(number)) return number.length > MOST_PART_1_DIGITS ? "part2" : "part1";
  const start = text
    .trimStart()
    .slice(0, 100_000)
    .split(/\r\n?|\n/, 2000);
  const lines = start.map((line) => line.slice(0, 200));
  // A doctest in a solver is indented, so only a prompt at the margin counts.
  if (lines.some((line) => QUOTES_CODE.test(line))) return "output";
  const [python, braced] = [count(lines.join("\n"), PYTHON_LINE), count(lines.join("\n"), BRACED_LINE)];
  if (braced >= 4 && braced > 2 * python && /\b(for|while|if|fn|func|function|let|return)\b/.test(text))
    return "other code";
  return python >= 2 ? "python" : "output";
}
