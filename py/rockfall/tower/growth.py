"""How the tower grows rock by rock: how far it strays from steady growth, and which rocks fall furthest."""

from collections.abc import Generator
from typing import NamedTuple

from rockfall.proof.cycle import Cycle
from rockfall.tower.tower import Rock, Tower

MAX_POINTS = 600

_SLICE_ROCKS = 10_000
_FEWEST_ROCKS = 60
_LONG_PERIOD = 20_000


class Point(NamedTuple):
    """A run of rocks: the one that fell furthest, and the least and most rows that the tower was ahead of its trend."""

    deepest: Rock
    low: float
    high: float


class Growth(NamedTuple):
    """A point for every `stride` rocks from 1 to `last`. The trend is a straight line of `slope` rows a rock."""

    last: int
    stride: int
    slope: float
    points: list[Point]


def measure_growth(tower: Tower, cycle: Cycle | None) -> Generator[float, None, Growth]:
    """The lead-in and a few cycles; with no cycle, all that is known. Yields the share of the work that is done."""
    last = _rocks_worth_showing(tower, cycle)
    trend = cycle or Cycle(0, last, tower.height(last))
    slope = trend.gain / trend.period
    level = tower.height(trend.start) - slope * trend.start  # so that the trend meets the tower at each cycle's end

    stride = -(-last // MAX_POINTS)
    points = []
    for first in range(1, last + 1, stride):
        heights, falls = tower.heights_and_falls(first, min(first + stride - 1, last))
        ahead = [height - level - slope * number for number, height in enumerate(heights, first)]
        points.append(Point(tower.rock(first + falls.index(max(falls))), min(ahead), max(ahead)))
        if first % _SLICE_ROCKS < stride:
            yield first / last
    return Growth(last, stride, slope, points)


def deepest_rock(tower: Tower) -> Rock:
    """The first of the simulated rocks that fell furthest."""
    _, falls = tower.heights_and_falls(1, tower.simulated)
    return tower.rock(1 + falls.index(max(falls)))


def full_rows(tower: Tower, after: int) -> int:
    """How many rows, from the floor up, have no empty cell after that many rocks."""
    rows, full = tower.rows(0, tower.height(after), after), (1 << tower.rules.width) - 1
    return next((y for y, row in enumerate(rows) if row != full), len(rows))


def _rocks_worth_showing(tower: Tower, cycle: Cycle | None) -> int:
    if not cycle:
        return tower.simulated
    last = max(cycle.start + cycle.period * (2 if cycle.period > _LONG_PERIOD else 4), _FEWEST_ROCKS)
    return max(last, tower.simulated) if tower.proof and tower.proof.shafts else last  # to see the falls grow
