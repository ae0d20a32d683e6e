"""Building a proof for a tower whose rocks fall deep, from the last periods of its log.

A front is a place where rocks land. Comparing each rock with the one a period earlier gives its
front's speed; between two fronts lies a shaft, which grows by the difference of their speeds.
"""

from bisect import bisect_right
from collections.abc import Generator, Iterator
from dataclasses import replace
from functools import reduce
from itertools import accumulate, islice, pairwise
from math import gcd, lcm
from operator import or_, xor

from rockfall.proof.conditions import Flaw, Proof, Shaft, check_rows, check_wall
from rockfall.proof.replay import HiddenReplay, Replay, ShaftReplay
from rockfall.puzzle.rules import Shape
from rockfall.simulation.fast.depths import Depths
from rockfall.simulation.fast.pile import Pile
from rockfall.simulation.fast.spots import WINDOW
from rockfall.simulation.landing import Landing

_TRIES = 4  # periods to examine rock by rock, each time we look
_GLANCES = 32  # tests for one front take about one part in this many of the time
_PATIENCE = 5_000  # rocks to wait for a proof that hides no column, which is the easier to follow
_SLICE = 2_000  # rocks between pauses

# What things cost, in rows fallen.
_COMPARE_WORK = 4
_REPLAY_WORK = 20
_TEST_WORK = 500


class Fronts:
    """Looks for a proof in a growing pile. Its jobs yield often, and add their cost to the pile's."""

    def __init__(self, pile: Pile) -> None:
        self._pile = pile
        self._marks = bytearray()  # a byte for each rock, equal for rocks that repeat
        self._next_glance = 0  # work; a test for one front is cheap, so it comes more often than the others
        self._next_look = 0  # rocks
        self._next_hiding = _PATIENCE

    def look(self, then: int) -> Generator[None, None, Proof | None]:
        """Try to prove a period that ends now, when the top looks as it did after rock `then`."""
        pile, now = self._pile, len(self._pile.landings)
        if (now >= self._next_look or pile.work >= self._next_glance) and self._came_alike(then):
            work, one_front = pile.work, Proof(then, now - then)
            if (yield from self._holds(one_front)):
                return one_front
            self._next_glance = work + _GLANCES * (pile.work - work)
        if now < self._next_look:
            return None
        self._next_look = now + now // 8
        least = yield from self._top_period()
        if not least:
            return None
        for period in islice(self._exact_periods(least), _TRIES):
            if (proof := (yield from self._propose(period))) and (yield from self._holds(proof)):
                return proof
        if now >= self._next_hiding:
            for period in range(least, now // 2 + 1, least)[:_TRIES]:
                if (proof := (yield from self._propose(period))) and proof.shafts:
                    self._next_hiding = now + now // 2
                    proof = yield from self._hide(proof)
                    return proof if (yield from self._holds(proof)) else None
        return None

    def _came_alike(self, then: int) -> bool:
        """Whether the rocks up to now landed as those up to `then` did, for long enough to be worth a test."""
        pile, now = self._pile, len(self._pile.landings)
        for back in range(1, min(then, (now - then) // _GLANCES) + 1):
            pile.proving_work += 1
            if pile.landings[now - back].x != pile.landings[then - back].x:
                return False
        return True

    def _top_period(self) -> Generator[None, None, int]:
        """The least period in which the latest rocks repeat their shapes, jets and columns; 0 if there is none."""
        pile, marks = self._pile, self._marks
        landings, jets = pile.landings, len(pile.jets)
        for at in range(len(marks), len(landings), 10 * _SLICE):
            marks += bytes([(37 * rock.x + rock.depth % jets) % 256 for rock in landings[at : at + 10 * _SLICE]])
            yield
        backwards = marks[::-1]
        period = backwards.find(backwards[: len(marks) // 4], 1)
        if period < 0:
            return 0
        pushes = (pile.rules.gap + 1) * period + sum(rock.depth for rock in landings[-period:])
        return lcm(period * (jets // gcd(jets, pushes)), len(pile.rules.shapes))

    def _exact_periods(self, least: int) -> Iterator[int]:
        """Shortest first, the multiples of `least` over which the lowest front has twice left the same rows."""
        pile, now = self._pile, len(self._pile.landings)
        lowest_of_last = list(accumulate(reversed(pile.deep_rows), min))
        for period in range(least, now // 2 + 1, least):
            pile.proving_work += _REPLAY_WORK
            once, twice = (len(pile.deep_rocks) - bisect_right(pile.deep_rocks, now - n * period) for n in (1, 2))
            if once and twice == 2 * once:
                row = lowest_of_last[once - 1]
                rise = row - lowest_of_last[twice - 1]
                if 0 < 2 * rise <= row and pile.depths.repeats(row, rise):
                    yield period

    def _propose(self, period: int) -> Generator[None, None, Proof | None]:
        """Sort the last period's rocks into fronts, and put a shaft's block just above each."""
        pile = self._pile
        lows: dict[int, int] = {}  # by how many rows a period a front lags behind the top
        highs: dict[int, int] = {}
        earlier = islice(reversed(pile.landings), period, None)
        for count, ((rock, y), twin) in enumerate(zip(_last_rocks(pile, period), earlier, strict=False)):
            lag = rock.depth - twin.depth
            if rock.x != twin.x or rock.added != twin.added or lag < 0 or lag % len(pile.jets):
                return None
            lows[lag] = min(lows.get(lag, y), y)
            highs[lag] = max(highs.get(lag, y), y + rock.shape.height)
            pile.proving_work += _COMPARE_WORK
            if count % _SLICE == 0:
                yield

        shafts = []
        for lower, upper in pairwise(sorted(lows, reverse=True)):
            shafts.append(Shaft(highs[lower], lower - upper))
            if shafts[-1].top + pile.rules.tallest > lows[upper]:
                return None  # the fronts have yet to draw apart
        return Proof(len(pile.landings) - period, period, tuple(shafts))

    def _hide(self, proof: Proof) -> Generator[None, None, Proof]:
        """Hide the columns that do not keep in step with the fronts, anywhere along the highest shaft."""
        pile = self._pile
        *lower, shaft = proof.shafts
        gain = sum(rock.added for rock in islice(reversed(pile.landings), proof.period))
        height = pile.depths.height - gain
        # The block goes up, over what the lead-in left, but not so far that rocks are still finding their way in.
        row = max(shaft.row, height - height // 8 - shaft.rows - 2 * WINDOW)
        proof = replace(proof, shafts=(*lower, Shaft(row, shaft.rows)))
        step = gcd(gain, *(each.rows for each in proof.shafts))
        hidden, high = 0, proof.seam(pile.rules.tallest) + gain - step
        for low in range(shaft.row, high, 10 * _SLICE):
            rows = pile.depths.rows(low, min(low + 10 * _SLICE, high) + step)
            hidden = reduce(or_, map(xor, rows, rows[step:], strict=False), hidden)
            pile.proving_work += len(rows)
            yield
        return replace(proof, hidden=hidden)

    def _holds(self, proof: Proof) -> Generator[None, None, bool]:
        """Take the period's rocks out of a copy of the tower, and test the conditions as the checker will."""
        pile, rules = self._pile, self._pile.rules
        after = Replay(pile.jets, rules, pile.depths.rows(0, pile.depths.height), len(pile.landings), pile.jet)
        rows = pile.depths.rows(0, after.height)
        lowest, jet = after.height, after.jet
        for count, (rock, y) in enumerate(_last_rocks(pile, proof.period)):
            for row, cells in enumerate(rock.shape.rows, y):
                rows[row] ^= cells << rock.x
            lowest = min(lowest, y)
            jet -= rules.gap + 1 + rock.depth
            if count % _SLICE == 0:
                yield
        del rows[y + rock.depth :]
        before = Replay(pile.jets, rules, rows, proof.start, jet % len(pile.jets))
        pile.proving_work += _TEST_WORK + _REPLAY_WORK * proof.period + after.height // 16
        try:
            check_rows(proof, before, after, lowest)
            if proof.shafts:
                start = Replay(pile.jets, rules, rows[:], before.rocks, before.jet)
                chamber = HiddenReplay(proof, start) if proof.hidden else _QuickReplay(proof, start, pile.depths)
                yield from self._replay(proof, chamber, before, after, lowest)
        except Flaw:
            return False
        return True

    def _replay(self, proof: Proof, chamber: Replay, before: Replay, after: Replay, lowest: int) -> Generator[None]:
        """Drop the period's rocks again. Those that stay near the top and over the seam need only be put back."""
        pile, rules = self._pile, self._pile.rules
        seam, walls = proof.seam(rules.tallest), set[tuple[Shape, int]]()
        for rock in islice(pile.landings, proof.start, None):
            y = chamber.height - rock.depth
            if y > seam and rock.depth < WINDOW:
                chamber.rest(rock.shape, rock.x, y)
                chamber.rocks += 1
                chamber.jet = (chamber.jet + rules.gap + 1 + rock.depth) % len(pile.jets)
                if chamber.rocks % _SLICE == 0:
                    yield
                continue
            work = chamber.spans.work
            chamber.land(rock.shape)
            pile.proving_work += chamber.spans.work - work
            for shape, x in chamber.walls - walls:
                check_wall(proof, before, after, lowest, shape, x)
                walls.add((shape, x))
            yield


class _QuickReplay(ShaftReplay):
    """Leaves a fall to the fast simulator in rows that are the same there, as all of a shaft's are."""

    def __init__(self, proof: Proof, chamber: Replay, depths: Depths) -> None:
        super().__init__(proof, chamber)
        self._depths = depths

    def _step(self, shape: Shape, x: int, y: int, stop: int, jet: int) -> tuple[int, int]:
        high = y + shape.height
        if stop >= 0 and high <= self.height and self.rows[stop:high] == self._depths.rows(stop, high):
            return self._depths.step(shape, x, y, stop, jet)
        return super()._step(shape, x, y, stop, jet)


def _last_rocks(pile: Pile, count: int) -> Iterator[tuple[Landing, int]]:
    """The last `count` rocks and their rows, latest first."""
    height = pile.depths.height
    for landing in islice(reversed(pile.landings), count):
        height -= landing.added
        yield landing, height - landing.depth
