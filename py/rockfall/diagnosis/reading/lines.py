"""What the readers of a solver's output share: its lines, and words on those that were passed over."""

import re
from collections.abc import Sequence

from rockfall.errors import InputError

MAX_CHARACTERS = 3_000_000
MAX_LINES = 200_000

Line = tuple[int, str]  # its number from 1, and its text

_INVISIBLE = r"\x1b\[[0-9;]{0,40}[A-Za-z]|[\ufeff\u200b\u2060\ufe0f]"  # terminal colours too


def visible_lines(text: str) -> list[Line]:
    """The lines that are not blank, as a terminal shows them."""
    lines = re.split(r"\r\n?|\n", re.sub(_INVISIBLE, "", text))
    return [(number, line) for number, line in enumerate(lines, 1) if line.strip()]


def read_lines(text: str) -> list[Line]:
    """The lines that are not blank. Text past the limits, or with no such line, raises InputError."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"The output is larger than the limit of {MAX_CHARACTERS // 10**6} MB. Its start is enough.")
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise InputError(f"The output is longer than the limit of {MAX_LINES:,} lines. Its start is enough.")
    lines = visible_lines(text)
    if not lines:
        raise InputError("The output is empty. Give the height after each rock, or a drawing of the tower.")
    return lines


def skipped_note(numbers: Sequence[int]) -> str:
    """A sentence on the lines that were skipped; empty if none was."""
    if len(numbers) > 1:
        return f"Skipped {len(numbers):,} lines, from line {numbers[0]:,}."
    return f"Skipped line {numbers[0]:,}." if numbers else ""
