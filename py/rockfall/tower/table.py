"""The table of rocks: where each rests, the outline that it leaves, and which rocks look alike.

An outline is each column's height minus the lowest column's.
"""

from bisect import bisect_left
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from rockfall.errors import InputError
from rockfall.puzzle.rules import Rules
from rockfall.tower.tower import Rock, Tower

_SLICE = 1000  # rocks between reports: a few milliseconds


class Entry(NamedTuple):
    """A rock, and the tower's outline once it rests."""

    rock: Rock
    outline: tuple[int, ...]


@dataclass(frozen=True)
class Lookalikes:
    """Rock numbers in order: those in `once`, then those in `recurring` again every `period` rocks, for ever."""

    once: Sequence[int]
    recurring: Sequence[int] = ()
    period: int = 0

    def place_of(self, number: int) -> int:
        """How many of them come before that rock."""
        if not self.recurring or number <= self.recurring[0]:
            return bisect_left(self.once, number)
        periods = (number - self.recurring[0]) // self.period
        return (
            len(self.once) + periods * len(self.recurring) + bisect_left(self.recurring, number - periods * self.period)
        )

    def at(self, place: int) -> int:
        """The one that has `place` others before it."""
        if place < len(self.once):
            return self.once[place]
        periods, within = divmod(place - len(self.once), len(self.recurring))
        return self.recurring[within] + periods * self.period

    def intervals(self) -> list[int]:
        """The counts of rocks from one to the next that come again for ever, least first."""
        once_round = [*self.recurring, *(number + self.period for number in self.recurring[:1])]
        return sorted({later - earlier for earlier, later in pairwise(once_round)})

    def between(self, first: int, last: int) -> Iterator[int]:
        """Those from rock `first` to rock `last`."""
        return map(self.at, range(self.place_of(first), self.place_of(last + 1)))


def entries(tower: Tower, first: int, last: int) -> Iterator[Entry]:
    """Rocks `first` to `last`, one by one. A range that is out of reach is refused before any is given."""
    check_range(tower, first, last)
    return (Entry(rock, outline_of(columns)) for rock, columns in _drop(tower, first, last))


def check_range(tower: Tower, first: int, last: int) -> None:
    """Raise unless rocks `first` to `last` are all known."""
    if last < first:
        raise InputError(f"The range ends at rock {last:,}, before it begins at rock {first:,}.")
    tower.rock(first)
    tower.rock(last)


def entries_of(tower: Tower, alike: Iterable[int]) -> Iterator[Entry]:
    """The entries of rocks that all leave one outline."""
    outline = None
    for number in alike:
        outline = outline or outline_of(tower.columns(number))
        yield Entry(tower.rock(number), outline)


def find_lookalikes(tower: Tower, number: int) -> Generator[float, None, Lookalikes]:
    """Every rock with that rock's shape and outline; without a proof, every simulated one.

    Yields the share of the work that is done. From the end of a proof's period on, each column
    rises by its own fixed amount every period, so one more period tells of all later rocks.
    """
    pictures = tower.rules.shapes
    picture, outline = pictures[tower.rock(number).shape], outline_of(tower.columns(number))
    period = tower.proof.period if tower.proof else 0
    steady, last = tower.simulated, tower.simulated + period
    rises = [b - a for a, b in zip(tower.columns(steady), tower.columns(last), strict=True)]
    fast, slow = rises.index(max(rises)), rises.index(min(rises))
    drift = rises[fast] - rises[slow]

    once: list[int] = []
    recurring: list[int] = []
    for rock, columns in _drop(tower, 1, last):
        if rock.number % _SLICE == 0:
            yield rock.number / last
        if pictures[rock.shape] != picture:
            continue
        if rock.number > steady and drift:
            # Two columns draw apart, so at most one of this rock's repeats has them the right distance apart.
            periods = (outline[fast] - outline[slow] - columns[fast] + columns[slow]) // drift
            if (
                periods >= 0
                and outline_of([at + periods * rise for at, rise in zip(columns, rises, strict=True)]) == outline
            ):
                once.append(rock.number + periods * period)
        elif outline_of(columns) == outline:
            (recurring if rock.number > steady else once).append(rock.number)
    return Lookalikes(sorted(once), recurring, period)


def csv_lines(rules: Rules, table: Iterable[Entry], is_hidden: Callable[[int], bool] | None = None) -> Iterator[str]:
    """The table as CSV. For a hidden rock, all that tells of the height is left empty."""
    yield "rock,shape,jet,x,y,height,outline\n"
    names = [form.name for form in rules.parsed_shapes]
    # Only the outline can hold a comma, so one template does for every line.
    line = '%d,%s,%d,%d,%d,%d,"' + ",".join(["%d"] * rules.width) + '"\n'
    for (number, shape, jet, _, x, y, height), outline in table:
        if is_hidden and is_hidden(number):
            yield f"{number},{names[shape]},{jet},{x},,,\n"
        else:
            yield line % (number, names[shape], jet, x, y, height, *outline)


def _drop(tower: Tower, first: int, last: int) -> Iterator[tuple[Rock, list[int]]]:
    """Each rock, and the columns' heights after it: one list, changed in place."""
    columns = list(tower.columns(first - 1))
    for rock in map(tower.rock, range(first, last + 1)):
        tower.rules.parsed_shapes[rock.shape].raise_columns(columns, rock.x, rock.y)
        yield rock, columns


def outline_of(columns: Sequence[int]) -> tuple[int, ...]:
    """The outline of columns of those heights."""
    lowest = min(columns)
    return tuple([height - lowest for height in columns])
