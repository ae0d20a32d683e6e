"""Finding a tower that a solver drew as text, and every way to see its cells. The true tower says which is meant."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, takewhile
from typing import Literal, NamedTuple

from rockfall.basics.words import plural
from rockfall.diagnosis.reading.lines import Line
from rockfall.errors import InputError
from rockfall.puzzle.rules import MAX_WIDTH

MAX_ROWS = 20_000
_LONGEST_LINE = 300
_ROCK_ROWS, _ROCK_CELLS = 4, 5  # the most that a falling rock has

_AIR = ". _-·⋅•░□⬜◾0"  # the likeliest first: beside dots, a 0 is the number of a shape
_ROCK = "#@█▓■⬛XxOo*1"
_WALL = "|│┃║"
_FLOOR = r"[\s0-9:-]{0,12}?[+└┗╚\\]?[-=_─━═‾ ]{3,}+[+└┘┛╝/]?[\s0-9]*+"  # +-------+
_WALLED_FLOOR = r"\s*\|[-=‾]+\|\s*"  # which is a row of air if air is dashes
_WALLED = rf"[^{_WALL}]*+[{_WALL}]([^{_WALL}]+)[{_WALL}][^{_WALL}]*+"  # 12 |..####.|
# The 12 of `12: ..####.`, `12 0011110` or `..####. 12`: first all that must go, then only its digits.
_ROW_NUMBER = r"^\s*+-?[0-9]++(?:\s*+[:)]|\s++(?=[^0-9\s]|[01]{4}))|(?<=[^0-9\s,])\s++[0-9]++\s*+$"
_ROW_LABEL = r"^\s*[0-9]{1,15}(?=\s*[:|]|\s+[.#])|(?<=[.#|] )[0-9]{1,15}\s*$"
_LISTED = {  # a cell as an item of a list
    **dict.fromkeys(("True", "true", "1.", "1.0"), "1"),
    **dict.fromkeys(("False", "false", "None", "0.", "0.0"), "0"),
}


class Drawing(NamedTuple):
    """Rows of one character for each cell, from the floor if one is drawn, and else from the last line."""

    cells: list[str]
    lines: set[int]
    floor: Literal["below", "above", ""]  # a line above may be a ceiling instead
    note: str


class View(NamedTuple):
    """One way to take a drawing: rows from the bottom, where bit x is column x, and words on how they were taken.

    A `plain` view takes the usual characters for rock and air, and is turned the way that it was drawn.
    """

    rows: list[int]
    width: int
    note: str
    plain: bool


def read_drawing(lines: Sequence[Line], width: int) -> Drawing | None:
    """The last tower that is drawn, if any. `width` is the true chamber's."""
    rows = {number: cells for number, text in lines if (cells := _cells(text, width))}
    floors = {number for number, text in lines if _is_floor(text, rows.get(number))}
    blocks: list[list[int]] = [[]]
    for number, _ in lines:
        if number in rows and number not in floors:
            blocks[-1].append(number)
        elif blocks[-1]:
            blocks.append([])
    texts = dict(lines)
    parts = (_trimmed(each, rows) for block in blocks for each in _apart(block, texts))
    towers = [each for each in parts if len({*"".join(rows[n] for n in each)}) > 1]
    towers = [tower for tower in towers if len(tower) > 1 or {tower[0] - 1, tower[0] + 1} & floors] or towers
    if not towers:
        return None

    tower = towers[-1]
    if len(tower) > MAX_ROWS:
        raise InputError(f"The drawing is taller than the limit of {MAX_ROWS:,} rows. Its bottom is enough.")
    usual = Counter(len(rows[number]) for number in tower).most_common(1)[0][0]
    for number in tower:
        if len(rows[number]) != usual:
            raise InputError(f"Line {number:,} is {len(rows[number])} cells wide, but the other rows are {usual}.")
    numbers = [number for number, _ in lines]
    above, below = numbers[: numbers.index(tower[0])][-1:], numbers[numbers.index(tower[-1]) + 1 :][:1]
    floor_below = bool(floors.intersection(below))
    floor_above = not floor_below and bool(floors.intersection(above)) and min(floors) < towers[0][0]
    upward = [rows[number] for number in (tower if floor_above else reversed(tower))]
    note = f"Of {len(towers):,} drawings, the last was read." * (len(towers) > 1)
    used = {number for each in towers for number in each} | floors
    return Drawing(upward, used, "below" if floor_below else "above" if floor_above else "", note)


def _apart(block: Sequence[int], texts: Mapping[int, str]) -> list[list[int]]:
    """The lines of each drawing in a block of rows. A blank line parts two, and so does a jump in the row numbers."""
    spacing = min((after - before for before, after in pairwise(block)), default=1)  # 2 if double-spaced
    labels = {number: int(label[0]) for number in block if (label := re.search(_ROW_LABEL, texts[number]))}
    towers = [[number] for number in block[:1]]
    for before, after in pairwise(block):
        jumps = len(labels) == len(block) and abs(labels[after] - labels[before]) > 1
        if jumps or after - before > spacing:
            towers.append([])
        towers[-1].append(after)
    # Numbers that jump at nearly every row are not row numbers.
    return [[*block]] if labels and len(towers) > max(len(block) // 2, 1) else towers


def _trimmed(tower: list[int], rows: Mapping[int, str]) -> list[int]:
    """A drawing without a first or last line that only looks like a row, such as `| ... |`, `~~~~` or `Done...`."""
    width = len(rows[tower[len(tower) // 2]])

    def is_odd(end: int) -> bool:
        new = set(rows[end]).difference(_AIR, _ROCK, *(rows[number] for number in tower if number != end))
        return len(new) > 1 or (len(rows[end]) != width and len(set(rows[end])) == 1)

    ends = [*filter(is_odd, {tower[0], tower[-1]})]
    return [number for number in tower if number not in ends]


def _is_floor(text: str, cells: str | None) -> bool:
    if len(text) > _LONGEST_LINE or "---" not in re.sub("[=_─━═‾]", "-", text).replace(" ", ""):
        return False
    return bool(re.fullmatch(_FLOOR, text)) or (bool(cells) and bool(re.fullmatch(_WALLED_FLOOR, text)))


def _cells(text: str, width: int) -> str:
    """One character for each cell, or nothing if the line is not a row."""
    if len(text) > _LONGEST_LINE:
        return ""
    if walled := re.fullmatch(_WALLED, text):
        cells = walled[1]
        is_spaced = re.fullmatch(r" ?(?:\S ){3,}\S ?", cells) and len(cells) > width
        return cells.replace(" ", "") if "." in cells or is_spaced else cells
    if re.fullmatch(r"[ #@█]+", text) and len(text.rstrip()) <= width:  # the air at its end may have been trimmed
        return text.rstrip().ljust(width)
    if binary := re.fullmatch(r"\s*+(?:[0-9]++:?\s++)?0b([01]++)\s*+", text):  # and its leading zeros
        return binary[1].zfill(width)
    text = re.sub(_ROW_NUMBER, "", re.sub(r"^\w*array\(|\)$", "", text))
    listed = re.findall(r"(?<=['\"]) (?=['\"])|[^\s\[\](),'\"`]+", text)
    if len(listed) > 1:
        cells = "".join(_LISTED.get(cell, cell) for cell in listed)
        if len(cells) != len(listed):
            return ""
    else:
        cells = "".join(listed)
    if re.fullmatch(r"[0-9]+\.[0-9]+s?", text.strip()):
        return ""
    shortest = max(width, 4) if re.search("[0-9]", cells) else 2
    is_usual = set(cells) <= {*_AIR, *_ROCK} and shortest <= len(cells) <= 2 * MAX_WIDTH
    has_air = width <= len(cells) <= width + 2 and (not cells.isalnum() or "0" in cells) and len(set(cells)) <= 6
    return cells if is_usual or has_air else ""


def views(drawing: Drawing, width: int) -> Iterator[View]:
    """The towers that a drawing may stand for, the likeliest first. `width` is the true chamber's."""
    cells = _between_walls(drawing.cells, width)
    width = len(cells[0])
    glyphs = Counter("".join(cells))
    usual = [glyph for glyph in _AIR if glyph in glyphs][:1]
    if len(glyphs) > 3 and usual not in (["."], [" "]):  # more likely a table of digits
        usual = []
    rarest, count = glyphs.most_common()[-1]
    falling = "@" if "@" in glyphs else rarest if len(glyphs) == 3 and count <= _ROCK_CELLS else ""
    seen = []
    for air in dict.fromkeys(
        [*usual, *{"0"} & set(glyphs), *(glyph for glyph, _ in glyphs.most_common(2) if glyph not in "#@")]
    ):
        for mirror in ("", "mirrored"):
            for flip in ("", "upside down"):
                for without in [f"without the {falling} cells", ""] if falling else [""]:
                    bits = {ord(glyph): "10"[glyph == air or (glyph == falling and bool(without))] for glyph in glyphs}
                    rows = [int(row.translate(bits)[:: 1 if mirror else -1], 2) for row in cells[:: -1 if flip else 1]]
                    floors = ["with a floor of rock", ""] if rows[0] == (1 << width) - 1 else [""]
                    for floor in floors:
                        tower = _at_rest(rows[bool(floor) :])
                        if tower and tower not in seen:
                            seen.append(tower)
                            ways = ", ".join(filter(None, (plural(len(tower), "row"), flip, mirror, without, floor)))
                            plain = air in usual and not mirror and not (flip and drawing.floor == "below")
                            yield View(tower, width, f"Read {ways}. {drawing.note}".strip(), plain)


def _at_rest(rows: list[int]) -> list[int]:
    """The rows without the air at their top, or a rock that is still falling above an empty row."""
    standing = list(takewhile(bool, rows))
    if not standing or sum(map(bool, rows[len(standing) :])) <= _ROCK_ROWS:
        return standing
    return rows[: max(place for place, row in enumerate(rows, 1) if row)]  # a rock came to rest in mid-air


def _between_walls(cells: list[str], width: int) -> list[str]:
    """The rows without what is no cell: walls drawn as rock, the spare bit of a byte, or each cell's second half."""
    spare = len(cells[0]) - width
    if spare == width and all(row[::2] == row[1::2] for row in cells):
        return [row[::2] for row in cells]
    for left in {1: (1, 0), 2: (1,)}.get(spare, ()):
        edges = {row[:left] + row[left + width :] for row in cells[1:-1] or cells}
        if len(edges) == 1 and (edges <= {"0", "." * left, *_WALL} if spare == 1 else not edges & {"..", "  "}):
            return [row[left : left + width] for row in cells]
    return cells
