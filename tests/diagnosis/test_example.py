"""The same solver's answers to the example, as evidence."""

import pytest

from rockfall import solve
from rockfall.basics.jobs import finish
from rockfall.diagnosis.matching.case import Case
from rockfall.diagnosis.report import Report
from rockfall.puzzle.jets import EXAMPLE
from support import buggy_solver
from support.samples import case

JETS = case("puzzle-size-fools-outline+jet")["jets"]
CASE = Case(solve(JETS))
ONE = CASE.right(1)


def diagnose(answers, example=None, on=CASE):
    return finish(Report(on, answers, example=example, crlf=False).work())


@pytest.mark.parametrize(
    ("bug", "name"),
    [
        ("no strip", "newline-as-jet/lf-right"),
        ("chop", "truncated-input/last-jet"),
        ("<=", "rock-count/one-more"),
        ("max y", "rock-count/row-fewer"),
        ("shift", "move-order/swapped"),
        ("high", "spawn/gap-more"),
    ],
)
def test_the_example_bears_a_lead_out(bug, name):
    answers, example = ({1: buggy_solver.part1(f"{jets}\n", bug)} for jets in (JETS, EXAMPLE))
    alone, report = diagnose(answers), diagnose(answers, example)
    first = report.suspects[0]
    assert {alone.sureness(each) for each in alone.suspects} == {"lead"}
    assert name in [cause.mistake.name for cause in first.causes]
    assert report.sureness(first) == "likely"
    assert report.verdict.stage == first.family.stage


def test_a_lead_that_the_example_tells_against_is_dropped():
    alone, report = diagnose({1: ONE - 1}), diagnose({1: ONE - 1}, {1: 2500})
    assert "rock-count" in [each.family.id for each in alone.suspects]
    assert "rock-count" not in [each.family.id for each in report.suspects]
    assert report.verdict.stage != "sum"


def test_an_example_in_the_code_tells_nothing_against_a_newline_in_the_file():
    report = diagnose({1: buggy_solver.part1(f"{JETS}\n", "no strip")}, {1: 3068})
    assert "newline-as-jet" in [each.family.id for each in report.suspects]


def test_a_fixed_cycle_is_told_from_a_wrong_simulation():
    cycle = CASE.truth.cycle
    part2 = 10**12 * (cycle.gain + 100) // (cycle.period + 15) + 3
    fixed, measured = (diagnose({2: part2}, {2: other}).verdict for other in (part2 - 8, 10**12 * 83 // 50))
    assert (fixed.stage, measured.stage) == ("cycle", "simulation")
    assert "example" in fixed.summary


def test_it_is_asked_for_once_and_never_of_the_example_itself():
    assert "example1" in diagnose({1: ONE + 1}).step.wanted
    assert "example1" not in diagnose({1: ONE + 1}, {1: 3068}).step.wanted
    report = diagnose({1: 3069}, {1: 3069}, on=CASE.example)
    assert (report.example_answers, report.step.wanted) == ([], ["part2"])


def test_a_wrong_example_does_not_make_a_right_answer_wrong():
    report = diagnose({1: ONE}, {1: 3000})
    assert (report.correct, report.verdict.stage) == (True, None)
    assert "with the example as the input" in report.step.words
