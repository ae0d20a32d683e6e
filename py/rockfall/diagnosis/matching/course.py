"""Giving up early on a mistake whose tower is far off the course that an answer sets.

Under jets that look random, the rows that a rock adds vary by about 0.9. So the rate over the first n of N rocks
differs from the rate over all N by about 0.9 √(1/n - 1/N): after 500 of 2,022 rocks, by 0.035 rows a rock.
A run that is over four times that far from the answer's rate is dropped. That can lose a cause, never invent one.
"""

from collections.abc import Callable
from math import sqrt

from rockfall.basics.jobs import Job
from rockfall.diagnosis.mistakes.runs import Run
from rockfall.puzzle.rules import PUZZLE
from rockfall.solution import Solution

_WANDER = 4.0
_STEP = 150  # rocks between two looks
_LONG = 1_000  # rocks; a shorter cycle is soon run to its end
_SLIP = 6  # rows that a slip in the sum may add


def is_on_course(truth: Solution, run: Run, rocks: int, height: int) -> Job[bool]:
    """Whether a run may yet be about that high after that many rocks. It is taken no further than is needed to tell."""
    if not truth.cycle or truth.cycle.period < _LONG or truth.rules != PUZZLE:
        return True
    last = min(rocks, truth.cycle.period)

    def strays(tower: Callable[[int], int], moment: int, end: int) -> bool:
        return abs(tower(moment) / moment - end / rocks) > _WANDER * sqrt(1 / moment - 1 / rocks) + _SLIP / rocks

    moments = range(_STEP, last - _STEP, _STEP)
    if any(strays(truth.height, moment, truth.height(rocks)) for moment in moments):
        return True  # the jets do not look random
    for moment in moments:
        yield from run.reach(moment)
        if strays(run.height, moment, height):
            return False
    return True
