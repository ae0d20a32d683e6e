"""The early towers of simulations that are wrong from the start.

Too few of such a solver's rocks are right to tell which way round its tower lies, or where its walls are.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from rockfall.puzzle.jets import swapped
from rockfall.puzzle.rules import PUZZLE, Rules
from rockfall.simulation.chamber import Chamber
from rockfall.solvers.debugger.watching.stores import MARGIN

TELLING = 6  # rocks; fewer may land alike by chance

_EARLY = range(TELLING, 40)
_LEAST_GAINS = 4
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
    return _ends(rows) in _towers(swapped(pattern), PUZZLE, 0)


def rocks_one_column_out(towers: Sequence[Sequence[int]], pattern: str) -> int:
    """For how many rocks these are the towers that come of one misplaced wall, or of a misplaced start."""
    seen = set(map(_ends, towers))
    return max(_towers(pattern, rules, left).get(ends, 0) for rules, left in _ONE_COLUMN_OUT for ends in seen)


def piles_up(towers: Sequence[Sequence[int]]) -> bool:
    """Whether rows gain cells again and again and lose none, as they do even if rocks fall through each other."""
    changes = [(rows, later) for rows, later in pairwise(towers) if rows != later]
    return len(changes) >= _LEAST_GAINS and all(
        len(later) >= len(rows) and not any(old & ~new for old, new in zip(rows, later, strict=False))
        for rows, later in changes
    )


@lru_cache(maxsize=16)
def _towers(pattern: str, rules: Rules, left: int) -> dict[object, int]:
    """The number of rocks in each early tower."""
    chamber, towers = Chamber(pattern, rules), {}
    while chamber.rocks < _EARLY.stop:
        if chamber.rocks in _EARLY:
            towers[_ends([row << MARGIN + left for row in chamber.rows])] = chamber.rocks
        chamber.drop()
    return towers


def _ends(rows: Sequence[int]) -> object:
    """Where each row's cells begin and end, which a hollow plus leaves as it is."""
    return tuple((row & -row, row.bit_length()) for row in rows)
