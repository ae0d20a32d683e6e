from rockfall import solve
from rockfall.basics.jobs import finish
from rockfall.diagnosis.lab.keys import INDICES, OUTLINE_AND_JET, Key
from rockfall.diagnosis.lab.lab import Lab
from rockfall.lesson import certainty, falls
from rockfall.lesson.course import plan
from rockfall.lesson.pattern import JETS
from rockfall.lesson.worksheet import Worksheet
from rockfall.puzzle.counts import PART_2
from support.samples import ROOT


def test_the_lessons_pattern_sets_both_traps():
    solution = solve(JETS)
    lab = Lab(solution)
    taught = finish(lab.outcome(OUTLINE_AND_JET))
    assert taught.verdict == "right"
    assert taught.repeat.period == solution.cycle.period
    assert taught.repeat.start + taught.repeat.period < 35
    assert (PART_2 - taught.repeat.start) % taught.repeat.period > 1
    assert [finish(lab.outcome(key)).verdict for key in (INDICES, Key(rows=4), Key(rows=8))] == [
        "wrong",
        "wrong",
        "right",
    ]
    assert finish(lab.outcome(INDICES)).parting > 2  # the futures agree for a while


def test_the_teachers_answers_are_the_lessons():
    truth = solve(JETS)
    course = finish(plan(Lab(truth)))
    start, lead_in, period, gain, cycles, rest, remainder, answer = Worksheet(truth, course.cycle).terms.values()
    rock, depths = falls.telling_rock(truth), finish(certainty.first_certain(truth, course.cycle))
    page = (ROOT / "docs/lesson.md").read_text()
    for words in [
        f"`{JETS}`",
        f"Rock {rock} needs only the top {truth.height(rock - 1) - falls.spare_rows(truth, rock)} rows",
        f"after {start} and {start + period} rocks",
        f"{lead_in} + {cycles:,} \u00d7 {gain} + {remainder} = {answer:,}",
        f"with {period} rocks in a cycle and {rest} left",
        f"up to {max(outcome.key.rows for outcome in course.offered if outcome.parting)} rows are fooled",
        f"{depths.looked} or {depths.alike} rows pass",
    ]:
        assert words in page
