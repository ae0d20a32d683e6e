"""Checking the figures of a sum. Any true cycle is right: a later start or a multiple of the period too.

Only heights count here, since they are all that a sum uses. No sentence states a true figure.
"""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from rockfall.basics.words import plural
from rockfall.diagnosis.stages import Stage
from rockfall.proof.cycle import Cycle
from rockfall.puzzle.counts import PART_2
from rockfall.solution import Solution

Term = Literal["start", "period", "gain", "cycles", "remainder"]

FIGURES: Mapping[Term, str] = {
    "start": "start",
    "period": "period",
    "gain": "gain",
    "cycles": "count of cycles",
    "remainder": "remainder",
}


class Working(NamedTuple):
    """A solver's own figures. `start` counts the rocks before the cycle, and `remainder` those after the last."""

    start: int | None = None
    period: int | None = None
    gain: int | None = None
    cycles: int | None = None
    remainder: int | None = None


class Check(NamedTuple):
    """A verdict on one figure. `right` is None if it cannot be judged, and `stage` is set if it shows the fault."""

    term: Term
    right: bool | None
    summary: str
    stage: Stage | None = None


def first_break(truth: Solution, cycle: Cycle) -> int | None:
    """The first rock whose height a cycle foretells wrongly. None if it holds for ever or, with no proof, so far."""
    proved = truth.cycle
    # Inside the proved cycle, one of its periods of agreement is agreement for ever.
    last = max(proved.start, cycle.start) + proved.period if proved else truth.simulated - cycle.period
    for moment in range(cycle.start, last + 1):
        if truth.height(moment + cycle.period) - truth.height(moment) != cycle.gain:
            return moment + cycle.period
    return None


def true_gain(truth: Solution, period: int) -> int | None:
    """The rows that so many rocks always add, once the tower has settled. None if that is no period of it."""
    if not truth.cycle or period < 1:
        return None
    gain, rest = divmod(period * truth.cycle.gain, truth.cycle.period)
    return None if rest or first_break(truth, Cycle(truth.cycle.start, period, gain)) else gain


def check_working(truth: Solution, working: Working, rocks: int = PART_2) -> list[Check]:
    """A check of each figure that is given, in the order in which they depend on each other."""
    checks = [*_check_cycle(truth, working), *_check_count(working, rocks)]
    return [check for check in checks if getattr(working, check.term) is not None]


def _check_cycle(truth: Solution, working: Working) -> Iterator[Check]:
    start, period, gain = working[:3]
    if period is not None and period < 1:
        yield Check("period", False, "A period is at least one rock.", "cycle")
        period = None
    if not truth.cycle or period is None:
        reason = "Give the period too." if truth.cycle else "No cycle was proved to hold it to."
        if period is not None:
            yield Check("period", None, reason)
        yield from (Check("gain", None, reason), Check("start", None, reason))
    elif (right_gain := true_gain(truth, period)) is None:
        yield _false_period(truth, start, period, gain)
        yield from (Check(term, None, "This depends on the period.") for term in ("gain", "start"))
    else:
        several = period > truth.cycle.period and period % truth.cycle.period == 0
        note = " It spans several of the shortest cycles, which does no harm." * several
        yield Check("period", True, f"The tower does repeat every {plural(period, 'rock')}.{note}")
        if gain is not None:
            yield _check_gain(truth, start, period, gain, right_gain)
        if start is not None:
            yield _check_start(truth, Cycle(start, period, right_gain))


def _false_period(truth: Solution, start: int | None, period: int, gain: int | None) -> Check:
    shapes = len(truth.rules.parsed_shapes)
    denial = f"The tower does not repeat every {plural(period, 'rock')}."
    if true_gain(truth, period + 1) or true_gain(truth, period - 1):
        return Check("period", False, f"{denial} Count the rocks between your two moments again.", "cycle")
    if period % (shapes * len(truth.jets.pattern)) == 0:
        return Check("period", False, f"{denial} Shapes times jets is no period: a rock uses several jets.", "cycle")
    if period % shapes:
        return Check("period", False, f"{denial} A period is a whole number of rounds of the {shapes} shapes.", "cycle")
    if start is None or gain is None or start < 0:
        return Check("period", False, denial)
    if truth.height(start + period) - truth.height(start) != gain:
        reason = f"Nor does the true tower grow by {plural(gain, 'row')} between your two moments."
        return Check("period", False, f"{denial} {reason}")
    broken = first_break(truth, Cycle(start, period, gain))
    reason = f"It does grow by {plural(gain, 'row')} from rock {start:,} to rock {start + period:,}"
    return Check("period", False, f"{denial} {reason}, but the copy goes wrong at rock {broken:,}.", "cycle")


def _check_gain(truth: Solution, start: int | None, period: int, gain: int, right: int) -> Check:
    if gain == right:
        return Check("gain", True, f"Each period does add {plural(gain, 'row')}.")
    if start is not None and start >= 0:
        if gain == truth.height(start + period) - truth.height(start):
            return Check("gain", False, "Only your first period adds that many rows: it begins too early.", "cycle")
        if gain == truth.height(start + period):
            summary = "That is the whole height at the second moment. Take away the height at the first."
            return Check("gain", False, summary, "cycle")
    way = "high" if gain > right else "low"
    return Check("gain", False, f"That is too {way}. It is the height at the second moment less that at the first.")


def _check_start(truth: Solution, cycle: Cycle) -> Check:
    if cycle.start < 0:
        return Check("start", False, "The start counts rocks, so it cannot be negative.", "sum")
    broken = first_break(truth, cycle)
    if broken is None:
        return Check("start", True, f"The heights do repeat from rock {cycle.start:,} on.")
    if first_break(truth, Cycle(cycle.start + 1, cycle.period, cycle.gain)) is None:
        return Check("start", None, "That is right if you number rocks from 0, and one too early if from 1.")
    summary = f"That is too early: the tower has not settled yet, and the copy goes wrong at rock {broken:,}."
    return Check("start", False, summary, "sum")


def _check_count(working: Working, rocks: int) -> Iterator[Check]:
    """Only the arithmetic, on the solver's own start and period."""
    start, period, _, cycles, remainder = working
    if start is None or period is None or period < 1:
        yield from (Check(term, None, "Give the start and the period too.") for term in ("cycles", "remainder"))
        return
    whole, rest = divmod(rocks - start, period)
    if cycles == whole:
        yield Check("cycles", True, "That many whole periods fit after your start.")
    elif cycles == whole - 1:
        second = f"rock {start + period:,}, where your first period ends"
        yield Check("cycles", True, f"That is right if you add them to the height after {second}.")
    else:
        yield Check("cycles", False, f"It should be ({rocks:,} - start) ÷ period, rounded down.", "sum")
    if remainder == rest or (cycles == whole - 1 and remainder == rest + period):
        yield Check("remainder", True, "That many rocks are left over.")
    elif remainder == rocks % period:
        yield Check("remainder", False, "Take the start off the count of rocks before you divide.", "sum")
    else:
        yield Check("remainder", False, f"It should be ({rocks:,} - start) modulo the period.", "sum")
