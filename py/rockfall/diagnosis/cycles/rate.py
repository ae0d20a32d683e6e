"""Reading a solver's cycle out of its part 2.

Part 2 is 10^12 times gain ÷ period, give or take a few rows, so the digits spell out that fraction:

    1519285714286 ÷ 10^12 = 1.519285714286 = 2127 ÷ 1400     2,127 rows every 1,400 rocks

Any number lies near some fraction, and a fraction stands for all of its multiples. So each way to take it comes
with its odds: how often a solver goes wrong like that, times the chance that it would then print this very number.
"""

from collections.abc import Iterator

from rockfall.diagnosis.cycles.odds import of_slip
from rockfall.diagnosis.cycles.readings import ROUND_COUNTS, Reader, Reading
from rockfall.diagnosis.cycles.working import true_gain
from rockfall.diagnosis.lab.lab import Lab
from rockfall.puzzle.counts import PART_2
from rockfall.solution import Solution

NOISE = 1e-12  # the odds of a part 2 that spells out nothing
_TELLING = 100  # times likelier than that, for a reading to be worth saying
_LONGEST = 2_000  # rocks; a longer period is considered only up to four true ones
FURTHEST = 300_000  # rows that a sum may be off by, if its period is a long multiple of the true one
_MOST_TIMES = 10  # multiples of the true period, and of shapes times jets, that a solver may use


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
    readings = (
        [_true(cycle.period, cycle.gain, of_slip(error))] if abs(error) <= max(FURTHEST, reach(cycle.gain)) else []
    )
    if abs(error) <= reach(cycle.gain):
        return readings
    if not error % cycle.gain:  # whole cycles are miscounted, of a period that may be many true ones
        readings = [_true(cycle.period, cycle.gain, 0.1 * of_slip(error // cycle.gain))]
    shapes, longest = len(truth.rules.parsed_shapes), max(4 * cycle.period, _LONGEST)
    jets = len(truth.jets.pattern)
    periods = {length * times for length in (jets, shapes * jets, cycle.period) for times in range(1, _MOST_TIMES + 1)}
    periods |= ROUND_COUNTS
    for least in _denominators(part2, PART_2, longest):
        if abs(_drift(part2, least)[1]) <= reach(cycle.gain):
            periods.update(range(least, longest + 1, least))
    reader = Reader(lab)
    for period in sorted(periods):
        gain, drift = _drift(part2, period)
        is_true = gain * cycle.period == period * cycle.gain
        if gain > 0 and not is_true and abs(drift) <= reach(min(gain, cycle.gain)):
            readings += reader.readings(period, gain, part2)
    return readings


def read_claim(lab: Lab, period: int, gain: int, start: int | None) -> list[Reading]:
    """Every way to take a period and gain that a solver says it found."""
    if not lab.truth.cycle or period < 1 or gain < 1:
        return []
    if true_gain(lab.truth, period) == gain:
        return [_true(period, gain, 1)]
    return list(Reader(lab, start).readings(period, gain, None))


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
