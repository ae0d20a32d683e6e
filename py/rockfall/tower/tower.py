"""The tower at any moment, at a cost that does not grow with the number of rocks.

A proof says that each rock of its period comes again every period, in the same column and a fixed
number of rows higher. So any rock is a simulated one moved up, and any view is a few such rocks.
The simulated rock that a later one repeats is its twin.
"""

from array import array
from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

from rockfall.errors import InputError, NoProofError
from rockfall.proof.conditions import Proof
from rockfall.proof.cycle import check_count
from rockfall.puzzle.rules import Rules
from rockfall.simulation.chamber import Chamber, Move
from rockfall.simulation.landing import Landing
from rockfall.tower.skyline import Skyline

LONGEST_WATCHED = 200  # rows; of a longer fall, only the two ends are given
_END_ROWS = 40
_SLICE_CELLS = 8000


class Rock(NamedTuple):
    """A rock's shape and first jet as indices, the jets it used, its corner, the height after it."""

    number: int
    shape: int
    jet: int
    pushes: int
    x: int
    y: int
    height: int

    @property
    def fall(self) -> int:
        """The rows that it fell: one after each push but the last."""
        return self.pushes - 1


class Fall(NamedTuple):
    """A rock's moves. If `skipped` rows are left out after `head`, then `tail` is the landing."""

    head: list[Move]
    skipped: int
    tail: list[Move]


def rows_of(rules: Rules, rocks: Iterable[Rock], low: int, high: int) -> list[int]:
    """Rows `low` to `high - 1` with only those rocks in them."""
    rows = [0] * (high - low)
    for rock in rocks:
        for y, cells in enumerate(rules.parsed_shapes[rock.shape].rows, rock.y):
            if low <= y < high:
                rows[y - low] |= cells << rock.x
    return rows


class _Front(NamedTuple):
    """Simulated rocks in the order of their rows, which come again `rise` rows higher, if not 0."""

    numbers: Sequence[int]
    rows: Sequence[int]
    rise: int


class Tower:
    """Simulated rocks and, with a proof, all that follow. Without one, those raise NoProofError."""

    def __init__(self, jets: str, rules: Rules, landings: Sequence[Landing], proof: Proof | None) -> None:
        """With a proof, `landings` end where its period does."""
        self.jets = jets
        self.rules = rules
        self.proof = proof
        self.simulated = len(landings)
        self._landings = landings
        self._start = proof.start if proof else self.simulated
        self._heights = array("Q", accumulate([rock.added for rock in landings], initial=0))
        self.gain = self._heights[-1] - self._heights[self._start]

    def height(self, after: int) -> int:
        """The height after that many rocks."""
        number, periods = self._unwind(after)
        return self._heights[number] + periods * self.gain

    def first_reaching(self, height: int) -> int:
        """The least number of rocks that makes the tower at least `height` high."""
        excess = height - self._heights[-1]
        if excess <= 0:
            return bisect_left(self._heights, height)
        if not self.proof:
            raise self._no_proof(f"a height of {height:,}")
        periods = -(-excess // self.gain)
        return bisect_left(self._heights, height - periods * self.gain) + periods * self.proof.period

    def rock(self, number: int) -> Rock:
        """The rock of that number, from 1."""
        if number == 0:
            raise InputError("Rocks are counted from 1.")
        twin, periods = self._unwind(number)
        return self._repeat(twin, periods)

    def heights_and_falls(self, first: int, last: int) -> tuple[list[int], list[int]]:
        """The `height` and `fall` of rocks `first` to `last`, several times faster than `rock` gives them."""
        heights: list[int] = []
        falls: list[int] = []
        while (number := first + len(heights)) <= last:
            twin, periods = self._unwind(number)
            end = min(twin + last - number, self.simulated)
            lift, gap = periods * self.gain, self.rules.gap
            heights += [height + lift for height in self._heights[twin : end + 1]]
            own = [gap + rock.depth for rock in self._landings[twin - 1 : end]]
            if periods and self._lags[-1]:
                lags = pairwise(self._lags[twin - self._start - 1 : end - self._start + 1])
                own = [fall + periods * (after - before) for fall, (before, after) in zip(own, lags, strict=True)]
            falls += own
        return heights, falls

    def rocks_in(self, low: int, high: int, after: int) -> list[Rock]:
        """Those of the first `after` rocks that reach into rows `low` to `high - 1`, in order."""
        high = min(high, self.height(after))
        period = self.simulated - self._start
        return sorted(
            self._repeat(twin, periods)
            for twin, periods, y in self._near(low - self.rules.tallest + 1, high)
            if twin + periods * period <= after and y + self._landings[twin - 1].shape.height > low
        )

    def find_rocks(self, low: int, high: int, after: int) -> Generator[None, None, list[Rock]]:
        """`rocks_in`, in slices of a few milliseconds."""
        step = _SLICE_CELLS // self.rules.width
        rocks = self.rocks_in(low, min(low + step, high), after)
        for bottom in range(low + step, high, step):
            yield
            rocks += [rock for rock in self.rocks_in(bottom, min(bottom + step, high), after) if rock.y >= bottom]
        return rocks

    def rows(self, low: int, high: int, after: int) -> list[int]:
        """Rows `low` to `high - 1` after that many rocks. Bit x of a row is column x."""
        return rows_of(self.rules, self.rocks_in(low, high, after), low, high)

    def columns(self, after: int) -> tuple[int, ...]:
        """The height of each column after that many rocks."""
        twin, periods = self._unwind(after)
        from_floor, from_start = self._skylines
        if not (periods and self.proof):
            return tuple(from_floor.after(twin))
        columns = from_floor.after(self._start)
        # Only this period and the last can add to the lead-in: each earlier rock has a higher twin there.
        for last, lifts in (twin, periods), (self.simulated, periods - 1):
            for x, top in enumerate(from_start.after(last)):
                if top:
                    columns[x] = max(columns[x], top + lifts * self.proof.rise(self.gain, top - 1))
        return tuple(columns)

    def fall(self, number: int) -> Fall:
        """Replay a rock's fall in the plain simulator."""
        rock = self.rock(number)
        if rock.pushes <= LONGEST_WATCHED:
            return Fall(list(self._replay(rock, rock.pushes)), 0, [])
        head = list(islice(self._replay(rock, _END_ROWS), 2 * _END_ROWS))

        # Its twins land the same way, once the lowest shaft is longer than the part that we show.
        twin, periods = self._unwind(number)
        if self.proof and self.proof.shafts:
            periods = min(periods, -(-_END_ROWS // min(shaft.rows for shaft in self.proof.shafts)))
        model = self._repeat(twin, periods)
        if model.pushes < _END_ROWS:
            model = rock
        ending = deque(self._replay(model, model.pushes), maxlen=2 * _END_ROWS)
        # Both falls end with the same moves, so their jets differ as their last ones do.
        later = rock.jet + rock.pushes - model.jet - model.pushes
        tail = [move._replace(y=move.y + rock.y - model.y, jet=(move.jet + later) % len(self.jets)) for move in ending]
        return Fall(head, rock.pushes - 2 * _END_ROWS, tail)

    @property
    def simulated_pushes(self) -> int:
        """How many jets the simulated rocks used."""
        return self._pushes[-1]

    @property
    def longest_fall(self) -> int:
        """The most rows that a simulated rock fell."""
        return self.rules.gap + max(rock.depth for rock in self._landings)

    @cached_property
    def base(self) -> int:
        """The lowest row that a rock of the proof's period looked at."""
        return min(map(self._row, range(self._start + 1, self.simulated + 1)), default=0) - 1

    def _unwind(self, count: int) -> tuple[int, int]:
        """The simulated rock that rock `count` repeats, and how many periods later it does."""
        check_count(count)
        if count <= self.simulated:
            return count, 0
        if not self.proof:
            raise self._no_proof(f"the tower after {count:,} rocks")
        periods, place = divmod(count - self._start - 1, self.proof.period)
        return self._start + 1 + place, periods

    def _no_proof(self, subject: str) -> NoProofError:
        return NoProofError(
            f"No cycle was proved within the budget, so {subject} is out of reach. "
            f"Heights are exact up to rock {self.simulated:,}."
        )

    def _row(self, number: int) -> int:
        return self._heights[number - 1] - self._landings[number - 1].depth

    def _rise(self, number: int) -> int:
        if self.proof and number > self._start:
            return self.proof.rise(self.gain, self._row(number))
        return 0

    def _repeat(self, twin: int, periods: int) -> Rock:
        """The rock that comes `periods` periods after the simulated rock `twin`.

        A rock uses a jet for each row that it falls, and one more. The top rises by `gain` rows a period, but
        the bottom of a shaft by less, so a rock that lands there falls `lag` rows further, and uses `lag` more jets,
        each period. Say that the proof's period uses J jets, that its rocks' lags add up to L, and those of its
        rocks before the twin to B. Then k periods on, a period uses J + kL jets, and the jets used before the rock are

              those used before the twin
            + J + (J + L) + ... + (J + (k - 1)L)    k whole periods: kJ + k(k - 1)/2 * L
            + kB                                    the longer falls before it in its own period

        Take a period of three rocks from the start, which use 4, 10 and 5 jets and lag by 0, 6 and 0 rows. The next
        two periods use 4, 16, 5 and 4, 22, 5. Before the last of those rocks come 14 + 2 * 19 + 1 * 6 + 2 * 6 = 70.
        """
        pushes, lags, start = self._pushes, self._lags, self._start
        used, own, y = pushes[twin - 1], pushes[twin] - pushes[twin - 1], self._row(twin)
        if periods:
            period_jets, period_lag, lag_before = pushes[-1] - pushes[start], lags[-1], lags[twin - start - 1]
            lag = lags[twin - start] - lag_before
            used += periods * period_jets + periods * (periods - 1) // 2 * period_lag + periods * lag_before
            own += periods * lag
            y += periods * (self.gain - lag)
        number = twin + periods * (self.simulated - start)
        shape = (number - 1) % len(self.rules.parsed_shapes)
        height = self._heights[twin] + periods * self.gain
        return Rock(number, shape, used % len(self.jets), own, self._landings[twin - 1].x, y, height)

    @cached_property
    def _pushes(self) -> Sequence[int]:
        """The jets used by the first n rocks. One that sinks 2 rows under the top, from a gap of 3, uses 3 + 2 + 1."""
        least = self.rules.gap + 1
        return array("q", accumulate((least + rock.depth for rock in self._landings), initial=0))

    @cached_property
    def _lags(self) -> Sequence[int]:
        """The rows by which the period's first n rocks together fall further each period."""
        period = range(self._start + 1, self.simulated + 1)
        if not (self.proof and self.proof.shafts):
            return bytes(len(period) + 1)
        return array("q", accumulate((self.gain - self._rise(n) for n in period), initial=0))

    @cached_property
    def _fronts(self) -> list[_Front]:
        rows = [0, *(top - rock.depth for top, rock in zip(self._heights, self._landings))]  # noqa: B905
        groups: defaultdict[int, list[int]] = defaultdict(list)
        groups[0] += range(1, self._start + 1)
        if self.proof and self.proof.shafts:
            for number in range(self._start + 1, self.simulated + 1):
                groups[self._rise(number)].append(number)
        else:
            groups[self.gain] += range(self._start + 1, self.simulated + 1)
        fronts = []
        for rise, numbers in groups.items():
            numbers.sort(key=rows.__getitem__)
            fronts.append(_Front(array("q", numbers), array("q", map(rows.__getitem__, numbers)), rise))
        return fronts

    def _near(self, low: int, high: int) -> Iterator[tuple[int, int, int]]:
        """The twin, periods and row of every rock that ever rests in rows `low` to `high - 1`."""
        for numbers, rows, rise in self._fronts:
            first = last = 0
            if rise:
                first, last = max(-((rows[-1] - low) // rise), 0), (high - 1 - rows[0]) // rise
            for periods in range(first, last + 1):
                lift = periods * rise
                for at in range(bisect_left(rows, low - lift), bisect_left(rows, high - lift)):
                    yield numbers[at], periods, rows[at] + lift

    @cached_property
    def _skylines(self) -> list[Skyline]:
        return [Skyline(self._landings, self._heights, self.rules.width, first) for first in (0, self._start)]

    def _replay(self, rock: Rock, pushes: int) -> Iterator[Move]:
        """The rock's moves, true for its first `pushes` pushes."""
        before = rock.number - 1
        top = self.height(before)
        low = max(min(top + self.rules.gap - pushes, top), 0)
        chamber = Chamber(self.jets, self.rules, self.rows(low, top, before), before, rock.jet)
        return (Move(kind, x, y + low, jet) for kind, x, y, jet in chamber.moves())
