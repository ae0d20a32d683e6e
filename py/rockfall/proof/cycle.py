"""The cycle that Rockfall reports."""

from dataclasses import dataclass

from rockfall.basics.words import plural
from rockfall.errors import InputError, excerpt


@dataclass(frozen=True)
class Cycle:
    """After rock `start`, each rock repeats `period` rocks later and the top is `gain` rows higher.

    To repeat is to have the same shape, first jet in the pattern's shortest unit, landing column
    and rows added. `period` and `start` are the least for which that holds.
    """

    start: int
    period: int
    gain: int

    def __str__(self) -> str:
        rocks = "every rock adds" if self.period == 1 else f"every {self.period:,} rocks add"
        return f"From rock {self.start + 1:,} on, {rocks} {plural(self.gain, 'row')}."


def check_count(rocks: object) -> None:
    """Refuse what cannot be a number of rocks."""
    if type(rocks) is not int or rocks < 0:
        raise InputError(f"A count of rocks is an integer from 0 up, not {excerpt(rocks)}.")
