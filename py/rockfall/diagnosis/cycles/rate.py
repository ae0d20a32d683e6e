"""Reading a solver's cycle out of its part 2.

Part 2 is 10^12 times gain ÷ period, give or take a few rows, so the digits spell out that fraction:

    1519285714286 ÷ 10^12 = 1.519285714286 = 2127 ÷ 1400     2,127 rows every 1,400 rocks

Any number lies near some fraction, and a fraction stands for all of its multiples. So each way to take it comes
with its odds: how often a solver goes wrong like that, times the chance that it would then print this very number.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from rockfall.basics.words import plural
from rockfall.diagnosis.cycles.odds import of_any_length, of_drift, of_slip
from rockfall.diagnosis.cycles.working import true_gain
from rockfall.diagnosis.lab.keys import MOST_ROWS
from rockfall.diagnosis.lab.lab import Lab, foretell
from rockfall.diagnosis.stages import Stage
from rockfall.proof.cycle import Cycle
from rockfall.puzzle.counts import PART_1, PART_2
from rockfall.solution import Solution

Kind = Literal["true", "false", "miscounted", "product", "floor", "example", "foreign"]

NOISE = 1e-12  # the odds of a part 2 that spells out nothing
_TELLING = 100  # times likelier than that, for a reading to be worth saying
_EXAMPLE_CYCLE = 35, 53
_LONGEST = 2_000  # rocks; a longer period is considered only up to four true ones
_FURTHEST = 300_000  # rows that a sum may be off by, if its period is a long multiple of the true one
_MOST_TIMES = 10  # multiples of the true period, and of shapes times jets, that a solver may use
# Counts of rocks that people simulate and then scale up.
_ROUND_COUNTS = {PART_1, *(digit * 10**zeros for digit in (1, 2, 5) for zeros in range(3, 8))}
_SEARCHES = 40  # periods that are looked for in the tower
_OUTLINE_ROWS = 9  # two outlines are the same about as rarely as this many rows
_MOST_ALIKE = 8  # earlier moments with the same shape and jet that a moment is paired with


class Reading(NamedTuple):
    """A cycle that a solver may have used. If it is false, `start` is the first of the two moments confused."""

    kind: Kind
    period: int
    gain: int
    odds: float
    meaning: str
    start: int | None = None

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


def read_cycle(truth: Solution, part2: int) -> Reading | None:
    """The likeliest cycle behind a wrong part 2, or None if it spells out none."""
    best = max(read_part_2(Lab(truth), part2), key=lambda reading: reading.odds, default=None)
    return best if best and is_telling(best) else None


def is_telling(reading: Reading) -> bool:
    """Whether a reading is too good to be chance."""
    return reading.odds > _TELLING * NOISE


def reach(gain: int) -> int:
    """How many rows a wrong sum may lie from a part 2 with the same cycle: a few cycles, or part 1's tower."""
    return 4 * gain + 4_000


def read_part_2(lab: Lab, part2: int) -> list[Reading]:
    """Every cycle that a wrong part 2 may have come from."""
    truth, cycle = lab.truth, lab.truth.cycle
    if not cycle:
        return []
    error = part2 - truth.height(PART_2)
    readings = [_true(cycle.period, cycle.gain, of_slip(error))] if abs(error) <= _FURTHEST else []
    if abs(error) <= reach(cycle.gain):
        return [_true(cycle.period, cycle.gain, of_slip(error))]
    shapes, longest = len(truth.rules.parsed_shapes), max(4 * cycle.period, _LONGEST)
    jets = len(truth.jets.pattern)
    periods = {length * times for length in (jets, shapes * jets, cycle.period) for times in range(1, _MOST_TIMES + 1)}
    periods |= _ROUND_COUNTS
    for least in _denominators(part2, PART_2, longest):
        if abs(_drift(part2, least)[1]) <= reach(cycle.gain):
            periods.update(range(least, longest + 1, least))
    tower = _Tower(lab)
    for period in sorted(periods):
        gain, drift = _drift(part2, period)
        is_true = gain * cycle.period == period * cycle.gain
        if gain > 0 and not is_true and abs(drift) <= reach(min(gain, cycle.gain)):
            # The further a gain is from the tower's, the more it matters where the solver's cycles begin.
            chance = of_drift(drift, 30 + abs(gain - period * cycle.gain // cycle.period) / 10)
            readings += [each._replace(odds=each.odds * chance) for each in tower.readings(period, gain, part2)]
    return readings


def read_claim(lab: Lab, period: int, gain: int, start: int | None) -> list[Reading]:
    """Every way to take a period and gain that a solver says it found."""
    if not lab.truth.cycle or period < 1 or gain < 1:
        return []
    if true_gain(lab.truth, period) == gain:
        return [_true(period, gain, 1)]
    return list(_Tower(lab, start).readings(period, gain, None))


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


def _drift(part2: int, period: int) -> tuple[int, int]:
    """The gain that comes nearest to part 2 with that period, and the rows by which it misses."""
    gain = (2 * part2 * period + PART_2) // (2 * PART_2)
    return gain, part2 - PART_2 * gain // period


def _true(period: int, gain: int, chance: float) -> Reading:
    return Reading("true", period, gain, 0.3 * chance, "Your cycle is right.")


def _denominators(above: int, below: int, most: int) -> Iterator[int]:
    """Those of the fractions that come nearest to above ÷ below for their size: its continued fraction's."""
    before, denominator = 1, 0
    while below:
        (whole, below), above = divmod(above, below), below
        before, denominator = denominator, whole * denominator + before
        if denominator > most:
            return
        yield denominator


class _Tower:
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
        """What they may be, each with the odds of this very period and gain."""
        truth = self._truth
        excess = gain - period * self._cycle.gain // self._cycle.period
        yield from self._false(period, gain, part2)
        yield from self._miscounted(period, gain)
        if period % (product := self._shapes * len(truth.jets.pattern)) == 0:
            meaning = (
                f"That period is {'' if period == product else f'{period // product} times '}shapes times jets, "
                "but a rock uses several jets, and not always as many."
            )
            yield Reading("product", period, gain, 0.03 * product / period * of_drift(excess, 3), meaning)
        elif period % len(truth.jets.pattern) == 0:
            meaning = "That period is a count of jets, not of rocks. A rock uses several jets, and not always as many."
            yield Reading("product", period, gain, 0.003 * of_drift(excess, 3), meaning)
        # The height may be counted up to the row in which the next rock appears.
        if 0 <= (spare := gain - truth.height(period)) <= truth.rules.gap + 1:
            chance = of_any_length(period) / 10 + of_drift(period - self._settled) + 0.02 * (period in _ROUND_COUNTS)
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
        meaning = "That is not how the true tower of this input grows."
        yield Reading("foreign", period, gain, 0.3 * self._of_another_tower(period, excess), meaning)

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

    def _false(self, period: int, gain: int, part2: int | None) -> Iterator[Reading]:
        """Two true moments that far apart, in rocks and in rows."""
        height, starts = self._truth.height, self._alike.get((period, gain), [])
        same_jet, different = (
            "have the same next shape and jet, but not the same tower",
            "look alike, but have different jets to come",
        )
        if self._start is not None:
            if height(self._start + period) - height(self._start) != gain:
                return
            likeness = same_jet if self._start in starts else "are not the same"
            start, odds = self._start, 0.01
        elif starts:
            giving = (first for first in starts if foretell(height, Cycle(first, period, gain), PART_2) == part2)
            start, odds, likeness = next(giving, starts[0]), 0.1 / len(self._alike), same_jet
        elif self._searches and (period % self._shapes == 0 or period > self._settled // 4):
            self._searches -= 1
            # A key that repeats by chance does so with a start that is not many times its period.
            heights = self._lab.moments.heights[: min(self._settled, 10 * period + 50) + 1]
            spans = (first for first, top in enumerate(heights[period:]) if top - heights[first] == gain)
            shares = {first: self._temptation(first, first + period) for first in spans}
            if not shares:
                return
            if period % self._shapes:  # few keys leave out the shape
                shares = {first: share / 20 for first, share in shares.items()}
            start, odds, likeness = max(shares, key=shares.__getitem__), sum(shares.values()) / 3_000, different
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
        outline = _OUTLINE_ROWS * (moments.outlines[first] == moments.outlines[second])
        pairs = second**2 / (2 * self._shapes)
        return min(2.2 ** max(rows, rocks, outline) / pairs, 1)

    def _miscounted(self, period: int, gain: int) -> Iterator[Reading]:
        """The true cycle with one of its two figures wrong."""
        truth, cycle = self._truth, self._cycle
        if (period, gain) in ((2 * cycle.period, cycle.gain), (cycle.period, 2 * cycle.gain)):
            meaning = "One of those figures spans two cycles, and the other only one."
            yield Reading("miscounted", period, gain, 0.005, meaning)
        elif period % cycle.period == 0:
            laps = period // cycle.period
            meaning = "The period is right, and the gain is not: it is the height at one repeat less that at the last."
            yield Reading("miscounted", period, gain, 0.03 / laps**2 * of_slip(gain - laps * cycle.gain), meaning)
            end = truth.tower.first_reaching(gain)
            if end >= cycle.start + period and truth.height(end) == gain:
                meaning = "The period is right, but that gain is the whole height at the repeat, from the floor up."
                repeats, late = divmod(end - cycle.start, cycle.period)
                yield Reading("floor", period, gain, 0.02 * of_drift(late) / repeats**2, meaning)
        elif gain == cycle.gain or abs(period - cycle.period) < self._shapes:
            meaning = "That period is miscounted: it is the rocks at one repeat less those at the last."
            chance = of_slip(period - cycle.period) * (1 if gain == cycle.gain else of_slip(gain - cycle.gain))
            yield Reading("miscounted", period, gain, 0.03 * chance, meaning)

    def _of_another_tower(self, period: int, excess: int) -> float:
        """The chance that a wrong simulation has this cycle. Most take about one pass over the jets, as ours does."""
        if period % self._shapes:
            return of_any_length(period) * of_drift(excess, 0.1 * period) / 100
        one_pass = len(self._truth.jets.pattern) * self._truth.simulated / self._truth.tower.simulated_pushes
        of_period = 0.85 * of_drift(period - one_pass, 0.06 * one_pass + self._shapes)
        of_period += 0.15 * of_any_length(period + int(one_pass) // 10)
        return self._shapes * of_period * of_drift(excess, 0.02 * self._rate * period + 1)
