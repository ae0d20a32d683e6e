"""Timing a program that drops every rock, and saying how long a trillion would take it."""

from collections.abc import Callable, Iterator
from time import perf_counter
from typing import Literal, NamedTuple

from rockfall.basics.words import plural
from rockfall.simulation.chamber import Chamber
from rockfall.solution import Solution

Scale = Literal["minutes", "hours", "days", "months"]

SECONDS = 3.0
_SLICE = 0.02  # seconds between pauses
_MINUTE, _HOUR, _DAY = 60, 3600, 86_400
_MONTH, _YEAR = 30 * _DAY, 365 * _DAY
_UNITS = (("year", _YEAR), ("month", _MONTH), ("day", _DAY), ("hour", _HOUR), ("minute", _MINUTE), ("second", 1))


class Pace(NamedTuple):
    """How many rocks were dropped in how long."""

    rocks: int
    seconds: float

    def time_for(self, rocks: int) -> float:
        """The seconds that so many rocks would take."""
        return rocks * self.seconds / self.rocks


def race(truth: Solution, clock: Callable[[], float] = perf_counter) -> Iterator[Pace]:
    """Drop rocks in the plain simulator for a few seconds. The pauses are not counted."""
    chamber, seconds = Chamber(truth.jets.pattern, truth.rules), 0.0
    while seconds < SECONDS:
        began, spent = clock(), 0.0
        while spent < _SLICE:
            for _ in truth.rules.parsed_shapes:
                chamber.drop()
            spent = clock() - began
        seconds += spent
        yield Pace(chamber.rocks, seconds)


def in_words(seconds: float) -> str:
    """A time in the largest unit that it has two of, such as "36 hours" or "5 months"."""
    if seconds < 1:
        return "under a second"
    name, length = next((unit for unit in _UNITS if seconds >= 2 * unit[1]), _UNITS[-1])
    return plural(round(seconds / length), name)


def scale_of(seconds: float) -> Scale:
    """The unit of `in_words`, with none under minutes or over months."""
    if seconds < 2 * _DAY:
        return "minutes" if seconds < 2 * _HOUR else "hours"
    return "days" if seconds < 2 * _MONTH else "months"
