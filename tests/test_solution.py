from random import Random

import pytest
from hypothesis import assume, given

from benchmarks.brute_force import agrees, agrees_with_fast, past_the_proof
from benchmarks.census import survey
from benchmarks.inputs import pattern, rule_set
from benchmarks.proofs import HARD_CASES
from rockfall import Cycle, InputError, NoProofError, Rules, solve
from rockfall.proof import fronts
from rockfall.puzzle.jets import EXAMPLE, Jets
from rockfall.simulation.chamber import Chamber
from rockfall.solution import search
from support.samples import BOTTOMLESS, NEARLY_REPEATED, UNPROVED_SEED, cases, patterns, rules


@pytest.mark.parametrize("case", cases("heights") + cases("rules") + cases("bottomless"), ids=lambda case: case["name"])
def test_reference_heights(case):
    solution = solve(case["jets"], rules=Rules(**case.get("rules", {})))
    assert {count: solution.height(int(count)) for count in case["heights"]} == case["heights"]


def test_the_example():
    solution = solve(EXAMPLE)
    assert solution.cycle == Cycle(start=15, period=35, gain=53)
    assert str(solution.cycle) == "From rock 16 on, every 35 rocks add 53 rows."
    assert solution.height(0) == 0
    assert solution.height(10**100) - solution.height(10**100 - 35 * 10**98) == 53 * 10**98
    assert solution.terms(15) is None


@given(patterns(), rules)
def test_extrapolation_equals_brute_force(jets, rules):
    solution = solve(jets, rules, budget=30_000)
    assume(solution.cycle)
    assert agrees(solution, past_the_proof(solution) + 50)


def test_brute_force_notices_a_wrong_solution():
    solution = solve(EXAMPLE)
    solution.tower.gain += 1
    assert agrees(solution, past_the_proof(solution)) is False
    assert not agrees_with_fast(solution, past_the_proof(solution))


@given(patterns(24), rules)
def test_the_cycle_is_the_least(jets, rules):
    solution = solve(jets, rules, budget=10_000)
    assume(solution.cycle)
    start, period, gain = vars(solution.cycle).values()
    chamber, rocks = Chamber(Jets(jets).unit, rules), []
    for _ in range(past_the_proof(solution) + period):
        shape, jet, height = chamber.shape.picture, chamber.jet, chamber.height
        rocks.append((shape, jet, chamber.drop().x, chamber.height - height))
    cycling = rocks[start:]
    assert [n for n in range(1, period + 1) if cycling[n:] == cycling[:-n]] == [period]
    assert start == 0 or rocks[start - 1] != rocks[start - 1 + period]
    assert gain == sum(added for *_, added in cycling[:period])


@pytest.mark.parametrize("rocks", [16, 50, 2022, 10**12, 10**100])
def test_terms_add_up(rocks):
    solution = solve(EXAMPLE)
    terms = solution.terms(rocks)
    assert terms.lead_in + terms.cycles * terms.gain + terms.remainder == solution.height(rocks)
    assert 15 + terms.cycles * 35 + terms.remainder_rocks == rocks


def test_a_repeated_pattern_has_the_cycle_of_its_unit():
    assert solve(BOTTOMLESS * 833).cycle == solve(BOTTOMLESS).cycle == Cycle(10, 15, 28)


def test_a_long_bottomless_pattern():
    solution = solve(NEARLY_REPEATED)
    assert solution.proof.shafts
    assert agrees_with_fast(solution, past_the_proof(solution))


@pytest.mark.parametrize(("case", "cycle"), [(0, Cycle(10_300, 560, 1004)), (1, Cycle(1375, 195, 340))])
def test_a_typo_in_a_repeated_pattern_is_proved(case, cycle):
    assert solve(*HARD_CASES[case]).cycle == cycle


def test_hiding_columns_as_early_as_can_be_proves_nothing_false(monkeypatch):
    monkeypatch.setattr(fronts, "_PATIENCE", 0)
    hiding = [each for each in (solve(case["jets"]) for case in cases("bottomless")[::3]) if each.proof.hidden]
    assert len(hiding) > 5
    assert all(agrees_with_fast(each, each.simulated + 40 * each.proof.period) for each in hiding)


def test_a_seeded_slice_of_the_census():
    tally = survey(Random(17).sample(range(2, 2**21), 3000))
    assert tally.failures == []
    assert tally.counts.total() == 3000


def test_without_a_proof_only_simulated_heights_are_given():
    solution = solve(*rule_set(UNPROVED_SEED), budget=1)
    assert solution.cycle is solution.proof is solution.terms(2022) is None
    assert solution.knows(2022)
    assert agrees(solution, solution.simulated)
    assert not solution.knows(solution.simulated + 1)
    with pytest.raises(NoProofError, match=f"exact up to rock {solution.simulated:,}"):
        solution.height(solution.simulated + 1)


def test_a_larger_budget_searches_longer():
    jets = pattern(1, 100_000)
    assert solve(jets, budget=1000).cycle is None
    assert solve(jets).cycle


def test_a_long_search_reports_progress():
    reports = list(search(Jets(pattern(1, 100_000))))
    assert len(reports) > 2
    assert reports == sorted(set(reports))


@pytest.mark.parametrize("rocks", [-1, 1e12, "5", None])
def test_a_count_must_be_an_integer_from_zero(rocks):
    with pytest.raises(InputError, match="integer from 0"):
        solve(EXAMPLE).height(rocks)
