"""Which rocks to watch after the two moments of a repeat."""

from typing import NamedTuple

from rockfall.solution import Solution

_WATCHED = 10  # rocks, up to the first that lands differently
_AFTERMATH = 2  # rocks after that one
_FEWEST_ROWS = 6
_MARGIN = 2  # rows under what must be seen


class Watch(NamedTuple):
    """Watch `rocks` rocks, from `skipped` rocks after each moment, with `below` rows in view under the tops there."""

    skipped: int
    rocks: int
    below: int
    gained: list[list[int]]  # for each moment, the rows added since it, before those rocks and after each


def follow(truth: Solution, start: int, period: int, parting: int | None, key_rows: int) -> Watch:
    """The rocks around the `parting`th, which is the first to land differently, or else the first few."""
    moments = start, start + period
    skipped = max((parting or 0) - _WATCHED, 0)
    rocks = parting - skipped + _AFTERMATH if parting else _WATCHED
    while not truth.knows(moments[1] + skipped + rocks):
        rocks -= 1
    sunk = [truth.height(moment + skipped) - truth.tower.rock(moment + parting).y for moment in moments if parting]
    below = max(*sunk, 0 if skipped else key_rows, _FEWEST_ROWS) + _MARGIN
    gained = [
        [truth.height(moment + skipped + later) - truth.height(moment) for later in range(rocks + 1)]
        for moment in moments
    ]
    return Watch(skipped, rocks, below, gained)
