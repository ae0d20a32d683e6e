"""Holding a drawing against the true tower.

A drawing is the tower's bottom only on evidence: it begins as the true tower does, or it stands on a floor and begins
as any tower must, or a known mistake draws the same. Otherwise it is looked for further up, and no rock is blamed.
"""

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate, cycle, islice
from typing import NamedTuple

from rockfall.basics.jobs import Job
from rockfall.diagnosis.lab.moments import replay
from rockfall.diagnosis.matching.case import Case
from rockfall.diagnosis.matching.causes import fitting_methods
from rockfall.diagnosis.matching.evidence import DrawnTower, shows
from rockfall.diagnosis.mistakes.catalogue import MISTAKES
from rockfall.diagnosis.mistakes.runs import KEY_ROWS
from rockfall.diagnosis.reading.drawings import Drawing, View, views
from rockfall.errors import NoProofError
from rockfall.puzzle.counts import PART_1
from rockfall.puzzle.rules import MAX_WIDTH, Rules, Shape
from rockfall.solution import Solution

_SLICE = 500  # rocks between pauses
_TELLING_ROCKS = 5  # fewer could lie as the true ones do by chance, anywhere in a tower
_TELLING_ROWS = 8  # fewer could be the top of any tower
_WINDOW = range(8, 65)  # how many rows a solver prints of its tower's top
_STACKED = 8  # rocks that are looked for at the bottom of a drawing
_MOST_ROCKS = 20_000  # among which a top is looked for


class _Rock(NamedTuple):
    """A rock of the true tower: how many of its cells are `within` the drawing, and how many of those are `drawn`."""

    number: int
    shape: Shape
    within: int
    drawn: int


def compare_drawing(case: Case, drawing: Drawing) -> Job[list[DrawnTower]]:
    """The likely readings of a drawing, the likeliest first. There are none if it is not like a tower."""
    truth, rules = case.truth, case.truth.rules
    seen = list(views(drawing, rules.width))
    bottoms: list[tuple[View, DrawnTower]] = []
    for view in seen:
        reading = yield from _from_floor(truth, view)
        if reading.correct and (view.plain or reading.agreeing >= 3):
            return [reading]
        bottoms.append((view, reading))
    best = max((reading for _, reading in bottoms), key=lambda reading: reading.agreeing, default=None)
    if best and best.agreeing >= 2 * _TELLING_ROCKS:
        return [best]
    if placed := (yield from _place(truth, [view for view in seen if view.width == rules.width])):
        return [placed]
    if best and best.agreeing >= _TELLING_ROCKS:
        return [best]

    for _, reading in sorted(bottoms, key=lambda each: -each[1].agreeing):
        if reading.correct is False and len(reading.rows) > 1 and (yield from _is_known(case, reading)):
            return [reading]
    likely = [(view, reading) for view, reading in bottoms if view.plain and view.width <= MAX_WIDTH]
    for view, reading in likely:
        if _is_bottom(rules, view.rows, reading.agreeing, bool(drawing.floor) or "floor" in view.note):
            return [reading]
    if not likely or (len(likely[0][0].rows) < 3 and not drawing.floor) or abs(likely[0][0].width - rules.width) > 2:
        return []
    view, reading = likely[0]
    if view.width != rules.width:
        return [reading]
    summary = (
        "These rows are not in the true tower, but they do not show where yours went wrong. Draw more: the whole "
        "tower, with its floor. If this is the whole tower, draw it after each of the first few rocks."
    )
    return [DrawnTower(view.note, None, summary, 0, 0, view.rows, view.width, top=True)]


def _from_floor(truth: Solution, view: View) -> Job[DrawnTower]:
    """The verdict on a view, if its first row is row 0. Its last may be the tower's top, or only where it was cut."""
    rows, width, note, _ = view

    def verdict(correct: bool | None, summary: str, rock: int, agreeing: int) -> DrawnTower:
        return DrawnTower(note, correct, summary, rock, agreeing, rows, width)

    if width != truth.rules.width:
        return verdict(False, f"Your chamber is {width} cells wide, not {truth.rules.width}.", 1, 0)
    rocks: list[_Rock] = []
    end = len(rows) + KEY_ROWS  # past this height, no rock falls into the rows that matter
    for chamber, x, y in replay(truth):
        count = chamber.rocks
        if shows(rows, chamber):
            whole = "the true tower" if chamber.height == len(rows) else "the bottom of the true tower"
            return verdict(True, f"Every row is right: this is {whole} after rock {count:,}.", count, count)
        shape = truth.rules.parsed_shapes[(count - 1) % len(truth.rules.parsed_shapes)]
        within = [rows[y + up] >> x + right & 1 for right, up in shape.cells if y + up < len(rows)]
        rocks.append(_Rock(count, shape, len(within), sum(within)))
        if not all(within):
            end = min(end, y + 2 * KEY_ROWS)
        if chamber.height > end:
            break
        if count % _SLICE == 0:
            yield None
    else:
        if all(rock.drawn == rock.within for rock in rocks):
            summary = f"The drawing agrees as far as the true tower is known, up to rock {count:,}."
            return verdict(None, summary, count, count)

    # The drawing is of about the moment when the true tower has as many cells in these rows.
    cells = sum(row.bit_count() for row in rows)
    moment = min(bisect_left([*accumulate(rock.within for rock in rocks)], cells) + 1, count)
    blamed, agreeing = _blame(truth, rows, rocks)
    if blamed and _is_falling(truth, rows, blamed):
        summary = (
            f"Every rock is right up to rock {agreeing:,}. The next is drawn at a place that it passes on its way "
            "down. If yours had come to rest there, it stopped too soon."
        )
        return verdict(None, summary, blamed.number, agreeing)
    moment = max(moment, blamed.number) if blamed else min(moment, agreeing)
    row = _lowest_fault(rows, truth.tower.rows(0, len(rows), moment), chamber.rows if blamed else [])
    place = f"row {row:,}, counting from 0 at the floor"
    summary = f"Every rock is in its place, but {place}, has a cell too many."
    if blamed:
        summary = f"Rock {blamed.number:,} is the first that is missing from its place. "
        summary += f"The lowest row that differs is {place}."
    return DrawnTower(note, False, summary, blamed.number if blamed else 0, agreeing, rows, width, row, moment=moment)


def _blame(truth: Solution, rows: Sequence[int], rocks: Sequence[_Rock]) -> tuple[_Rock | None, int]:
    """The first rock that has surely fallen and is not in its place, if any, and how many rocks agree."""
    spare = sum(row.bit_count() for row in rows)  # cells that the rocks so far do not explain
    is_cut = False
    for rock in rocks:
        size = len(rock.shape.cells)
        if rock.drawn < rock.within:
            # It has fallen only if the drawing has some of it, or else enough other cells to be it.
            return rock if rock.drawn or spare >= size else None, rock.number - 1
        if not rock.within and not is_cut and _landed_lower(truth, rows, rock, spare):
            return rock, rock.number - 1
        is_cut = is_cut or rock.within < size
        spare -= rock.within
    return None, max((rock.number for rock in rocks if rock.within), default=0)


def _is_falling(truth: Solution, rows: Sequence[int], rock: _Rock) -> bool:
    """Whether all that the drawing has beyond the earlier rocks is this one, somewhere on its true way down."""
    before = truth.tower.rows(0, len(rows), rock.number - 1)
    spare = [drawn ^ true for drawn, true in zip(rows, before, strict=True)]
    if sum(row.bit_count() for row in spare) != len(rock.shape.cells):
        return False
    return any(_holds(spare, rock.shape, move.x, move.y) for move in truth.tower.fall(rock.number).head)


def _lowest_fault(rows: Sequence[int], then: Sequence[int], later: Sequence[int]) -> int:
    """The lowest drawn row that differs from the true one as it is `then`, other than by a cell that comes `later`.

    The drawing's moment is only estimated, so a cell that the true tower gains later is no sure fault:

        drawn  .##.     then  .#..     later  .###     passed over
        drawn  ##..     then  .#..     later  .###     a cell that the true tower never has
        drawn  ..#.     then  .#..     later  .###     a true cell that is missing
    """
    differing = [row for row, (drawn, true) in enumerate(zip(rows, then, strict=True)) if drawn != true]
    sure = (row for row in differing if then[row] & ~rows[row] or row >= len(later) or rows[row] & ~later[row])
    return next(sure, differing[0] if differing else len(rows))


def _landed_lower(truth: Solution, rows: Sequence[int], rock: _Rock, spare: int) -> bool:
    """Whether a rock that belongs above the drawing is in it instead, so that the drawing is whole and not cut.

    If so, the `spare` cells, which the earlier rocks do not explain, hold its shape and add up to whole rocks.
    """
    shapes = truth.rules.parsed_shapes
    for shape in islice(cycle(shapes), (rock.number - 1) % len(shapes), None):
        if (spare := spare - len(shape.cells)) <= 0:
            break
    rest = [drawn & ~true for drawn, true in zip(rows, truth.tower.rows(0, len(rows), rock.number - 1), strict=True)]
    return not spare and any(_holds(rest, rock.shape, x, y) for y in range(len(rows)) for x in range(truth.rules.width))


def _holds(rows: Sequence[int], shape: Shape, x: int, y: int) -> bool:
    return y + shape.height <= len(rows) and not any(part << x & ~rows[row] for row, part in enumerate(shape.rows, y))


def _is_bottom(rules: Rules, rows: Sequence[int], agreeing: int, has_floor: bool) -> bool:
    """Whether rows begin as any tower must. A floor alone does not say so, since many draw it under the top rows."""
    if not has_floor:
        return len(rows) < _WINDOW.start and _stacks(rules, rows, [0] * len(rows), 0, _STACKED)
    # With a wrong shape no more than the first rock can be found, so that must do if the rows are no usual window.
    rocks = _STACKED if len(rows) in _WINDOW else 1
    return agreeing >= 4 or _stacks(rules, rows, [0] * len(rows), 0, rocks)


def _stacks(rules: Rules, rows: Sequence[int], used: list[int], rock: int, count: int) -> bool:
    """Whether the rows hold the next rocks, each on the floor or on the cells `used`, up to `count` or their end."""
    shape = rules.parsed_shapes[rock % len(rules.parsed_shapes)]
    free = [row & ~taken for row, taken in zip(rows, used, strict=True)]
    if rock == count or not any(free):
        return count == 1 or not free[0]  # a window's bottom row has the tops of earlier rocks in it
    top = used.index(0) if 0 in used else len(used)
    for y in range(max(top - _TELLING_ROWS, 0), min(top + 1, len(rows))):
        for x in range(free[y].bit_length()):
            rests = not y or any(part << x & below for part, below in zip(shape.rows, used[y - 1 :], strict=False))
            if rests and _holds(free, shape, x, y):
                more = used[:]
                for row, part in enumerate(shape.rows, y):
                    more[row] |= part << x
                if _stacks(rules, rows, more, rock + 1, count):
                    return True
    return False


def _is_known(case: Case, reading: DrawnTower) -> Job[bool]:
    """Whether one of the known mistakes draws the same."""
    for mistake in MISTAKES:
        with suppress(NoProofError):
            if mistake.in_simulation and (yield from fitting_methods(case, mistake, [reading])):
                return True
    return False


def _place(truth: Solution, seen: Sequence[View]) -> Job[DrawnTower | None]:
    """The view that is the true tower's top at some moment (part 1's, if that is one), or else a stretch of it."""
    seen = [view for view in seen if len(view.rows) >= _TELLING_ROWS]
    if not seen:
        return None
    rocks = truth.cycle.start + 2 * truth.cycle.period if truth.cycle else _MOST_ROCKS
    tallest = max(len(view.rows) for view in seen)
    first = None
    for chamber, _, _ in islice(replay(truth), min(max(rocks + tallest, PART_1), _MOST_ROCKS)):
        for view in seen:
            if chamber.rows[-3:] == view.rows[-3:] and chamber.rows[-len(view.rows) :] == view.rows:
                first = (view, chamber.rocks) if not first or chamber.rocks == PART_1 else first
        if chamber.rocks % _SLICE == 0:
            yield None
    if first:
        view, rock = first
        summary = f"This is the top of the true tower after rock {rock:,}."
        if rock != PART_1:
            summary += " If you dropped another number of rocks, draw the tower down to the floor."
        return DrawnTower(view.note, rock == PART_1 or None, summary, rock, 0, view.rows, view.width, top=True)
    for view in seen:
        for row in range(chamber.height):
            if chamber.rows[row] == view.rows[0] and chamber.rows[row : row + len(view.rows)] == view.rows:
                summary = "These rows are a stretch of the true tower. To check every rock, draw it down to the floor."
                return DrawnTower(view.note, None, summary, 0, 0, view.rows, view.width, top=True)
    return None
