"""The ways to take a period and gain that are not the true ones, each with its odds."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from rockfall.basics.words import plural
from rockfall.diagnosis.cycles.odds import of_any_length, of_drift, of_miscount
from rockfall.diagnosis.lab.keys import MOST_ROWS
from rockfall.diagnosis.lab.lab import Lab, foretell
from rockfall.diagnosis.stages import Stage
from rockfall.proof.cycle import Cycle
from rockfall.puzzle.counts import PART_1, PART_2
from rockfall.solution import Solution

Kind = Literal["true", "false", "miscounted", "product", "floor", "example", "foreign"]

_EXAMPLE_CYCLE = 35, 53
_RIGHT_SUM = 0.7  # the share of solvers with a wrong cycle whose sum along it is right
_SIMULATED = 3  # cycles that a solver may simulate before it skips
# Counts of rocks that people simulate and then scale up.
ROUND_COUNTS = {PART_1, *(digit * 10**zeros for digit in (1, 2, 5) for zeros in range(3, 8))}
_FEW_ROWS = 25
_SEARCHES = 40  # periods that are looked for in the tower
_OUTLINE_ROWS = 9  # two outlines are the same about as rarely as this many rows
_MOST_ALIKE = 8  # earlier moments with the same shape and jet that a moment is paired with


class Reading(NamedTuple):
    """A cycle that a solver may have used. If it is false, `start` is the first of the two moments confused.

    The share `doubt` of its odds is for a fault in the `rival` stage that leaves the same figures.
    """

    kind: Kind
    period: int
    gain: int
    odds: float
    meaning: str
    start: int | None = None
    rival: Stage = "cycle"
    doubt: float = 0

    @property
    def stage(self) -> Stage | None:
        """None for a cycle of some other tower: from a wrong simulation, or from another input."""
        return None if self.kind == "foreign" else "sum" if self.kind == "true" else "cycle"

    @property
    def growth(self) -> str:
        """The rate in words."""
        return f"Your tower grows by {plural(self.gain, 'row')} every {plural(self.period, 'rock')}."

    @property
    def summary(self) -> str:
        """The reading in words, with no figure but the solver's own."""
        return self.meaning if self.kind == "true" else f"{self.growth} {self.meaning}"


def false_reading(cycle: Cycle, odds: float, likeness: str) -> Reading:
    """A false cycle. `likeness` says what its two moments have in common."""
    moments = f"the moments after rocks {cycle.start:,} and {cycle.start + cycle.period:,}"
    return Reading(
        "false",
        cycle.period,
        cycle.gain,
        odds,
        f"That cycle is false: it fits {moments}, which {likeness}.",
        cycle.start,
    )


def false_sums(truth: Solution, cycle: Cycle, rocks: int) -> list[int]:
    """What a false cycle gives with the remainder looked up after its first moment, or dropped after its second."""
    return [
        foretell(truth.height, replace(cycle, start=start), rocks)
        for start in (cycle.start, cycle.start + cycle.period)
    ]


def _of_sum(part2: int, sums: Sequence[int], loose: float, right: float = _RIGHT_SUM) -> float:
    """The chance of part 2, if a sum that is `right` gives one of `sums`, and a wrong one has the `loose` chance."""
    return right * sums.count(part2) / len(sums) + (1 - right) * loose


class Reader:
    """Holds periods and gains against a true tower with a proved cycle. `start` is the solver's, if it is known."""

    def __init__(self, lab: Lab, start: int | None = None) -> None:
        assert lab.truth.cycle
        self._lab, self._truth, self._cycle = lab, lab.truth, lab.truth.cycle
        self._start = start if start is not None and start >= 0 else None
        self._shapes = len(lab.truth.rules.parsed_shapes)
        self._rate = self._cycle.gain / self._cycle.period
        self._settled = min(self._cycle.start + self._cycle.period, lab.horizon)
        self._searches = _SEARCHES
        self._alike = self._alike_moments()

    def readings(self, period: int, gain: int, part2: int | None) -> Iterator[Reading]:
        """What they may be, each with the odds of this very period and gain, and of that part 2 if one is given."""
        cycle = self._cycle
        excess = gain - period * cycle.gain // cycle.period
        loose = own = tight = 1.0
        if part2 is not None:
            drift = part2 - PART_2 * gain // period
            own = of_drift(drift, 15)
            # The further a gain is from the tower's, the more it matters where the solver's cycles begin.
            tight = loose = of_drift(drift, 20 + abs(excess) / 2)
            if period % cycle.period == 0:  # a right sum is then out by `excess` for each cycle that it skips
                skipped = range(PART_2 // period - _SIMULATED, PART_2 // period + 1)
                tight = _of_sum(part2, [self._truth.height(PART_2) + excess * each for each in skipped], loose)
        yield from self._false(period, gain, part2, loose)
        for reading in (*self._miscounted(period, gain), *self._mismeasured(period, gain, excess)):
            yield reading._replace(odds=reading.odds * tight)
        copied = self._of_copied_figures(period, excess) * loose
        odds = copied + 0.3 * self._of_another_tower(period, excess) * own
        if period == cycle.period and abs(excess) < _FEW_ROWS:  # a fault that few rocks meet leaves the towers in step
            odds += 0.005 * of_drift(excess, 8) * tight
        meaning = "That is not how the true tower of this input grows."
        yield Reading("foreign", period, gain, odds, meaning, rival="cycle", doubt=copied / odds if odds else 0)

    def _mismeasured(self, period: int, gain: int, excess: int) -> Iterator[Reading]:
        """Figures that were never the difference between two like moments."""
        truth = self._truth
        if period % (product := self._shapes * len(truth.jets.pattern)) == 0:
            meaning = (
                f"That period is {'' if period == product else f'{period // product} times '}shapes times jets, "
                "but a rock uses several jets, and not always as many."
            )
            yield Reading("product", period, gain, 0.03 * product / period * of_drift(excess, 3), meaning)
        elif period % len(truth.jets.pattern) == 0:
            meaning = "That period is a count of jets, not of rocks. A rock uses several jets, and not always as many."
            chance = 1 if gain == self._cycle.gain else of_drift(excess, 3)
            yield Reading("product", period, gain, 0.003 * chance, meaning)
        # The height may be counted up to the row in which the next rock appears.
        if 0 <= (spare := gain - truth.height(period)) <= truth.rules.gap + 1:
            chance = of_any_length(period) / 10 + of_drift(period - self._settled) + 0.02 * (period in ROUND_COUNTS)
            chance *= 0.05 if spare else 1
            meaning = (
                f"That is {'about ' * bool(spare)}the whole height after {plural(period, 'rock')}, so the cycle "
                "was measured from the floor. The first rocks land on flat ground, and they never repeat."
            )
            yield Reading("floor", period, gain, 0.01 * chance, meaning)
        if (period, gain) == _EXAMPLE_CYCLE:
            yield Reading(
                "example", period, gain, 0.02, "That is the cycle of the puzzle's example, not of this input."
            )

    def _alike_moments(self) -> dict[tuple[int, int], list[int]]:
        """By period and gain, the moments that are followed by another with the same shape and jet."""
        moments, last = self._lab.moments, min(self._settled + self._cycle.start, self._lab.horizon)
        moments.reach(last)
        earlier: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        alike = defaultdict(list)
        for moment, indices in enumerate(moments.indices[: last + 1]):
            for first in earlier[indices][:_MOST_ALIKE]:
                alike[moment - first, moments.heights[moment] - moments.heights[first]].append(first)
            earlier[indices].append(moment)
        return dict(alike)

    def _false(self, period: int, gain: int, part2: int | None, loose: float) -> Iterator[Reading]:
        """Two true moments that far apart, in rocks and in rows. `loose` is the chance of part 2 from a wrong sum."""
        height, starts = self._truth.height, self._alike.get((period, gain), [])
        likeness = "have the same next shape and jet, but not the same tower"

        def of_part_2(first: int, right: float = _RIGHT_SUM) -> float:
            sums = false_sums(self._truth, Cycle(first, period, gain), PART_2)
            return 1 if part2 is None else _of_sum(part2, sums, loose, right)

        if self._start is not None:
            if height(self._start + period) - height(self._start) != gain:
                return
            likeness = likeness if self._start in starts else "are not the same"
            start, odds = self._start, 0.01
        elif starts:
            start = max(starts, key=of_part_2)
            # With a right sum, most such keys are known mistakes, and have their odds as those.
            odds = 0.3 / len(self._alike) * of_part_2(start, right=0.15)
        elif self._searches and (period % self._shapes == 0 or period > self._settled // 4):
            self._searches -= 1
            # A key that repeats by chance does so with a start that is not many times its period.
            heights = self._lab.moments.heights[: min(self._settled, 10 * period + 50) + 1]
            spans = (first for first, top in enumerate(heights[period:]) if top - heights[first] == gain)
            shares = {first: self._temptation(first, first + period) * of_part_2(first) for first in spans}
            if not shares:
                return
            start, odds = max(shares, key=shares.__getitem__), sum(shares.values()) / 6_000
            odds /= 20 if period % self._shapes else 1  # few keys leave out the shape
            likeness = "look alike, but have different jets to come"
        else:
            return
        yield false_reading(Cycle(start, period, gain), odds, likeness)

    def _temptation(self, first: int, second: int) -> float:
        """From 0 to 1, how well two moments would do as the first repeat of a key without the jet.

        They must be more alike than any earlier pair. Each top row that they share, or each of the last rocks that
        added as many rows in both, makes such a pair about 2.2 times rarer.
        """
        moments = self._lab.moments
        tops, heights = moments.tops, moments.heights
        rows = rocks = 0
        while rows < len(tops[first]) and tops[first][rows] == tops[second][rows]:
            rows += 1
        gain = heights[second] - heights[first]
        while rocks < min(first, MOST_ROWS) and heights[second - rocks - 1] - heights[first - rocks - 1] == gain:
            rocks += 1
        outline = _OUTLINE_ROWS * (moments.outline(first) == moments.outline(second))
        pairs = second**2 / (2 * self._shapes)
        return min(2.2 ** max(rows, rocks, outline) / pairs, 1)

    def _miscounted(self, period: int, gain: int) -> Iterator[Reading]:
        """The true cycle with one of its two figures wrong."""
        truth, cycle = self._truth, self._cycle
        if (period, gain) in ((2 * cycle.period, cycle.gain), (cycle.period, 2 * cycle.gain)):
            meaning = "One of those figures spans two cycles, and the other only one."
            yield Reading("miscounted", period, gain, 0.005, meaning)
        elif gain == cycle.period and period in (cycle.period, cycle.gain):
            meaning = "That gain is the true period, a count of rocks. It must be the rows that those rocks add."
            doubt = 0.5 * (period == gain)  # or the sum multiplies by the wrong one of two right figures
            yield Reading("miscounted", period, gain, 0.003, meaning, rival="sum", doubt=doubt)
        elif period % cycle.period == 0:
            laps = period // cycle.period
            meaning = "The period is right, and the gain is not: it is the height at one repeat less that at the last."
            chance = of_miscount(gain - laps * cycle.gain, cycle.gain) / laps**3
            yield Reading("miscounted", period, gain, 0.035 * chance, meaning)
            end = truth.tower.first_reaching(gain)
            if end >= cycle.start + period and truth.height(end) == gain:
                meaning = "The period is right, but that gain is the whole height at the repeat, from the floor up."
                repeats, late = divmod(end - cycle.start, cycle.period)
                yield Reading("floor", period, gain, 0.02 * of_drift(late) / repeats**2, meaning)
        elif gain == cycle.gain or abs(period - cycle.period) < self._shapes:
            meaning = "That period is miscounted: it is the rocks at one repeat less those at the last."
            chance = of_miscount(period - cycle.period, cycle.period)
            chance *= 1 if gain == cycle.gain else of_drift(gain - cycle.gain, 2)
            yield Reading("miscounted", period, gain, 0.03 * chance, meaning)

    def _of_copied_figures(self, period: int, excess: int) -> float:
        """The odds of a cycle that was found for another input, which is much like this one, or of any two figures."""
        cycle = self._cycle
        longer, rows = period - cycle.period, self._rate * period
        anything = 0.008 * of_drift(longer, cycle.period / 4) * of_drift(excess, rows / 7 + 1)
        if period % self._shapes:
            return anything
        alike = of_drift(longer, cycle.period / 70 + 1) * of_drift(excess, rows / 70 + 1)
        return anything + 0.04 * self._shapes * alike

    def _of_another_tower(self, period: int, excess: int) -> float:
        """The chance that a wrong simulation has this cycle. Most take about one pass over the jets, as ours does."""
        one_pass = len(self._truth.jets.pattern) * self._truth.simulated / self._truth.tower.simulated_pushes
        of_period = 0.9 * of_drift(period - one_pass, 0.03 * one_pass + self._shapes)
        of_period += 0.1 * of_any_length(period + int(one_pass) // 10)
        of_period *= 0.003 if period % self._shapes else self._shapes
        return of_period * of_drift(excess, 0.03 * self._rate * period + 1)
