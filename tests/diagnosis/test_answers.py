"""Diagnosis from numbers. The wrong ones come from a solver that shares no code with the catalogue."""

from functools import cache

import pytest

from rockfall import Rules, solve
from rockfall.basics.jobs import finish
from rockfall.diagnosis.matching.case import Case
from rockfall.diagnosis.matching.patterns import generate
from rockfall.diagnosis.mistakes.catalogue import MISTAKES
from rockfall.diagnosis.report import Report
from rockfall.puzzle.jets import EXAMPLE
from support import buggy_solver
from support.samples import BOTTOMLESS, case

PUZZLE = case("puzzle-size-fools-outline+jet")
BUGS = {
    "no strip": "newline-as-jet/lf-right",
    "no strip, else left": "newline-as-jet/lf-left",
    "no strip, elif": "newline-as-jet/lf-idle",
    "no strip/crlf": "newline-as-jet/crlf-right",
    "buffer 1024": "truncated-input/cut-1024",
    "terminal": "truncated-input/cut-4095",
    "buffer 8192": "truncated-input/cut-8192",
    "chop": "truncated-input/last-jet",
    "behead": "truncated-input/first-jet",
    "pop": "jet-index/backwards",
    "sample": "truncated-input/example",
    "<=": "rock-count/one-more",
    "range(1, n)": "rock-count/one-fewer",
    "skip + 1": "rock-count/skip-more",
    "max y": "rock-count/row-fewer",
    "low": "spawn/gap-less",
    "high": "spawn/gap-more",
    "from 1": "spawn/left-more",
    "x <= 7": "spawn/wide",
    "x < 6": "spawn/narrow",
    "L": "mirrored-shape/j-mirrored",
    "y down": "mirrored-shape/j-upside-down",
    "block": "mirrored-shape/plus-filled",
    "bar first": "mirrored-shape/exchanged-3",
    "pre-increment": "mirrored-shape/second-first",
    "fall first": "move-order/fall-first",
    "shift": "move-order/swapped",
    "stuck wind": "jet-index/blocked",
    "break first": "jet-index/landing",
    "local t": "jet-index/reset",
    "walls": "push-through/walls-only",
    "blit": "erased-cells/corners",
    "top = rock": "height-from-last-rock/tracked",
    "peaks": "solid-columns/heights-only",
    "keep 20": "solid-columns/keeps-20",
    "key: indices": "false-cycle/indices",
    "key: skyline": "false-cycle/outline+jet",
    "key: skyline only": "false-cycle/outline",
    "key: 2 rows": "false-cycle/top-rows",
    "no rest": "extrapolation/no-remainder",
    "no prefix": "extrapolation/no-lead-in",
    "5 * jets": "extrapolation/shapes-times-jets",
    "int": "extrapolation/overflow",
    "float": "extrapolation/single-precision",
    "++t": "jet-index/first-jet",
    "used wind": "leftover-state/jet",
    "used tower/used wind": "leftover-state/tower+jet",
    "blit/skip + 1": "erased-cells/corners+skip-more",
}


@cache
def shared_case(jets):
    return Case(solve(jets))


def diagnose(jets, answers):
    return finish(Report(shared_case(jets), answers).work())


def names(causes):
    return [cause.mistake.name for cause in causes]


def printed(jets, *bugs):
    return {1: buggy_solver.part1(f"{jets}\n", *bugs), 2: buggy_solver.part2(f"{jets}\n", *bugs)}


@pytest.mark.parametrize(("bugs", "name"), BUGS.items())
def test_a_bug_is_named_from_both_answers_or_from_one(bugs, name):
    answers = printed(PUZZLE["jets"], *bugs.split("/"))
    report = diagnose(PUZZLE["jets"], answers)
    assert report.correct is False
    suspect = next(each for each in report.suspects[:2] if name in names(each.causes))
    assert suspect.family.stage == report.verdict.stage or report.sureness(suspect) == "lead"
    assert not report.undecided
    for answer in report.answers:
        if not answer.correct and "+skip" not in name:
            assert name in names(diagnose(PUZZLE["jets"], {answer.part: answer.given}).causes)


@pytest.mark.parametrize(("bug", "name"), [("top = 1", "spawn/first-high"), ("y <= 1", "spawn/floor")])
def test_a_bug_that_only_the_first_rock_meets_is_named_from_both_answers_or_a_log(bug, name):
    jets = PUZZLE["jets"]
    assert name in names(diagnose(jets, printed(jets, bug)).causes)
    log = str(buggy_solver.heights(jets, 200, bug))
    assert name in names(finish(Report(shared_case(jets), {}, log).work()).causes)


def test_rows_that_are_never_added_look_like_a_gain_of_0():
    report = diagnose(PUZZLE["jets"], printed(PUZZLE["jets"], "no skipped"))
    assert names(report.causes) == ["extrapolation/no-cycles", "extrapolation/no-gain"]
    assert (report.verdict.stage, report.verdict.sureness) == ("sum", "likely")


def test_jets_that_all_push_one_way_are_named_but_to_the_right_look_like_stacked_rocks():
    left, right = (diagnose(PUZZLE["jets"], printed(jet)) for jet in "<>")
    assert (names(left.causes), left.verdict.stage) == (["move-order/all-left"], "reading")
    assert {*names(right.causes)} >= {"move-order/all-right", "height-from-last-rock/stacked"}
    assert right.verdict.stage is None


def test_every_family_has_a_bug_above_and_every_mistake_its_own_name():
    assert {mistake.family.id for mistake in MISTAKES} == {name.partition("/")[0] for name in BUGS.values()}
    assert len({mistake.name for mistake in MISTAKES}) == len(MISTAKES)


@pytest.mark.parametrize("bug", ["no strip", "buffer 1024", "y down", "walls", "blit", "keep 20", "break first"])
def test_the_departure_is_the_first_rock_that_changes_the_tower(bug):
    data = PUZZLE["jets"] + "\n"
    report = diagnose(PUZZLE["jets"], {1: buggy_solver.part1(data, bug)})
    rock = next(cause for cause in report.causes if cause.mistake.name == BUGS[bug]).departure.true.rock
    assert buggy_solver.picture(data, rock - 1, bug) == buggy_solver.picture(data, rock - 1)
    assert buggy_solver.picture(data, rock, bug) != buggy_solver.picture(data, rock)


def test_right_answers_are_confirmed():
    data = diagnose(EXAMPLE, {1: 3068, 2: 1514285714288}).to_json()
    assert (data["correct"], data["stage"], data["causes"], data["advice"], data["next"]) == (True, None, [], "", "")


def test_a_probe_foretells_what_each_buggy_solver_prints():
    probe = diagnose(PUZZLE["jets"], {1: buggy_solver.part1(PUZZLE["jets"], "blit")}).to_json()["probe"]
    foretold = {each["id"]: each["answers"] for each in probe["outcomes"]}
    for bug in ("no strip", "no strip, else left", "blit", "range(1, n)"):
        answer = buggy_solver.part1(probe["jets"] + "\n", bug)
        assert [name for name, answers in foretold.items() if answer in answers] == [BUGS[bug].partition("/")[0]]
    assert len(probe["jets"]) < 60


def test_no_probe_is_offered_for_two_names_of_one_simulation():
    report = diagnose(PUZZLE["jets"], printed(PUZZLE["jets"], "low"))
    assert (names(report.causes), report.probe) == (["spawn/gap-less", "move-order/fall-first"], None)


def test_whether_a_cause_passes_the_example():
    for bug, passes in (("blit", True), ("walls", False)):
        assert (printed(EXAMPLE, bug) == printed(EXAMPLE)) is passes
        assert diagnose(PUZZLE["jets"], printed(PUZZLE["jets"], bug)).causes[0].passes_example is passes


def test_an_unknown_bug_gets_advice_and_no_cause():
    report = diagnose(PUZZLE["jets"], printed(PUZZLE["jets"], "one-off"))
    assert (report.correct, report.causes, report.undecided) == (False, [], set())
    assert report.to_json()["advice"]


def test_a_mistake_that_gives_one_of_two_numbers_is_kept_apart():
    data = diagnose(PUZZLE["jets"], {1: printed(PUZZLE["jets"], "peaks")[1], 2: 12345}).to_json()
    assert data["causes"] == []
    assert ("heights-only", 1) in [(each["variant"], each["part"]) for each in data["partial"]]


def test_causes_come_before_the_end():
    report = Report(Case(solve(PUZZLE["jets"])), printed(PUZZLE["jets"], "buffer 1024"))
    assert next(report.share for _ in report.work() if report.causes) < 0.5


def test_the_right_answer_is_given_only_when_asked():
    report = diagnose(EXAMPLE, {1: 3069, 2: 1514285714289})
    assert "3068" not in str(report.to_json())
    assert "1514285714288" not in str(report.to_json())
    assert report.to_json(reveal=True)["parts"]["2"] == {"verdict": "high", "answer": 1514285714288}


def test_without_a_proof_part_2_is_not_judged():
    unproved = Case(solve(generate(100_000, 1), budget=1))
    report = finish(Report(unproved, {2: 1_500_000_000_000}).work())
    assert (report.correct, report.answers[0].verdict, report.causes) == (None, "unknown", [])
    assert "rock-count/row-more" in names(finish(Report(unproved, {1: unproved.right(1) + 1}).work()).causes)


@pytest.mark.parametrize(
    ("jets", "rules"),
    [
        ("<", Rules()),
        (BOTTOMLESS, Rules()),
        ("<>>", Rules(1, 0, 0, ["#"])),
        (EXAMPLE, Rules(32, 24, 16, ["########", "#.#\n...\n#.#"])),
        (EXAMPLE, Rules(9, 0, 0)),
    ],
)
def test_odd_inputs_and_rules_end_with_a_diagnosis(jets, rules):
    odd = Case(solve(jets, rules))
    report = finish(Report(odd, {1: odd.right(1) - 1, 2: odd.right(2) - 1}).work())
    assert "rock-count/row-fewer" in names(report.causes)
