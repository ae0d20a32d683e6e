"""Giving up early on a mistake whose tower is far off the course that an answer sets.

Under jets that look random, the rows that a rock adds vary by about 0.9. So the rate over the first n of N rocks
differs from the rate over all N by about 0.9 √(1/n - 1/N): after 500 of 2,022 rocks, by 0.035 rows a rock.
A run that is over four times that far from the answer's rate is dropped. That can lose a cause, never invent one.

The jets set a second course. Towers that meet the same jets soon fall into step, so a cycle takes one pass over them,
and a period of 1,750 rocks on 10,091 jets means 5.8 jets a rock.
"""

from collections.abc import Callable, Collection
from math import sqrt

from rockfall.basics.jobs import Job
from rockfall.diagnosis.mistakes.runs import Run
from rockfall.puzzle.rules import PUZZLE
from rockfall.solution import Solution

_ROWS_WANDER, _JETS_WANDER = 4.0, 9.0
_STEP = 150  # rocks between two looks
_LONG = 1_000  # rocks; a shorter cycle is soon run to its end
_SLIP = 6  # rows that a slip in the sum may add


def is_on_course(truth: Solution, run: Run, rocks: int, height: int) -> Job[bool]:
    """Whether a run may yet be about that high after that many rocks. It is taken no further than is needed to tell."""

    moments = _looks(truth, rocks)
    span = min(rocks, 1.5 * (moments.stop + _STEP))  # part 2's rate is that of one cycle, and few are longer than this

    def strays(tower: Callable[[int], int], moment: int, end: int) -> bool:
        return abs(tower(moment) / moment - end / rocks) > _ROWS_WANDER * sqrt(1 / moment - 1 / span) + _SLIP / rocks

    if any(strays(truth.height, moment, truth.height(rocks)) for moment in moments):
        return True  # the jets do not look random
    for moment in moments:
        yield from run.reach(moment)
        if strays(run.height, moment, height):
            return False
    return True


def keeps_pace(truth: Solution, run: Run, periods: Collection[int]) -> Job[bool]:
    """Whether a run may yet take one of those numbers of rocks to pass over the jets."""
    jets = len(truth.jets.unit)
    periods = [period for period in periods if period % len(truth.rules.parsed_shapes) == 0]

    def strays(used: int, moment: int, period: int) -> bool:
        return abs(used / moment - jets / period) > _JETS_WANDER / sqrt(moment)

    moments, cycle = _looks(truth, _LONG), truth.cycle
    if not cycle or any(strays(truth.tower.rock(moment + 1).jet, moment, cycle.period) for moment in moments):
        return True  # the true cycle takes several passes, or the jets do not look random
    for moment in moments:
        yield from run.reach(moment)
        if not run.cycle and all(strays(run.jets_used, run.rocks, period) for period in periods):
            return False
    return True


def _looks(truth: Solution, rocks: int) -> range:
    """The moments at which a run is held to its course. There are none unless the input is like the puzzle's."""
    if not truth.cycle or truth.cycle.period < _LONG or truth.rules != PUZZLE:
        return range(0)
    return range(_STEP, min(rocks, truth.cycle.period) - _STEP, _STEP)
