"""The test that makes a cycle certain, as two depths: how far down its rocks look, and how far down the tower repeats.

This is the proof with one front (proof/conditions.py), measured instead of judged, so that a learner can see by how
much a false cycle misses.
"""

from dataclasses import replace
from typing import NamedTuple

from rockfall.basics.jobs import Job
from rockfall.proof.cycle import Cycle
from rockfall.solution import Solution

_SLICE = 2000  # rocks or rows between pauses
_BEYOND = 4  # rows compared under the lowest look


class Depths(NamedTuple):
    """In rows from the top at the cycle's first moment. The floor counts as a row, and is like no other."""

    cycle: Cycle
    deepest: int  # the first rock to look furthest down
    looked: int
    alike: int  # at both moments, up to `compared`
    compared: int

    @property
    def certain(self) -> bool:
        """Whether all that the rocks looked at is the same at both moments."""
        return self.looked <= self.alike


def measure(truth: Solution, cycle: Cycle) -> Job[Depths]:
    """The depths of a cycle, true or not, whose two moments have the same shape and jet to come."""
    tower, end = truth.tower, cycle.start + cycle.period
    deepest = tower.rock(cycle.start + 1)
    for number in range(cycle.start + 2, end + 1):
        deepest = min(deepest, tower.rock(number), key=lambda rock: rock.y)
        if number % _SLICE == 0:
            yield None
    top = truth.height(cycle.start)
    looked = top - deepest.y + 1
    compared = min(looked + _BEYOND, top + 1)

    alike, most = 0, min(compared, top)
    while alike < most:
        low, high = top - min(alike + _SLICE, most), top - alike
        before, after = tower.rows(low, high, cycle.start), tower.rows(low + cycle.gain, high + cycle.gain, end)
        while before and before[-1] == after.pop():
            before.pop()
            alike += 1
        if before:
            break
        yield None
    return Depths(cycle, deepest.number, looked, alike, compared)


def first_certain(truth: Solution, cycle: Cycle) -> Job[Depths]:
    """The depths of a true cycle where the test first passes: at once, a cycle later, or where the proof has it.

    If rocks fall ever deeper it never does, and the depths are those of the proof's period.
    """
    tried = [cycle, replace(cycle, start=cycle.start + cycle.period)]
    if proof := truth.proof:
        tried = [*([] if proof.shafts else tried), Cycle(proof.start, proof.period, truth.tower.gain)]
    for each in tried:
        depths = yield from measure(truth, each)
        if depths.certain:
            break
    return depths
