"""Where each key first repeats, and whether the tower repeats with it."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from rockfall.basics.jobs import Job
from rockfall.diagnosis.lab.keys import MOST_ROWS, Key
from rockfall.diagnosis.lab.moments import Moments
from rockfall.proof.cycle import Cycle
from rockfall.puzzle.counts import PART_2
from rockfall.solution import Solution

MOST_ROCKS = 20_000  # that the lab looks at
_SLICE = 500  # rocks between pauses

KeyVerdict = Literal["right", "lucky", "wrong", "unknown", "never"]


class KeyOutcome(NamedTuple):
    """How a key fares. `parting` counts the rocks from each of its two moments to the first that land apart.

    A "lucky" key gives the right answer from a false cycle. An "unknown" one has no proved answer to be held to.
    """

    key: Key
    verdict: KeyVerdict
    repeat: Cycle | None = None
    answer: int | None = None
    parting: int | None = None


def foretell(height: Callable[[int], int], cycle: Cycle, rocks: int) -> int:
    """The height that a cycle promises, true or not, with the remainder read off the heights of its first pass."""
    cycles, rest = divmod(rocks - cycle.start, cycle.period)
    return height(cycle.start + rest) + cycles * cycle.gain


class Lab:
    """Tries keys on a true tower, up to the moment `horizon`. What it finds is kept."""

    def __init__(self, truth: Solution) -> None:
        self.truth = truth
        self.moments = Moments(truth)
        self._repeats: dict[Key, Cycle | None] = {}
        self._partings: dict[Cycle, int | None] = {}
        reach = truth.simulated
        if truth.cycle:
            # Solvers count jets along the whole pattern, even if it is a shorter one repeated.
            laps = len(truth.jets.pattern) // len(truth.jets.unit)
            reach += 2 * laps * truth.cycle.period + MOST_ROWS * len(truth.rules.parsed_shapes)
        self.horizon = min(reach, MOST_ROCKS)

    def repeat(self, key: Key) -> Job[Cycle | None]:
        """The first repeat of a key as a solver would take it, or None if there is none up to `horizon`."""
        if key not in self._repeats:
            yield from self._find_with_rows(key) if key.rows else self._find(key)
        return self._repeats[key]

    def is_true(self, repeat: Cycle) -> bool:
        """Whether a repeat spans whole periods of the proved cycle."""
        cycle = self.truth.cycle
        return cycle is not None and repeat.start >= cycle.start and repeat.period % cycle.period == 0

    def outcome(self, key: Key) -> Job[KeyOutcome]:
        """Trust a key's first repeat, and compare the part 2 that it gives with the proved one."""
        truth = self.truth
        repeat = yield from self.repeat(key)
        if not repeat:
            return KeyOutcome(key, "never")
        answer = foretell(truth.height, repeat, PART_2)
        parting = yield from self.parting(repeat)
        verdict: KeyVerdict = "lucky" if parting else "right"
        if not truth.cycle or answer != truth.height(PART_2):
            verdict = "wrong" if truth.cycle else "unknown"
        return KeyOutcome(key, verdict, repeat, answer, parting)

    def resumed(self, outcome: KeyOutcome) -> int | None:
        """A key's part 2 if the remainder is dropped after the skip, not looked up. None if that is the same."""
        if not (repeat := outcome.repeat):
            return None
        answer = foretell(self.truth.height, replace(repeat, start=repeat.start + repeat.period), PART_2)
        return None if answer == outcome.answer else answer

    def parting(self, repeat: Cycle) -> Job[int | None]:
        """How many rocks after a repeat's two moments the first two land apart. None if none are seen to."""
        if repeat not in self._partings:
            self._partings[repeat] = None if self.is_true(repeat) else (yield from self._part(repeat))
        return self._partings[repeat]

    def _slices(self, first: int) -> Iterator[range]:
        for low in range(first, self.horizon + 1, _SLICE):
            moments = range(low, min(low + _SLICE, self.horizon + 1))
            self.moments.reach(moments[-1])
            yield moments

    def _between(self, first: int, second: int) -> Cycle:
        return Cycle(first, second - first, self.moments.heights[second] - self.moments.heights[first])

    def _views(self, key: Key, moments: range) -> Iterator[tuple[int, Hashable]]:
        """Each of those moments, with the indices that a key sees of it."""
        indices = self.moments.indices[moments.start : moments.stop]
        return enumerate(indices if key.jet else [shape for shape, _ in indices], moments.start)

    def _find(self, key: Key) -> Job[None]:
        firsts: dict[Hashable, int] = {}
        outlines: dict[Hashable, int] = {}  # only of the moments whose indices have come again
        outline = self.moments.outline
        for moments in self._slices(key.since):
            for moment, view in self._views(key, moments):
                first = firsts.setdefault(view, moment)
                if first < moment and key.outline:
                    outlines[view, outline(first)] = first
                    first = outlines.setdefault((view, outline(moment)), moment)
                if first < moment:
                    self._repeats[key] = self._between(first, moment)
                    return
            yield None
        self._repeats[key] = None

    def _find_with_rows(self, key: Key) -> Job[None]:
        """Settle this key for every number of rows in one pass, since a key that sees more repeats no sooner.

        Earlier tops are kept sorted, so the one that shares most rows with a new top is its neighbour.
        """
        earlier: defaultdict[Hashable, list[tuple[list[int], int]]] = defaultdict(list)
        tops, rows = self.moments.tops, 1
        for moments in self._slices(key.since):
            for moment, view in self._views(key, moments):
                alike, top = earlier[view], tops[moment]
                place = bisect(alike, (top, moment))
                for other, first in alike[place and place - 1 : place + 1]:
                    while rows <= MOST_ROWS and other[:rows] == top[:rows]:
                        self._repeats[key._replace(rows=rows)] = self._between(first, moment)
                        rows += 1
                if rows > MOST_ROWS:
                    return
                alike.insert(place, (top, moment))
            yield None
        self._repeats |= {key._replace(rows=more): None for more in range(rows, MOST_ROWS + 1)}

    def _part(self, repeat: Cycle) -> Job[int | None]:
        truth, cycle = self.truth, self.truth.cycle
        # Once both futures are inside the true cycle, one period of agreement is agreement for ever.
        last = max(cycle.start, repeat.start) + cycle.period if cycle else truth.simulated - repeat.period
        for number in range(repeat.start + 1, min(last, repeat.start + MOST_ROCKS) + 1):
            rock, twin = truth.tower.rock(number), truth.tower.rock(number + repeat.period)
            if (rock.shape, rock.x, rock.pushes) != (twin.shape, twin.x, twin.pushes):
                return number - repeat.start
            if number % _SLICE == 0:
                yield None
        return None
