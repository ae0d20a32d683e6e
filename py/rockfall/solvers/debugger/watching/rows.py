"""A solver's tower as upright rows, held against the true ones."""

from collections.abc import Sequence

from rockfall.puzzle.rules import PUZZLE
from rockfall.solvers.debugger.watching.course import Course, needed_cells, shape_of
from rockfall.solvers.debugger.watching.layouts import (
    cells_in,
)
from rockfall.solvers.debugger.watching.stores import MARGIN

EXACT = 10  # rocks that must have their own cells and the floor's place right; later, rows may be thrown away
MOST_CELLS = 5  # of a rock
FULL_ROW = (1 << PUZZLE.width) - 1 << MARGIN

_UNCUT = 3  # rocks before which no tower is cut down
_COMPARED = 24  # rows


def anchor(rows: Sequence[int], true: Sequence[int], rocks: int, course: Course) -> int | None:
    """The true row that a solver's lowest stands for, or None if its tower is not the true one after `rocks`.

    It may have thrown old cells away, but it can have none that the true tower lacks.
    """
    rows = without_falling_rock(rows)
    shift = len(true) - len(rows)
    if rocks <= EXACT:
        last = course.rock(rocks)
        # Cells may be thrown away this early too, but then more is missing than a rock that overlaps would explain.
        is_cut = rocks > _UNCUT and count_cells(rows) <= count_cells(true) - MOST_CELLS - (shift <= 0)
        if not is_cut and (shift or not needed_cells(rocks, last.x, last.y) <= cells_in(rows, 0, 0)):
            return None
    # The lowest row that is left may have been filled in, as a new floor.
    lowest = min(len(rows), course.rock(rocks).y - shift + _COMPARED // 2) - _COMPARED
    compared = range(max(lowest, shift > 0), len(rows))
    return shift if shift >= 0 and rows and not any(rows[y] & ~true[y + shift] for y in compared) else None


def without_falling_rock(rows: Sequence[int]) -> Sequence[int]:
    """Rows without what hangs above a gap at their top. Some solvers store the falling rock in the tower."""
    top = len(rows)
    while top > max(len(rows) - PUZZLE.tallest, 1) and rows[top - 1]:
        top -= 1
    if not top or rows[top - 1]:
        return rows
    while top and not rows[top - 1]:
        top -= 1
    return rows[:top]


def count_cells(rows: Sequence[int]) -> int:
    """How many are filled."""
    return sum(map(int.bit_count, rows))


def add_rock(rows: list[int], course: Course, number: int) -> list[int]:
    """Add a true rock to upright rows."""
    rock = course.rock(number)
    rows += [0] * (rock.height - len(rows))
    for y, cells in enumerate(shape_of(number).rows, rock.y):
        rows[y] |= cells << rock.x + MARGIN
    return rows
