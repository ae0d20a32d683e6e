"""Every step has something true to show, whatever the pattern and the rules."""

from array import array
from contextlib import nullcontext
from itertools import count

import pytest
from hypothesis import given, settings

from benchmarks.inputs import rule_set
from rockfall import solve
from rockfall.basics.jobs import finish
from rockfall.bridge import lesson_cycles, lesson_falls, lesson_sums
from rockfall.bridge.session import hold
from rockfall.bridge.wire import encode
from rockfall.diagnosis.lab.lab import Lab
from rockfall.lesson import certainty, race
from rockfall.lesson.course import plan
from rockfall.proof.conditions import Flaw, Proof, check_rows
from rockfall.puzzle.counts import PART_2
from rockfall.simulation.chamber import Chamber
from support.samples import BOTTOMLESS, MANY_FRONTS, UNPROVED_SEED, patterns, rules


def answer(job):
    """A handler's reply, which must be fit to cross the bridge."""
    reply = finish(job)
    encode(reply)
    return reply


def check_falls(truth):
    chamber, rests = Chamber(truth.jets.pattern, truth.rules), {}
    for number in range(1, 13):
        rests[number] = chamber.drop()

    for number in (2, 8):
        asked = answer(lesson_falls.prediction(number))
        places = [(place["x"], place["y"] + asked["stretch"]["low"].value) for place in asked["places"]]
        assert places[asked["right"]] == (rests[number].x, rests[number].y)
        assert len(set(places)) == len(places)

    bench = answer(lesson_falls.bench())
    rock, spare = bench["rock"].value, bench["spare"]
    assert bench["rests"] == {"x": rests[rock].x, "y": rests[rock].y}
    whole, bare, too_bare = (lesson_falls.tamper(rock, bench["shape"], bench["jet"], n) for n in (0, spare, spare + 1))
    assert bare["same"]
    assert bare["steps"] == whole["steps"]
    assert spare == bench["top"] or too_bare["steps"] != whole["steps"]


def check_cycles(truth):
    course = answer(lesson_cycles.course())
    assert (course["cycle"] is None) == (truth.cycle is None)
    for key in course["offered"]:
        assert truth.cycle or key["miss"] is None
        if repeat := key["repeat"]:
            futures = answer(
                lesson_cycles.futures(repeat["start"].value, repeat["period"].value, key["parting"], key["rows"])
            )
            alike = key["parting"] - futures["skipped"] if key["parting"] else None
            assert futures["heights"][0][:alike] == futures["heights"][1][:alike]
    if false := course["falseCycle"]:
        depths = answer(lesson_cycles.depths(false["start"].value, false["period"].value, holds=False))
        assert depths["looked"] > depths["alike"]
    if cycle := course["cycle"]:
        start, period = cycle["start"].value, cycle["period"].value
        assert answer(lesson_sums.skip(start, period))["blanks"][-1]["value"].value == truth.height(PART_2)
        depths = answer(lesson_cycles.depths(start, period, holds=True))
        assert (depths["looked"] <= depths["alike"]) == (not truth.proof.shafts)


def check(truth):
    hold(truth)
    check_falls(truth)
    check_cycles(truth)
    return finish(plan(Lab(truth)))


@settings(max_examples=40)
@given(patterns(), rules)
def test_any_pattern_under_any_rules(jets, rules):
    check(solve(jets, rules, budget=20_000))


@pytest.mark.parametrize("puzzle", [(BOTTOMLESS,), MANY_FRONTS[3]])
def test_rocks_that_fall_ever_deeper(puzzle):
    assert check(solve(*puzzle)).cycle


def test_no_sum_is_offered_without_a_proof():
    assert check(solve(*rule_set(UNPROVED_SEED), budget=1)).cycle is None


@settings(max_examples=60)
@given(patterns(30))
def test_the_two_depths_judge_a_cycle_as_the_proofs_checker_does(jets):
    truth = solve(jets, budget=20_000)
    for repeat in {outcome.repeat for outcome in finish(plan(Lab(truth))).offered} - {None}:
        before, after = Chamber(jets), Chamber(jets)
        for _ in range(repeat.start):
            before.drop()
            after.drop()
        lowest = min(after.drop().y for _ in range(repeat.period))
        before.rows, after.rows = array("I", before.rows), array("I", after.rows)
        with nullcontext() if finish(certainty.measure(truth, repeat)).certain else pytest.raises(Flaw):
            check_rows(Proof(repeat.start, repeat.period), before, after, lowest)


def test_the_race_counts_only_its_own_time():
    ticks = count()
    paces = list(race.race(solve("<>"), clock=lambda: next(ticks) / 2))
    # Each reading of the clock is half a second later, and a slice takes two.
    assert paces[-1] == (5 * len(paces), race.SECONDS) == (30, 3)
    assert paces[-1].time_for(PART_2) == 10**11


@pytest.mark.parametrize(
    ("seconds", "words", "scale"),
    [
        (0.2, "under a second", "minutes"),
        (1, "1 second", "minutes"),
        (7000, "117 minutes", "minutes"),
        (129_600, "36 hours", "hours"),
        (10**6, "12 days", "days"),
        (10**7, "4 months", "months"),
        (10**11, "3,171 years", "months"),
    ],
)
def test_a_time_in_words(seconds, words, scale):
    assert (race.in_words(seconds), race.scale_of(seconds)) == (words, scale)
