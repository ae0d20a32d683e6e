"""Which key and which cycles the lesson uses on a pattern."""

from typing import NamedTuple

from rockfall.basics.jobs import Job
from rockfall.diagnosis.lab.keys import INDICES, OUTLINE_AND_JET, Key
from rockfall.diagnosis.lab.lab import KeyOutcome, Lab
from rockfall.proof.cycle import Cycle
from rockfall.solution import Solution

TAUGHT_KEYS = (OUTLINE_AND_JET, *(Key(rows=rows) for rows in (8, 16, 32, 64)))
OFFERED_KEYS = (INDICES, *(Key(rows=rows) for rows in (1, 2, 4, 8, 16, 32)), OUTLINE_AND_JET)


class Course(NamedTuple):
    """The key to teach with and its first repeat, the true cycle to skip along, and how the keys on offer fare."""

    key: Key
    repeat: Cycle | None
    cycle: Cycle | None  # the repeat if that is true, else the proved cycle
    offered: list[KeyOutcome]
    searched: int

    @property
    def false_cycle(self) -> Cycle | None:
        """The first repeat of the largest key that is fooled."""
        return next((outcome.repeat for outcome in reversed(self.offered) if outcome.parting), None)


def plan(lab: Lab) -> Job[Course]:
    """Teach with the outline or, if it fails, with enough top rows. If all fail, take the largest key that repeats."""
    offered = []
    for key in OFFERED_KEYS:
        offered.append((yield from lab.outcome(key)))
    course = Course(OUTLINE_AND_JET, None, lab.truth.cycle, offered, lab.horizon)
    for key in TAUGHT_KEYS:
        if repeat := (yield from lab.repeat(key)):
            course = course._replace(key=key, repeat=repeat)
            if lab.is_true(repeat):
                return course._replace(cycle=repeat)
    return course


def cycle_at(truth: Solution, start: int, period: int) -> Cycle:
    """The cycle, true or not, between two moments."""
    return Cycle(start, period, truth.height(start + period) - truth.height(start))
