"""Reading a tower that a solver drew as text."""

import re
from collections import Counter
from typing import NamedTuple

from rockfall.diagnosis.reading.lines import read_lines, skipped_note
from rockfall.errors import InputError
from rockfall.puzzle.rules import MAX_WIDTH

MAX_ROWS = 20_000
_LONGEST_LINE = 300

_AIR = ". _·⋅•░□⬜"
_WALL = "|│┃║"
_FLOOR = r"[\s0-9:-]{0,12}?[+└┗╚\\|]?[-=_~─━═‾]{3,}+[+┘┛╝/|]?[\s0-9]*+"
_WALLED = rf"[^{_WALL}]*+[{_WALL}](.+)[{_WALL}][^{_WALL}]*+"
_LABEL = r"^\s*+(?:0b|-?[0-9]++(?:\s*+[:)]|\s++(?=[^0-9\s])|\s++(?=[01]{4})))|(?<=[^0-9\s,])\s++[0-9]++\s*+$"
_BARE = rf"[{_AIR}#@█▓■⬛XxOo*]{{2,}}|[01]{{4,}}"


class Drawing(NamedTuple):
    """The cells of a drawing, from the floor or else the last line. Bit x of a row is column x.

    `marked` are the cells drawn as `@`, which may be a rock that is still falling.
    """

    rows: list[int]
    marked: list[int]
    width: int
    note: str


def is_drawing(text: str) -> bool:
    """Whether a solver's output looks more like a tower than like heights."""
    lines = [line for _, line in read_lines(text)[:200]]
    pictured = sum(bool(_cells(line)) or _is_floor(line) for line in lines)
    return any(map(_cells, lines)) and pictured >= sum(
        bool(re.search("[0-9]", line)) for line in lines if not _cells(line)
    )


def read_drawing(text: str) -> Drawing:
    """Read a tower, with or without walls, floor and row numbers. Of several towers, read the last."""
    lines = read_lines(text)
    towers: list[list[tuple[int, str]]] = [[]]
    has_floors = any(_is_floor(line) for _, line in lines)
    skipped = []
    for number, line in lines:
        if cells := _cells(line):
            towers[-1].append((number, cells))
            if len(towers[-1]) > MAX_ROWS:
                raise InputError(f"The drawing is taller than the limit of {MAX_ROWS:,} rows. Its bottom is enough.")
        elif _is_floor(line):
            towers.append([])
        else:
            skipped.append(number)
            if not has_floors:
                towers.append([])
    floor_first = has_floors and not towers[0] and bool(towers[-1])
    towers = [tower for tower in towers if tower]
    if not towers:
        raise InputError("There is no tower here. Draw each row on a line, such as |..####.|, with # for rock.")

    tower = towers[-1]
    width = Counter(len(cells) for _, cells in tower).most_common(1)[0][0]
    for number, cells in tower:
        if len(cells) != width:
            raise InputError(f"Line {number:,} is {len(cells)} cells wide, but the other rows are {width}.")
    for number in skipped:
        if tower[0][0] < number < tower[-1][0]:
            raise InputError(f"Line {number:,} is inside the drawing, but is not a row of it.")
    if width > MAX_WIDTH + 2:
        raise InputError(f"The drawing is {width} cells wide; a chamber has at most {MAX_WIDTH}.")

    glyphs = set().union(*(cells for _, cells in tower))
    air = glyphs & set(_AIR) or {"0"}  # beside dots, a 0 is the number of a shape
    upward = [cells for _, cells in (tower if floor_first else reversed(tower))]
    rows = [_row(cells, glyphs - air) for cells in upward]
    if not any(rows):
        raise InputError("The drawing has no rock in it.")
    note = f"Of {len(towers):,} drawings, the last was read." if towers[1:] else skipped_note(skipped)
    return Drawing(rows, [_row(cells, {"@"}) for cells in upward], width, note)


def _is_floor(line: str) -> bool:
    return len(line) <= _LONGEST_LINE and bool(re.fullmatch(_FLOOR, line)) and not re.search(r"\|_+\|", line)


def _cells(line: str) -> str:
    """One character for each cell, or nothing if the line is not a row."""
    if len(line) > _LONGEST_LINE or _is_floor(line):
        return ""
    if walled := re.fullmatch(_WALLED, line):
        cells = walled[1]
        if re.search(rf"\w\s*+[{_WALL}]|^[-:|+\s]+$", cells) and "." not in cells and cells.strip():
            return ""  # a table
        return cells.replace(" ", "") if "." in cells or re.fullmatch(r" ?(?:\S ){3,}\S ?", cells) else cells
    if re.fullmatch(r"\s*+[0-9]++[\s,]++[0-9]++\s*+", line) and not re.search(r"\b[01]{5}", line):
        return ""  # a rock and its height
    cells = re.sub(r"[\s\[\],'\"`]", "", re.sub(_LABEL, "", line))
    return cells if re.fullmatch(_BARE, cells) else ""


def _row(cells: str, filled: set[str]) -> int:
    return sum(1 << x for x, cell in enumerate(cells) if cell in filled)
