from rockfall import solve
from rockfall.basics.jobs import finish
from rockfall.diagnosis.mistakes.keys import INDICES, OUTLINE_AND_JET, Key, Lab
from rockfall.lesson.pattern import JETS
from rockfall.puzzle.counts import PART_2


def test_the_lessons_pattern_sets_both_traps():
    solution = solve(JETS)
    lab = Lab(solution)
    taught = finish(lab.trial(OUTLINE_AND_JET))
    assert taught.verdict == "right"
    assert taught.repeat.period == solution.cycle.period
    assert taught.repeat.start + taught.repeat.period < 35
    assert (PART_2 - taught.repeat.start) % taught.repeat.period > 1
    assert [finish(lab.trial(key)).verdict for key in (INDICES, Key(rows=4), Key(rows=8))] == [
        "wrong",
        "wrong",
        "right",
    ]
    assert finish(lab.trial(INDICES)).parting > 2  # the futures agree for a while
