from rockfall import solve
from rockfall.basics.jobs import finish
from rockfall.diagnosis.lab.keys import INDICES, OUTLINE_AND_JET, Key
from rockfall.diagnosis.lab.lab import Lab
from rockfall.lesson.pattern import JETS
from rockfall.puzzle.counts import PART_2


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
