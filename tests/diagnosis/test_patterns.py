from itertools import islice

from benchmarks import baseline
from rockfall import solve
from rockfall.basics.jobs import finish
from rockfall.diagnosis.matching.case import PARTS, Case
from rockfall.diagnosis.matching.patterns import is_tame, puzzle_inputs
from rockfall.diagnosis.matching.probes import predict
from rockfall.diagnosis.mistakes.catalogue import MISTAKES
from rockfall.puzzle.jets import EXAMPLE, PUZZLE_JETS
from support.samples import BOTTOMLESS, case

CASES = [Case(solution) for solution in islice(puzzle_inputs(0), 10)]


def test_the_default_inputs_are_fair_to_a_careful_solver():
    for each in CASES:
        jets = each.truth.jets.pattern
        assert (len(jets), is_tame(each.truth)) == (PUZZLE_JETS, True)
        assert baseline.solve(jets) == [each.right(1), each.right(2)]


def test_the_default_inputs_catch_every_mistake_that_a_puzzle_input_could():
    def is_caught(mistake):
        return any(
            finish(predict(each, mistake, mistake.methods[:1], part)) != [each.right(part)]
            for each in CASES
            for part in PARTS
        )

    missed = {each.variant for each in MISTAKES if not is_caught(each)}
    assert missed == {"plus-hollow", "keeps-64", "keeps-100", "exact-skip"}  # the last needs a remainder of 0


def test_open_columns_and_deep_falls_are_not_tame():
    patterns = [EXAMPLE, case("open-column")["jets"], case("deep-well")["jets"], BOTTOMLESS]
    assert [is_tame(solve(jets)) for jets in patterns] == [True, False, False, False]
