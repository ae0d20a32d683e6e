"""The program that the lesson shows, a line at a time.

It leans on a part 1 that offers `shape`, `jet`, `rocks`, `height`, `drop_rock()` and `outline()` or `top_rows(n)`.
tests/lesson/test_program.py runs it, and holds the lesson's figures and its order of lines to what it does.
"""

from typing import Literal, NamedTuple

from rockfall.diagnosis.lab.keys import Key

Act = Literal["begin", "key", "check", "stop", "note", "drop", "measure"]
Term = Literal["start", "lead_in", "period", "gain", "cycles", "rest", "remainder", "answer"]


class Line(NamedTuple):
    """A line of the search, and what the page does while it is marked."""

    act: Act
    code: str


def search_lines(key: Key) -> list[Line]:
    """The loop that waits for a key to come round."""
    top = "outline()" if key.outline else f"top_rows({key.rows})"
    return [
        Line("begin", "seen = {}"),
        Line("begin", "heights = [0]"),
        Line("begin", "while True:"),
        Line("key", f"    key = (shape, jet, {top})"),
        Line("check", "    if key in seen:"),
        Line("stop", "        break"),
        Line("note", "    seen[key] = rocks"),
        Line("drop", "    drop_rock()"),
        Line("measure", "    heights.append(height)"),
    ]


EACH_ROCK: tuple[Act, ...] = ("key", "check", "note", "drop", "measure")
AT_THE_REPEAT: tuple[Act, ...] = ("key", "check", "stop")

SUM_LINES: dict[Term, str] = {
    "start": "start = seen[key]",
    "lead_in": "lead_in = heights[start]",
    "period": "period = rocks - start",
    "gain": "gain = height - lead_in",
    "cycles": "cycles = (10**12 - start) // period",
    "rest": "rest = (10**12 - start) % period",
    "remainder": "remainder = heights[start + rest] - lead_in",
    "answer": "answer = lead_in + cycles * gain + remainder",
}
