"""Which heights give an answer's leading digits away. Every interface that hides the answers asks here.

A tower grows at a nearly steady rate, so two kinds of height begin like an answer. For the puzzle's example:

    rock 2,000      3,034                  a few rocks from part 1's 3,068
    rock 1,000,000  1,514,288              any large round count begins like part 2's 1,514,285,714,288

The rule goes by the count of rocks and never by the digits, or the gaps that it leaves would spell the answer out.
"""

from collections.abc import Callable
from typing import NamedTuple

from rockfall.puzzle.counts import PART_1


class Span(NamedTuple):
    """The numbers from `first` to `last`, or from `first` on if `last` is None."""

    first: int
    last: int | None

    def holds(self, number: int) -> bool:
        """Whether the number is one of them."""
        return self.first <= number and (self.last is None or number <= self.last)


# A tenth away, a height no longer tells an answer's second digit. 10,000 is the first round count to tell three.
SECRET_ROCKS = (Span(PART_1 - PART_1 // 10, PART_1 + PART_1 // 10), Span(10_000 - 10_000 // 10, None))


def is_secret(rocks: int) -> bool:
    """Whether the true height after that many rocks, and the row that the last of them rests in, must be hidden."""
    return any(span.holds(rocks) for span in SECRET_ROCKS)


def secret_rows(height: Callable[[int], int], known: int) -> list[Span]:
    """The heights that only secret rocks reach, in a tower whose `height` can be asked up to rock `known`."""
    return [
        Span(height(first - 1) + 1, None if last is None or last > known else height(last))
        for first, last in SECRET_ROCKS
        if first <= known
    ]
