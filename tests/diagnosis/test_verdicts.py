"""From all of the evidence to one stage, how sure it is, and the next step."""

import re
from functools import cache
from itertools import product
from random import Random

import pytest

from rockfall import solve
from rockfall.basics.jobs import finish
from rockfall.diagnosis.cycles.sentences import find_working
from rockfall.diagnosis.cycles.working import Working
from rockfall.diagnosis.matching.case import Case
from rockfall.diagnosis.reading.numbers import read_typed
from rockfall.diagnosis.report import Report
from rockfall.errors import InputError
from rockfall.puzzle.jets import EXAMPLE
from support import buggy_solver
from support.samples import case

JETS = case("puzzle-size-fools-outline+jet")["jets"]
DATA = JETS + "\n"
CASE = Case(solve(JETS))
ONE, TWO = CASE.right(1), CASE.right(2)
START, PERIOD, GAIN = CASE.truth.cycle.start, CASE.truth.cycle.period, CASE.truth.cycle.gain
RIGHT_LOG = str(buggy_solver.heights(DATA, 2022))


def diagnose(answers, output=None, working=(), on=CASE, **options):
    return finish(Report(on, answers, output, Working(*working), **options).work())


def summed(start, period, gain, rocks=10**12):
    cycles, rest = divmod(rocks - start, period)
    return CASE.truth.height(start + rest) + cycles * gain


@cache
def printed(*bugs):
    return {1: buggy_solver.part1(DATA, *bugs), 2: buggy_solver.part2(DATA, *bugs)}


@pytest.mark.parametrize(
    ("bugs", "stage", "words"),
    [
        (("L", "walls"), "simulation", "not how the true tower"),
        (("blit", "high"), "simulation", "not how the true tower"),
        (("no strip", "fudge"), "reading", "the sum is off as well"),
        (("key: skyline", "fudge"), "cycle", "That cycle is false"),
        (("key: skyline only", "no prefix"), "cycle", "That cycle is false"),
        (("whole height",), "cycle", "whole height"),
        (("fudge",), "sum", "Your cycle is right, and the sum is too high"),
        (("no rest", "max y"), "sum", "Your cycle is right, and the sum is too low"),
    ],
    ids=str,
)
def test_a_bug_in_no_catalogue_gets_its_stage(bugs, stage, words):
    verdict = diagnose(printed(*bugs)).verdict
    assert (verdict.stage, verdict.sureness in ("sure", "likely")) == (stage, True)
    assert words in verdict.summary


@pytest.mark.parametrize("bug", ["shift", "behead", "pop", "wrap to 1"])
def test_a_fault_that_only_changes_which_jets_come_is_in_the_reading(bug):
    assert diagnose(printed(bug)).verdict.stage == "reading"


@pytest.mark.parametrize(
    ("period", "gain"),
    [(PERIOD, GAIN + 1), (PERIOD + 1, GAIN), (PERIOD, GAIN + 320), (len(JETS), GAIN), (GAIN, PERIOD), (1833, 2659)],
)
def test_wrong_figures_are_in_the_cycle_whether_or_not_part_1_uses_them(period, gain):
    part2 = summed(START, period, gain)
    for answers in ({2: part2}, {1: ONE, 2: part2}, {1: summed(START, period, gain, 2022), 2: part2}):
        assert diagnose(answers).verdict.stage == "cycle"


def test_a_short_false_cycle_is_borne_out_by_a_part_1_that_it_gives_to_the_row():
    height = CASE.truth.height
    cycles = [(start, 125, height(start + 125) - height(start)) for start in range(20, 60, 5)]
    verdicts = [diagnose({1: summed(*each, 2022), 2: summed(*each)}).verdict.stage for each in cycles]
    assert verdicts.count("cycle") > len(verdicts) // 2


def test_many_whole_cycles_too_many_are_in_the_sum():
    assert diagnose({2: TWO + 553 * GAIN}).verdict.stage == "sum"


def test_a_newline_beside_a_copied_cycle_is_not_put_down_to_the_simulation():
    answers = {1: solve(JETS + "<").height(2022), 2: summed(START, 1735, 2695)}
    assert answers[1] != ONE
    assert diagnose(answers).verdict.stage != "simulation"


def test_both_parts_out_by_a_lead_in_are_in_the_sum():
    assert diagnose({1: ONE + 303, 2: TWO + 305}).verdict.stage == "sum"


@pytest.mark.parametrize("height", [4, 9_000])
def test_a_height_that_no_tower_has_may_come_of_the_rocks_or_of_the_sum(height):
    verdict = diagnose({1: height}).verdict
    assert verdict.stage is None
    assert "rocks overlap or hang in the air" in verdict.summary


def test_a_known_mistake_is_named_through_a_fudge():
    (suspect,) = diagnose(printed("no strip", "fudge")).suspects
    assert suspect.title.endswith("and the sum is 25 rows high too")
    assert suspect.family.id == "newline-as-jet"


def test_the_used_chamber_of_a_public_solver_comes_first():
    report = diagnose({2: 1514285714286}, on=Case(solve(EXAMPLE)))
    assert (report.verdict.stage, report.suspects[0].family.id) == ("sum", "leftover-state")


def test_forms_of_one_mistake_are_one_cause():
    causes = diagnose(printed("no strip")).to_json()["causes"]
    assert (causes[0]["title"], causes[0]["sureness"]) == ("The final newline is read as a jet", "sure")
    assert [cause["id"] for cause in causes].count("newline-as-jet") == 1
    assert len(causes[0]["variants"]) > 1
    crlf = printed("no strip", "crlf")
    assert "CRLF" in str(diagnose(crlf).to_json())
    assert "CRLF" not in str(diagnose(crlf, crlf=False).to_json())


@pytest.mark.parametrize("bug", ["key: indices", "key: skyline", "key: 2 rows"])
def test_keys_with_one_false_cycle_are_one_cause_and_the_lab_has_its_number(bug):
    part2 = printed(bug)[2]
    (suspect,) = [each for each in diagnose({1: ONE, 2: part2}).suspects if each.family.id == "false-cycle"]
    outcome = finish(CASE.lab.outcome(suspect.first.key))
    assert part2 in (outcome.answer, CASE.lab.resumed(outcome))


def test_a_match_on_part_1_alone_is_a_lead_with_a_way_to_settle_it():
    for error in range(-4, 5):
        report = diagnose({1: ONE + error})
        assert {report.sureness(suspect) for suspect in report.suspects} <= {"lead"}
        if report.suspects:
            assert report.verdict.sureness in ("lead", None)
            assert report.step.wanted == ["example1", "part2"]


def test_a_random_part_2_gets_no_cause_and_no_stage():
    random = Random(0)
    for _ in range(15):
        report = diagnose({2: TWO + random.randint(-(10**10), 10**10)})
        assert (report.causes, report.verdict.stage, report.step.wanted) == ([], None, ["example2"])


@pytest.mark.parametrize("part2", [-1, 21, -137_058_820_440])
def test_a_part_2_that_no_tower_has_points_to_the_cycle(part2):
    verdict = diagnose({2: part2}).verdict
    assert (verdict.stage, verdict.sureness) == ("cycle", "likely")
    assert "No tower" in verdict.summary


def test_more_evidence_narrows_one_verdict():
    foreign = printed("blit", "high")[2]
    assert diagnose({2: foreign}).verdict.stage == "simulation"
    assert diagnose({1: ONE, 2: foreign}).verdict.stage != "cycle"  # part 2 may have a simulation of its own
    copied = summed(START, PERIOD + 15, GAIN + 31)
    for report in (diagnose({1: ONE, 2: copied}), diagnose({2: foreign}, RIGHT_LOG)):
        assert (report.verdict.stage, report.step.wanted) == ("cycle", ["start", "period", "gain"])
        assert "fits nothing in this input" in report.verdict.summary
    assert diagnose({2: 12345}, working=(START, PERIOD, GAIN)).verdict.stage == "sum"
    skipping = diagnose({1: ONE + 40}, RIGHT_LOG)  # part 1 may use the skip too
    assert (skipping.verdict.cleared, skipping.step.wanted[:2]) == (("reading", "simulation"), ["start", "period"])
    verdict = diagnose({1: 64}, RIGHT_LOG).verdict
    assert verdict.stage == "sum"
    assert "overlap" not in verdict.summary


def test_right_heights_clear_the_simulation_and_lead_on_to_the_cycle():
    report = diagnose({}, RIGHT_LOG)
    assert (report.correct, report.verdict.stage, report.verdict.cleared) == (True, None, ("reading", "simulation"))
    assert "period" in report.step.wanted
    short = diagnose({}, str(buggy_solver.heights(DATA, 20)))
    assert (short.verdict.cleared, short.step.wanted) == ((), ["heights"])


def test_a_log_that_no_mistake_explains_gets_its_stage():
    assert diagnose({}, str(buggy_solver.heights(DATA, 200, "one-off"))).verdict.stage == "simulation"
    raised = "\n".join(f"rock {n}: height {CASE.truth.height(n) + 2}" for n in range(1, 60))
    assert diagnose({}, raised).verdict.stage == "sum"


def test_a_stated_cycle_is_evidence_by_itself():
    newline = solve(JETS + ">").cycle
    report = diagnose({}, working=(None, newline.period, newline.gain))
    assert "newline-as-jet" in [suspect.family.id for suspect in report.suspects]
    report = diagnose({}, "Found a cycle: start=301, period=1710, gain=2651")
    assert (report.verdict.stage, report.found_working) == ("cycle", Working(301, 1710, 2651))
    early = diagnose({2: TWO - 37}, working=(20, PERIOD, GAIN))  # a known mistake gives that number by chance
    assert (bool(diagnose({2: TWO - 37}).suspects), early.suspects, early.partial) == (True, [], [])
    assert diagnose({}, working=(0, PERIOD, GAIN)).verdict.stage == "sum"
    assert diagnose({}, working=(START + 77, 2 * PERIOD, 2 * GAIN)).correct is True


def test_no_next_step_asks_for_what_was_given():
    answers = [{}, {1: ONE}, {1: ONE + 90}, {1: ONE, 2: TWO - 25}, {2: 1_234_567_890_123}]
    workings = [(), (START, PERIOD, GAIN), (START, PERIOD, GAIN, *divmod(10**12 - START, PERIOD))]
    for given, log, working in product(answers, (None, RIGHT_LOG), workings):
        report = diagnose(given, log, working)
        taken = {f"part{part}" for part in given} | set(Working._fields[: len(working)]) | {log and "heights"}
        assert not taken & set(report.step.wanted)
        assert report.step.words or report.suspects or report.correct is not False


def test_answers_in_the_output_are_judged_and_rounded_ones_are_called_so():
    data = diagnose({}, f"Part 1: {ONE:,}\nPart 2: {TWO:.6e}").to_json()
    assert (data["correct"], data["parts"]) == (None, {"1": {"verdict": "right"}, "2": {"verdict": "rounded"}})
    assert "every digit" in data["next"]
    report = diagnose({2: read_typed(f"{printed('walls')[2]:.6e}")})
    assert (report.suspects[0].family.id, report.sureness(report.suspects[0])) == ("push-through", "likely")
    assert not diagnose({2: read_typed("1.2e12")}).causes
    with pytest.raises(InputError):
        diagnose({}, "Segmentation fault")


def test_nothing_tells_the_size_of_the_error_unless_asked():
    report = diagnose({2: TWO - 25})
    assert not re.search(rf"\b25\b|{GAIN}|{GAIN:,}", str(report.to_json()))
    assert "the sum is 25 rows low" in report.to_json(reveal=True)["summary"]
    assert all(cause["spoils"] for cause in diagnose({1: ONE + 1, 2: TWO + 1}).to_json()["causes"][:1])


@pytest.mark.parametrize(
    ("text", "working"),
    [
        ("Cycle found: start=15, period=35, gain=53", (15, 35, 53)),
        ("From rock 141 on, every 1,690 rocks add 2,620 rows.", (141, 1690, 2620)),
        ("The tower grows 53 rows every 35 rocks", (None, 35, 53)),
        ("Rock 63 repeats rock 28: height 102, was 49", (28, 35, 53)),
        ("cycle from rock 28 to rock 63 (height 49 -> 102)", (28, 35, 53)),
        ("cycle_start: 28\ncycle_len: 35\ncycle_height: 53\nPart 2: 1514285714288", (28, 35, 53)),
        ("start: 28\nperiod: 35\ngain: 53", (28, 35, 53)),
        ("{ cycleLength: 35n, heightDiff: 53n, jet: 2 }", (None, 35, 53)),
        ("Found cycle of length 35 at 63, skipping 28571428569 cycles", (None, 35, None)),
        ("Loop detected! period 35 rocks, height increase 53, 22 left", (None, 35, 53)),
        ("period=35 gain=53\nperiod=1690 gain=2620", (None, 1690, 2620)),
        ("to_add_at_each_period 53\nnumber_cycles 28571428570", ()),
        ("TOOK 317 TO START CYCLE\nTOOK 3716 TO FINISH CYCLE", ()),
        ("p1 with pattern: 3145", ()),
        ("pattern length: 10091", ()),
        ("loop 1: height 1\nloop 2: height 4", ()),
        ('  File "cycle.py", line 12, in find_period', ()),
    ],
)
def test_a_cycle_is_read_from_a_sentence(text, working):
    assert find_working(text) == Working(*working)
