import pytest
from hypothesis import given
from hypothesis import strategies as st

from rockfall import solve
from rockfall.basics.jobs import finish
from rockfall.diagnosis.lab.keys import KEYS, OUTLINE_AND_JET, TOPS, TOPS_ALONE, Key, describe
from rockfall.diagnosis.lab.lab import Lab
from rockfall.diagnosis.matching.departure import of_false_cycle
from rockfall.puzzle.jets import EXAMPLE
from support import buggy_solver
from support.samples import cases, patterns


@pytest.mark.parametrize("case", [each for each in cases("heights") if "false_cycle" in each], ids=lambda c: c["name"])
def test_a_false_cycle_gives_the_recorded_answer_and_its_futures_part(case):
    truth = solve(case["jets"])
    trial = finish(Lab(truth).outcome(next(key for key in KEYS if key.name == case["false_cycle"]["key"])))
    assert (trial.verdict, trial.answer) == ("wrong", case["false_cycle"]["answer"])

    def landing(number):
        rock = truth.tower.rock(number)
        return rock.x, rock.y - truth.height(number - 1)

    later = range(trial.repeat.start + 1, trial.repeat.start + trial.parting + 1)
    assert [landing(n) == landing(n + trial.repeat.period) for n in later] == [True] * (trial.parting - 1) + [False]
    assert of_false_cycle(truth, trial.repeat, trial.parting).true.rock == later[-1] + trial.repeat.period


@given(patterns(30), st.sampled_from(TOPS[:20] + TOPS_ALONE[:20]))
def test_a_key_of_rows_repeats_where_a_plain_search_finds(jets, key):
    cave, seen = buggy_solver.Cave(jets), {}
    while True:
        rows = tuple(cave.picture().splitlines()[:-1][: key.rows])
        state = cave.count % 5, key.jet and cave.t % len(jets), rows
        if seen.setdefault(state, cave.count) < cave.count:
            break
        cave.drop()
    repeat = finish(Lab(solve(jets)).repeat(key))
    assert (repeat.start, repeat.start + repeat.period) == (seen[state], cave.count)


def test_verdicts():
    assert finish(Lab(solve(EXAMPLE)).outcome(OUTLINE_AND_JET)).verdict == "right"
    assert finish(Lab(solve("<")).outcome(OUTLINE_AND_JET)).verdict == "never"
    assert finish(Lab(solve(">" * 501)).outcome(Key(rows=30))).verdict == "right"


def test_keys_in_words():
    assert describe([Key()]) == "shape and jet"
    assert describe(Key(rows=rows) for rows in (8, 1, 2, 3)) == "shape, jet and top 1 to 3 or 8 rows"
