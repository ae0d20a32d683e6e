"""Which rows and heights to show of a difference."""

from collections.abc import Sequence
from typing import NamedTuple

from rockfall.basics.jobs import Job
from rockfall.diagnosis.lab.keys import Key
from rockfall.diagnosis.lab.lab import Lab
from rockfall.diagnosis.matching.departure import MOST_ROWS, Departure, Side, of_false_cycle, true_side, view
from rockfall.diagnosis.matching.evidence import DrawnTower, LoggedHeights
from rockfall.proof.cycle import Cycle
from rockfall.solution import Solution

Cell = tuple[int, int]

_AROUND = 6  # rows shown on each side of a difference
_NEIGHBOURS = 3  # logged heights shown on each side of one


class Confused(NamedTuple):
    """Two moments that are taken for the same. Their top `depth` rows are shown, and differ in the `unlike` ones."""

    moments: tuple[int, int]
    depth: int
    unlike: Sequence[int]  # the top row first
    departure: Departure | None
    summary: str


class DrawingCloseup(NamedTuple):
    """Rows `low` to `high - 1`, and the cells of the first wrong rock that the drawing lacks, from row `low` up."""

    low: int
    high: int
    missing: list[Cell]


def confuse(lab: Lab, repeat: Cycle, key: Key | None = None) -> Job[Confused]:
    """The two ends of a cycle, deep enough to show what the key sees and where they first differ."""
    truth = lab.truth
    moments = repeat.start, repeat.start + repeat.period
    tops = [truth.tower.rows(max(truth.height(n) - 2 * MOST_ROWS, 0), truth.height(n), n)[::-1] for n in moments]
    unlike = [one ^ other for one, other in zip(*tops, strict=False)]
    first = next((depth for depth, cells in enumerate(unlike) if cells), 0)
    depth = min(max(first + _AROUND, key.rows + 2 if key else 0, 3 * _AROUND), MOST_ROWS + 2 * _AROUND)
    parting = yield from lab.parting(repeat)
    departure = of_false_cycle(truth, repeat, parting) if parting else None
    return Confused(
        moments, depth, unlike[:depth], departure, departure.summary if departure else _alike(truth, repeat)
    )


def _alike(truth: Solution, repeat: Cycle) -> str:
    second = repeat.start + repeat.period
    summary = f"After rocks {repeat.start:,} and {second:,} the key is the same, and the rocks that follow land alike."
    if not truth.cycle or repeat.start < truth.cycle.start:
        return summary
    first = truth.cycle.start + 1
    if repeat.start == truth.cycle.start:
        return f"{summary} After rock {repeat.start:,} is just before rock {first:,}, with which the cycle starts."
    return f"{summary} The cycle starts with rock {first:,}, but until later this key still sees older rock."


def heights_near(truth: Solution, log: LoggedHeights) -> list[tuple[int, int, int]]:
    """Around a log's first wrong height: each rock, its logged height, and its true one."""
    rocks = list(log.heights)
    place = rocks.index(log.rock)
    near = filter(truth.knows, rocks[max(place - _NEIGHBOURS, 0) : place + _NEIGHBOURS + 1])
    return [(rock, log.heights[rock], truth.height(rock)) for rock in near]


def true_fall(truth: Solution, number: int) -> Side:
    """A rock as it really falls, with the rows around it."""
    rock, top = truth.tower.rock(number), truth.height(number - 1)
    return true_side(truth, number, *view(truth.rules, top, rock.y, truth.rules.parsed_shapes[rock.shape].height))


def around_row(truth: Solution, drawing: DrawnTower, row: int) -> DrawingCloseup:
    """The part of a drawing that holds its lowest wrong row and, if a rock is to blame, that rock."""
    if not drawing.rock:
        return DrawingCloseup(max(row - _AROUND, 0), row + _AROUND + 1, [])
    rock = truth.tower.rock(drawing.rock)
    shape, rows = truth.rules.parsed_shapes[rock.shape], drawing.rows
    low = max(min(rock.y, row) - _AROUND, row - MOST_ROWS, 0)
    high = min(max(rock.y + shape.height, row + 1), row + MOST_ROWS) + _AROUND
    cells = [(rock.x + x, rock.y + y) for x, y in shape.cells]
    return DrawingCloseup(low, high, [(x, y - low) for x, y in cells if y >= len(rows) or not rows[y] >> x & 1])


def cells_of(rows: Sequence[int]) -> list[Cell]:
    """The column and row of every filled cell."""
    return [(x, y) for y, row in enumerate(rows) for x in range(row.bit_length()) if row >> x & 1]
