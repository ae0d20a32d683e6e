"""The judge, driven with no process: each solver here is a function from a request to what it prints."""

from contextlib import suppress

import pytest

from rockfall import solve
from rockfall.diagnosis.reading.answers import read_answers
from rockfall.solvers.attempts import Outcome, Request
from rockfall.solvers.judge import Examination
from support import buggy_solver
from support.samples import case

OWN = solve(case("puzzle-size-1")["jets"])


def examine(solver, parts=(), own=None):
    examination = Examination(10, parts)
    for judging in (examination.try_patterns(2, own=own), examination.explain()):
        outcome = None
        with suppress(StopIteration):
            while True:
                step = judging.send(outcome)
                outcome = solver(step) if isinstance(step, Request) else None
    return examination


def prints(template, **trouble):
    def solver(request):
        one, two = request.truth.height(2022), request.truth.height(10**12)
        return Outcome(read_answers(template.format(one=one, two=two, wrong=two + 999), request.truth), **trouble)

    return solver


def verdicts(examination):
    return {attempt.verdict for attempt in examination.puzzle_like}


def test_a_right_solver():
    examination = examine(prints("{one}\n{two}"), own=OWN)
    assert (verdicts(examination), examination.habits, examination.shortest) == ({"right"}, [], None)
    assert (len(examination.puzzle_like), len(examination.exotic), examination.not_run) == (4, 8, 0)


@pytest.mark.parametrize(
    ("template", "verdict", "parts"),
    [
        ("Part 1: {one}\nPart 2: {two}n", "right", [1, 2]),
        ("Part 1: {one}\nPart 2: {wrong}n", "wrong", [1, 2]),
        ("Part 1: {one}\nPart 2: undefined", "unreadable", [1, 2]),
        ("{one}\n{two:.6e}", "rounded", [1, 2]),
        ("{one}\n{two:.12e}", "right", [1, 2]),
        ("{one}", "right", [1]),
    ],
)
def test_what_is_printed_is_judged(template, verdict, parts):
    examination = examine(prints(template))
    assert (verdicts(examination), examination.parts) == ({verdict}, parts)
    assert examination.habits == ["rounds"] * (verdict == "rounded")


@pytest.mark.parametrize("second_bug", [False, True])
def test_a_failure_is_shrunk_and_diagnosed(second_bug):
    def solver(request):
        data = request.truth.jets.pattern
        part_2 = f"\n{1_234_567 * 10**6 + len(data) * 10**5 + data.count('<') * 10**7}" * second_bug
        return Outcome(read_answers(f"{buggy_solver.part1(data, 'y down')}{part_2}", request.truth))

    examination = examine(solver)
    jets = examination.shortest.truth.jets.pattern
    assert len(jets) <= 41
    assert buggy_solver.part1(jets, "y down") != solve(jets).height(2022)
    assert examination.causes[0].mistake.name == "mirrored-shape/j-upside-down"


@pytest.mark.parametrize(
    "outcome", [Outcome(read_answers("3068\n1514285714288")), Outcome({}, "crash", "no such file")]
)
def test_a_solver_that_ignores_the_pattern_is_not_shrunk(outcome):
    examination = examine(lambda _: outcome)
    assert (examination.habits, len(examination.puzzle_like), examination.shortest) == (["ignores-input"], 2, None)


def test_a_crash_on_the_newline():
    right = prints("{one}\n{two}")
    examination = examine(lambda request: right(request) if request.bare else Outcome({}, "crash", "KeyError"))
    assert (examination.habits, examination.shortest) == (["newline"], None)


def test_a_solver_that_prints_no_answer():
    assert examine(lambda request: Outcome({}, detail=request.name)).habits == ["no-answer"]


def test_a_part_that_is_printed_only_now_and_then_is_judged_too():
    examination = examine(lambda request: prints("3000\n{two}" if request.truth is OWN else "{two}")(request), own=OWN)
    assert [attempt.own for attempt in examination.puzzle_like if attempt.wrong] == [True]


def test_a_part_2_that_never_ends_is_waited_for_only_twice():
    waits = []

    def solver(request):
        waits.append(not request.part_1)
        return prints("{one}", trouble="timeout", seconds=request.timeout, part_1_seconds=0.1)(request)

    examination = examine(solver)
    assert (examination.habits, sum(waits), examination.not_run) == (["endless-part-2"], 2, 0)
    assert [attempt.verdict for attempt in examination.puzzle_like] == ["timeout", "timeout", "right"]
    assert verdicts(examine(solver, parts=[1])) == {"right"}


def test_a_solver_that_only_hangs_is_left_after_two_runs():
    examination = examine(lambda _: Outcome({}, "timeout", "was still running", 10))
    assert (examination.habits, examination.not_run, examination.shortest) == ([], 9, None)


def test_a_cycle_that_is_written_into_the_program():
    examination = examine(prints(f"{{one}}\n{OWN.height(10**12)}"), own=OWN)
    assert (examination.habits, examination.shortest) == (["fixed-cycle"], None)
    assert [attempt.name for attempt in examination.puzzle_like if attempt.verdict == "right"] == ["your own input"]


def test_the_answer_to_the_users_own_input_is_not_given_away():
    (own,) = (attempt for attempt in examine(prints("{one}\n{wrong}"), own=OWN).puzzle_like if attempt.own)
    assert own.detail == f"gave {OWN.height(10**12) + 999} for part 2, which is too high"
