"""A solver's own cycle: read out of its part 2, and checked as it states it."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rockfall import solve
from rockfall.diagnosis.cycles.rate import read_cycle
from rockfall.diagnosis.cycles.working import Working, check_working, first_break
from rockfall.proof.cycle import Cycle
from rockfall.puzzle.jets import EXAMPLE
from support import buggy_solver
from support.samples import case, patterns

SMALL = solve(EXAMPLE)
JETS = case("puzzle-size-fools-outline+jet")["jets"]
LARGE = solve(JETS)


def summed(start, period, gain):
    cycles, rest = divmod(10**12 - start, period)
    return LARGE.height(start + rest) + cycles * gain


@pytest.mark.parametrize(
    ("part2", "expected"),
    [
        (1514285714286, ("true", "sum", 35, 53)),
        (1519285714286, ("product", "cycle", 1400, 2127)),
        (1682539682645, ("floor", "cycle", 63, 106)),
    ],
)
def test_answers_that_public_solvers_gave_for_the_example(part2, expected):
    reading = read_cycle(SMALL, part2)
    assert (reading.kind, reading.stage, reading.period, reading.gain) == expected


@pytest.mark.parametrize("fudge", [0, 25, -700])
@pytest.mark.parametrize("key", ["key: indices", "key: skyline", "key: skyline only"])
def test_a_false_cycle_is_read_with_its_two_moments_whatever_is_added(key, fudge):
    reading = read_cycle(LARGE, buggy_solver.part2(JETS, key) + fudge)
    assert (reading.kind, reading.stage) == ("false", "cycle")
    assert LARGE.height(reading.start + reading.period) - LARGE.height(reading.start) == reading.gain
    assert first_break(LARGE, Cycle(reading.start, reading.period, reading.gain))
    assert f"after rocks {reading.start:,} and {reading.start + reading.period:,}" in reading.summary


def test_other_wrong_cycles():
    start, period, gain = LARGE.cycle.start, LARGE.cycle.period, LARGE.cycle.gain
    kinds = {
        summed(start, period, gain - 1): "miscounted",
        summed(start, period - 1, gain): "miscounted",
        summed(start, 2 * period, gain): "miscounted",
        summed(start, period, LARGE.height(start + period + 9)): "floor",
        LARGE.height(100_000) * 10**7: "floor",
        summed(0, len(JETS), LARGE.height(2 * len(JETS)) - LARGE.height(len(JETS))): "product",
        summed(start + period, period, LARGE.height(start + 2 * period + 9)): "floor",
        LARGE.height(10**12) - 69_000: "true",
        summed(start, 35, 53): "example",
        buggy_solver.part2(JETS, "5 * jets"): "product",
        buggy_solver.part2(JETS, "walls"): "foreign",
    }
    assert [read_cycle(LARGE, part2).kind for part2 in kinds] == list(kinds.values())


def test_a_random_number_spells_out_nothing():
    random = Random(1)
    numbers = [LARGE.height(10**12) + random.randint(-(10**10), 10**10) for _ in range(40)]
    assert [read_cycle(LARGE, part2) for part2 in (*numbers, 0, -5, 10**100)] == [None] * 43


@pytest.mark.parametrize(
    ("working", "verdicts", "words"),
    [
        (Working(15, 35, 53, 28571428571, 0), [True] * 5, "do repeat from rock 15"),
        (Working(400, 105, 159), [True] * 3, "several of the shortest"),
        (Working(28, 35, 53, 28571428569, 22), [True] * 5, "after rock 63"),
        (Working(0, 35, 53), [True, True, False], "too early"),
        (Working(15, 35, 54), [True, False, True], "too high"),
        (Working(15, 35, 78), [True, False, True], "whole height"),
        (Working(0, 35, 60), [True, False, False], "Only your first period"),
        (Working(15, 36, 53), [False, None, None], "again"),
        (Working(period=200), [False], "Shapes times jets"),
        (Working(period=38), [False], "rounds of the 5 shapes"),
        (Working(5, 10, 16), [False, None, None], "goes wrong at rock"),
        (Working(5, 10, 30), [False, None, None], "Nor does"),
        (Working(15, 35, remainder=15), [True, True, False], "Take the start off"),
        (Working(15, 35, cycles=28571428572), [True, True, False], "rounded down"),
        (Working(gain=53, cycles=3), [None, None], "Give the"),
        (Working(-1, 0, 0, 0, 0), [False, None, None, None, None], "at least one"),
        (Working(10**50, 35 * 10**40, 53 * 10**40), [True] * 3, "several"),
    ],
)
def test_each_figure_of_a_working_is_judged(working, verdicts, words):
    checks = check_working(SMALL, working)
    assert [check.right for check in checks] == verdicts
    assert words in " ".join(check.summary for check in checks)


@given(patterns(20), st.integers(0, 60), st.integers(1, 3))
def test_a_cycle_breaks_where_a_plain_comparison_finds(jets, start, laps):
    truth = solve(jets)
    period = laps * truth.cycle.period
    gain = truth.height(start + period) - truth.height(start)
    later = range(start + period, start + truth.cycle.start + 4 * period)
    expected = next((n for n in later if truth.height(n) - truth.height(n - period) != gain), None)
    assert first_break(truth, Cycle(start, period, gain)) == expected
