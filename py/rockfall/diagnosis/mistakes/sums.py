"""Ways to get from simulated heights to an answer: the right one, and the known wrong ones."""

import struct
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from rockfall.diagnosis.lab.lab import foretell
from rockfall.errors import NoProofError
from rockfall.proof.cycle import Cycle
from rockfall.solution import Solution


class Ledger(NamedTuple):
    """What a solver has to hand: its own heights, and the cycle that it found. Unknowns raise NoProofError."""

    height: Callable[[int], int]
    found: Cycle | None
    truth: Solution
    rerun: Callable[[int], int] = int  # the heights of a second simulation, for the sums that have one

    @property
    def cycle(self) -> Cycle:
        """The cycle, for the sums that need one."""
        if self.found is None:
            raise NoProofError("No cycle was found.")
        return self.found

    def split(self, rocks: int) -> tuple[int, int]:
        """The whole cycles after the lead-in, and the rocks left over."""
        return divmod(rocks - self.cycle.start, self.cycle.period)


Sum = Callable[[Ledger, int], int]


def plain(ledger: Ledger, rocks: int) -> int:
    """The height that the simulation really reaches."""
    return ledger.height(rocks)


def more_rocks(extra: int) -> Sum:
    """Drop `extra` rocks too many."""
    return lambda ledger, rocks: ledger.height(max(rocks + extra, 0))


def more_rows(extra: int) -> Sum:
    """Report `extra` rows too many."""
    return lambda ledger, rocks: ledger.height(rocks) + extra


def instead(count: int) -> Sum:
    """Drop `count` rocks, whatever was asked."""
    return lambda ledger, _: ledger.height(count)


def with_gap(ledger: Ledger, rocks: int) -> int:
    """The row in which the next rock would appear."""
    return ledger.height(rocks) + ledger.truth.rules.gap


def top_of_last_rock(ledger: Ledger, rocks: int) -> int:
    """Where the last rock ends, in a tower that is right."""
    if not rocks:
        return 0
    rock = ledger.truth.tower.rock(rocks)
    return rock.y + ledger.truth.rules.parsed_shapes[rock.shape].height


def looked_up(ledger: Ledger, rocks: int) -> int:
    """Trust the cycle, and read the remainder off the heights of its first pass."""
    return foretell(ledger.height, ledger.cycle, rocks)


def resumed(ledger: Ledger, rocks: int) -> int:
    """Trust the cycle, skip it, and go on dropping rocks. Along a false cycle this is not `looked_up`."""
    cycles, rest = ledger.split(rocks)
    return ledger.height(ledger.cycle.start + ledger.cycle.period + rest) + (cycles - 1) * ledger.cycle.gain


def no_lead_in_rows(ledger: Ledger, rocks: int) -> int:
    """Leave out the rows below the cycle."""
    return looked_up(ledger, rocks) - ledger.height(ledger.cycle.start)


def no_lead_in_rocks(ledger: Ledger, rocks: int) -> int:
    """Add the lead-in's rows, but forget to take its rocks off the count."""
    return looked_up(ledger, rocks + ledger.cycle.start)


def cycle_from_floor(ledger: Ledger, rocks: int) -> int:
    """Take the cycle to begin with the first rock."""
    cycles, rest = divmod(rocks, ledger.cycle.period)
    return cycles * ledger.cycle.gain + ledger.height(rest)


def no_remainder(ledger: Ledger, rocks: int) -> int:
    """Stop after the last whole cycle."""
    return looked_up(ledger, rocks - ledger.split(rocks)[1])


def remainder_from_floor(ledger: Ledger, rocks: int) -> int:
    """Measure the rocks left over in an empty chamber."""
    return no_remainder(ledger, rocks) + ledger.height(ledger.split(rocks)[1])


def rebuilt_remainder(ledger: Ledger, rocks: int) -> int:
    """Measure the rocks left over in a second chamber."""
    return no_remainder(ledger, rocks) + ledger.rerun(ledger.split(rocks)[1]) - ledger.rerun(0)


def rerun_height(done: int) -> Sum:
    """The height of the second chamber, with `done` of the rocks taken to be in it already."""
    return lambda ledger, rocks: ledger.rerun(rocks - done)


def rerun_growth(ledger: Ledger, rocks: int) -> int:
    """The rows that the rocks add to the second chamber."""
    return ledger.rerun(rocks) - ledger.rerun(0)


def growth_after(done: int) -> Sum:
    """The rows that the rocks add to a tower which has `done` rocks already."""
    return lambda ledger, rocks: ledger.height(done + rocks) - ledger.height(done)


def overshoots(ledger: Ledger, rocks: int) -> int:
    """Drop one more rock after a skip that lands exactly on the count."""
    return ledger.height(rocks + (ledger.split(rocks)[1] == 0))


@dataclass(frozen=True)
class WithCycle:
    """The right sum, with a cycle that is measured in another way."""

    measure: Callable[[Ledger], Cycle]

    def __call__(self, ledger: Ledger, rocks: int) -> int:
        return looked_up(ledger._replace(found=self.measure(ledger)), rocks)


def whole_height_as_gain(ledger: Ledger) -> Cycle:
    """Forget to take away the height at the first of the two moments."""
    start, period = ledger.cycle.start, ledger.cycle.period
    return Cycle(start, period, ledger.height(start + period))


def floor_to_repeat(ledger: Ledger) -> Cycle:
    """Take everything up to the repeat as the cycle."""
    end = ledger.cycle.start + ledger.cycle.period
    return Cycle(0, end, ledger.height(end))


def no_gain(simulated: int) -> WithCycle:
    """Skip, after so many `simulated` cycles, with a gain of 0."""
    return WithCycle(lambda ledger: Cycle(ledger.cycle.start + simulated * ledger.cycle.period, ledger.cycle.period, 0))


def stacked(ledger: Ledger, rocks: int) -> int:
    """Add up the heights of the rocks themselves."""
    heights = [shape.height for shape in ledger.truth.rules.parsed_shapes]
    rounds, rest = divmod(rocks, len(heights))
    return rounds * sum(heights) + sum(heights[:rest])


def more_cycles(extra: int) -> Sum:
    """Count `extra` cycles too many."""
    return lambda ledger, rocks: ledger.height(rocks) + extra * ledger.cycle.gain


def without_cycles(simulated: int) -> Sum:
    """Count only the `simulated` cycles, and none that is skipped."""
    return lambda ledger, rocks: ledger.height(
        ledger.cycle.start + simulated * ledger.cycle.period + ledger.split(rocks)[1]
    )


def all_pairs(lead_ins: int) -> Sum:
    """Take the number of shapes times the number of jets as the period, after `lead_ins` such periods."""

    def measure(ledger: Ledger) -> Cycle:
        period = len(ledger.truth.rules.parsed_shapes) * len(ledger.truth.jets.pattern)
        start = lead_ins * period
        return Cycle(start, period, ledger.height(start + period) - ledger.height(start))

    return WithCycle(measure)


def stored(keep: Callable[[int], int]) -> Sum:
    """Pass the answer through a type that cannot hold it."""
    return lambda ledger, rocks: keep(ledger.height(rocks))


def signed(number: int) -> int:
    """What is left of a number in a signed 32-bit integer."""
    return (number + 2**31) % 2**32 - 2**31


def unsigned(number: int) -> int:
    """What is left of a number in an unsigned 32-bit integer."""
    return number % 2**32


def saturated(number: int) -> int:
    """The nearest signed 32-bit integer."""
    return min(number, 2**31 - 1)


def single(number: float) -> int:
    """The nearest single-precision float, without its fraction."""
    return int(struct.unpack("f", struct.pack("f", number))[0])


def single_as_printed(number: int) -> int:
    """The fewest digits that stand for the nearest single-precision float, padded with zeros."""
    roundings = (int(float(f"{single(number):.{digits}e}")) for digits in range(9))
    return next((short for short in roundings if single(short) == single(number)), single(number))


def single_cycles(ledger: Ledger, rocks: int) -> int:
    """Count the whole cycles in single precision."""
    cycles = ledger.split(rocks)[0]
    rounded = single(single(rocks - ledger.cycle.start) / ledger.cycle.period)
    return looked_up(ledger, rocks) + (rounded - cycles) * ledger.cycle.gain


def single_product(ledger: Ledger, rocks: int) -> int:
    """Multiply the cycles by the gain in single precision."""
    cycles, gain = ledger.split(rocks)[0], ledger.cycle.gain
    return looked_up(ledger, rocks) - cycles * gain + single(single(cycles) * gain)
