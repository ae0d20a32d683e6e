"""The early towers of simulations that are wrong from the start.

Too few of such a solver's rocks are right to tell which way round its tower lies, or where its walls are.
"""

from collections.abc import Sequence
from functools import lru_cache

from rockfall.puzzle.jets import swapped
from rockfall.puzzle.rules import PUZZLE, Rules
from rockfall.simulation.chamber import Chamber
from rockfall.solvers.debugger.watching.stores import MARGIN

TELLING = 6  # rocks; fewer may land alike by chance

_EARLY = range(TELLING, 40)
_ONE_COLUMN_OUT = [  # each with the true column in which its chamber begins
    each
    for step in (-1, 1)
    for each in (
        (Rules(PUZZLE.width - step, PUZZLE.left - step), step),  # the left wall
        (Rules(PUZZLE.width + step), 0),  # the right wall
        (Rules(left=PUZZLE.left + step), 0),  # where a rock appears
    )
]


def swaps_sides(rows: Sequence[int], pattern: str) -> bool:
    """Whether upright rows are an early tower of the pattern with every jet turned round."""
    return _ends(rows) in _towers(pattern, PUZZLE, 0, turned=True)


def rocks_one_column_out(towers: Sequence[Sequence[int]], pattern: str) -> int:
    """For how many rocks these are the towers that come of one misplaced wall, or of a misplaced start."""
    seen = set(map(_ends, towers))
    known = (_towers(pattern, rules, left) for rules, left in _ONE_COLUMN_OUT)
    return max(rocks.get(ends, 0) for rocks in known for ends in seen)


@lru_cache(maxsize=16)
def _towers(pattern: str, rules: Rules, left: int, *, turned: bool = False) -> dict[object, int]:
    """The number of rocks in each early tower."""
    chamber, towers = Chamber(swapped(pattern) if turned else pattern, rules), {}
    while chamber.rocks < _EARLY.stop:
        if chamber.rocks in _EARLY:
            towers[_ends([row << MARGIN + left for row in chamber.rows])] = chamber.rocks
        chamber.drop()
    return towers


def _ends(rows: Sequence[int]) -> object:
    """Where each row's cells begin and end, which a hollow plus leaves as it is."""
    return tuple((row & -row, row.bit_length()) for row in rows)
