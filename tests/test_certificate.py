import json
import re
import subprocess
import sys
import tracemalloc
from copy import deepcopy

import pytest
from hypothesis import assume, given

from benchmarks.inputs import rule_set
from benchmarks.proofs import HARD_CASES
from rockfall import CertificateError, Cycle, InputError, NoProofError, Rules, certificate, checker, solve
from rockfall.certificate import write_certificate
from rockfall.checker import verify
from rockfall.proof import search
from rockfall.puzzle.jets import EXAMPLE, MAX_JETS
from rockfall.puzzle.rules import MAX_GAP, MAX_SHAPE_SIZE
from rockfall.simulation.fast.spots import WINDOW
from support.samples import BOTTOMLESS, FROZEN, MANY_FRONTS, ROOT, UNPROVED_SEED, case, cases, patterns, rules

COUNTS = 0, 1, 10, 2022, 10**12, 10**100


HIDING = json.loads((FROZEN / "certificate-2-hidden-columns.json").read_text())


def certificate_of(jets):
    return json.loads(write_certificate(solve(jets)))


def assert_establishes(text, solution):
    verdict = verify(text)
    assert verdict.cycle == solution.cycle
    assert [verdict.height(n) for n in COUNTS] == [solution.height(n) for n in COUNTS]


@given(patterns(), rules)
def test_what_solve_proves_is_verified(jets, rules):
    solution = solve(jets, rules, budget=30_000)
    assume(solution.cycle)
    assert_establishes(write_certificate(solution), solution)


@pytest.mark.parametrize("case", cases("heights") + cases("bottomless")[::12], ids=lambda case: case["name"])
def test_reference_cases_are_verified(case):
    solution = solve(case["jets"])
    assert_establishes(write_certificate(solution), solution)


@pytest.mark.parametrize("fronts", MANY_FRONTS)
def test_many_fronts_are_verified(fronts):
    solution = solve(*MANY_FRONTS[fronts])
    assert_establishes(write_certificate(solution), solution)


@pytest.mark.parametrize(("name", "part2"), [("one-front", 1514285714288), ("two-fronts", 1866666666666)])
def test_version_1_files_still_open(name, part2):
    assert verify((FROZEN / f"certificate-1-{name}.json").read_text()).height(10**12) == part2


def test_version_2_files_still_open():
    assert_establishes(json.dumps(HIDING), solve(HIDING["jets"]))


def test_version_2_is_written_only_if_columns_are_hidden():
    assert certificate_of(BOTTOMLESS)["version"] == 1
    data = certificate_of(HARD_CASES[0][0])
    assert (data["version"], data["proof"]["hidden"]) == (2, [2, 3, 4, 5, 6])


@pytest.mark.parametrize("problem", [HARD_CASES[0], rule_set(6), rule_set(481)], ids=range(3))
def test_proofs_that_hide_columns_are_verified(problem):
    solution = solve(*problem)
    assert solution.proof.hidden
    assert_establishes(write_certificate(solution), solution)


@pytest.mark.parametrize(
    ("hidden", "message"),
    [
        ([], "false: the rows"),
        ([1, 2, 3, 4, 5, 6], "could get into a hidden column"),
        ([7], "numbers from 0 to 6"),
        ([-1], "numbers from 0 to 6"),
        ([True], "numbers from 0 to 6"),
        (124, "must be a list"),
    ],
    ids=str,
)
def test_the_hidden_columns_are_checked(hidden, message):
    with pytest.raises(CertificateError, match=message):
        verify(json.dumps(changed(HIDING, ("proof", "hidden"), hidden)))


def test_only_a_shaft_can_hide_columns():
    with pytest.raises(CertificateError, match="no shaft"):
        verify(json.dumps(changed(HIDING, ("proof", "shafts"), [])))


@pytest.mark.parametrize("rocks", [-1, 1e12, "5", None, True])
def test_a_count_must_be_an_integer_from_zero(rocks):
    with pytest.raises(InputError, match="integer from 0"):
        verify(write_certificate(solve(EXAMPLE))).height(rocks)


@pytest.mark.parametrize(
    ("jets", "rules", "cycle"),
    [
        ("<", Rules(1, 0, 0, ["#", "#"]), (0, 1, 1)),  # one shape twice is one shape
        ("<", Rules(2, 0, 0, ["#", "##"]), (0, 2, 2)),  # the rocks differ only in shape
        ("<<>", Rules(1, 0, 0, ["#"]), (0, 3, 3)),  # only in jet
        ("<<><<>", Rules(1, 0, 0, ["#"]), (0, 3, 3)),  # which counts within the shortest unit
        ("<", Rules(2, 0, 0, ["#", "##", "#"]), (0, 3, 3)),  # a period that ends as it begins is no shorter
        ("><", Rules(4, 1, 0, [".#\n##", "#"]), (10, 10, 6)),  # the columns decide the period
        ("<<>>", Rules(4, 2, 0, ["#\n#", "#"]), (16, 4, 2)),  # and here the start
    ],
)
def test_what_counts_as_a_repeat(jets, rules, cycle):
    assert tuple(vars(verify(write_certificate(solve(jets, rules))).cycle).values()) == cycle


def test_rocks_that_add_other_rows_do_not_repeat():
    """No small tower is known in which that alone decides, so these rocks are made up."""
    check = checker._Check(certificate.read_certificate(column_of_posts(3, 4)), checker.MAX_PUSHES, print)
    check._marks.extend([0] * 7)
    check.added.extend([3, 1, 2, 1, 2, 1, 2])
    assert check.least_cycle() == Cycle(1, 2, 3)


@pytest.mark.parametrize("name", ["start", "period", "gain"])
def test_the_claim_is_compared_with_what_the_proof_gives(name):
    with pytest.raises(CertificateError, match="it claims"):
        verify(json.dumps(changed(HIDING, ("cycle", name), 20)))


def column_of_posts(start, period):
    """A true certificate that is short to write, and has as many rows for its rocks as can be."""
    rules = {"width": 32, "left": 0, "gap": 0, "shapes": ["\n".join("#" * 8)]}
    proof = {"start": start, "period": period, "pushes": start + period, "shafts": []}
    return json.dumps(
        certificate_of("<") | {"rules": rules, "proof": proof, "cycle": {"start": 0, "period": 1, "gain": 8}}
    )


def test_the_limit_bounds_memory(monkeypatch):
    text, size = column_of_posts(3000, 1000), 5 * 4000 + 4 * 8 * (4000 + 3000)
    monkeypatch.setattr(checker, "MAX_BYTES", size - 1)
    with pytest.raises(CertificateError, match=r"too large.* 840,000,000 pushes"):
        verify(text)
    assert verify(text, checker.MAX_PUSHES + 10_000)
    monkeypatch.setattr(checker, "MAX_BYTES", size)
    tracemalloc.start()
    verify(text, 100_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.2 * size


def test_too_many_rocks_are_refused_before_any_is_dropped():
    with pytest.raises(CertificateError, match="too large"):
        verify(column_of_posts(3000, 1000), 99_999, pytest.fail)


def test_a_certificate_costs_no_more_than_its_pushes_and_less_if_falls_repeat():
    short, long = solve(*rule_set(194)), solve(*rule_set(1404))
    assert verify(write_certificate(short), short.tower.simulated_pushes)
    assert verify(write_certificate(long), long.tower.simulated_pushes * 2 // 3)


def test_the_limit_bounds_time():
    """Few rocks, but they fall far, in the lead-in and in the period."""
    text, shares = write_certificate(solve(*rule_set(1404))), []
    with pytest.raises(CertificateError, match="too large"):
        verify(text, 200_000, shares.append)
    assert 5 < len(shares) < 100
    assert shares == sorted(shares)
    assert 0 == shares[0] < shares[-1] < 1


def test_what_the_default_budget_allows_is_within_the_default_limit():
    """docs/proofs.md explains these sums."""
    budget = search.DEFAULT_BUDGET
    assert search.WORK_PER_STEP * budget + (MAX_GAP + WINDOW + 1) * budget // 3 < checker.MAX_PUSHES
    for rows in range(MAX_SHAPE_SIZE + 1):
        memory = budget // (3 + rows) * (checker._ROCK_BYTES + 2 * rows * checker._ROW_BYTES)
        assert memory < checker.MAX_BYTES
    assert MAX_JETS <= certificate.MAX_JETS


def test_the_checker_loads_only_the_files_that_the_docs_list():
    section = (ROOT / "docs/proofs.md").read_text("utf-8").partition("## Checking a proof")[2]
    listed = set(re.findall(r"\(\.\./py/rockfall/(.+?)\.py\)", section))
    program = (
        "import sys, rockfall.checker; rockfall.checker.verify(sys.stdin.read());"
        "print(*(n for n, m in sys.modules.items() if n.startswith('rockfall.') and not hasattr(m, '__path__')))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], input=json.dumps(HIDING), text=True)
    assert {name.removeprefix("rockfall.").replace(".", "/") for name in loaded.split()} == listed


def test_whole_numbers_may_have_a_point():
    data = json.loads(write_certificate(solve(EXAMPLE)), parse_int=float)
    assert_establishes(json.dumps(data), solve(EXAMPLE))


def leaves(data, path=()):
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from leaves(value, (*path, key))
    else:
        yield path, data


def changed(data, path, value):
    data = place = deepcopy(data)
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = value
    return data


def near(value):
    if isinstance(value, int):
        return {value + step for step in (-35, -12, -5, -1, 1, 5, 12, 35)} | {0, value * 2, value // 2}
    flips = str.maketrans("<>#.", "><.#")
    return {value[:at] + value[at].translate(flips) + value[at + 1 :] for at in range(len(value))} | {value[1:]}


@pytest.mark.parametrize("jets", [EXAMPLE, BOTTOMLESS, None])
def test_no_changed_field_gets_a_false_claim_accepted(jets):
    original = certificate_of(jets) if jets else HIDING
    for path, value in leaves(original):
        rejected = 0
        for other in near(value) - {value}:
            data = changed(original, path, other)
            try:
                verify(json.dumps(data))
            except CertificateError:
                rejected += 1
            else:
                # A change can leave another true certificate, such as one with its shaft a row higher.
                assert path[0] != "cycle"
                assert_establishes(json.dumps(data), solve(data["jets"], Rules(**data["rules"])))
        assert rejected, path


def forge(jets, start, period, shafts=()):
    """A certificate that is honest in all but whether the period repeats for ever."""
    data, tower = certificate_of(jets), solve(jets).tower
    pushes = sum(tower.rock(n + 1).pushes for n in range(start + period))
    data["proof"] = {"start": start, "period": period, "pushes": pushes}
    data["proof"]["shafts"] = [{"row": row, "rows": rows} for row, rows in shafts]
    return json.dumps(data)


@pytest.mark.parametrize(
    ("forgery", "flaw"),
    [
        ((EXAMPLE, 40, 36), "with the shape"),
        (("<", 0, 5), "floor"),
        ((case("late-start")["jets"], 20, 15), "false"),
        ((BOTTOMLESS, 270, 105), "not the same after it"),
        ((BOTTOMLESS, 270, 15, [(109, 24)]), "another column"),
        ((BOTTOMLESS, 270, 105, [(109, 28)]), "whole number of jet patterns"),
        ((BOTTOMLESS, 270, 105, [(109, 84)]), "not the same after it"),
        ((BOTTOMLESS, 270, 105, [(109, 84), (190, 84)]), "overlaps"),
        ((BOTTOMLESS, 270, 105, [(109, 204)]), "does not rise"),
        ((BOTTOMLESS, 270, 105, [(400, 168)]), "outside"),
    ],
)
def test_forgeries_are_rejected(forgery, flaw):
    with pytest.raises(CertificateError, match=flaw):
        verify(forge(*forgery))


def test_a_shaft_may_be_given_in_two_blocks():
    assert verify(forge(BOTTOMLESS, 270, 105, [(109, 84), (221, 84)])).cycle == solve(BOTTOMLESS).cycle


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("format",), "other", "lacks"),
        (("version",), 3, "version is 3"),
        (("version",), True, "version is True"),
        (("jets",), "<> <", "jets must be"),
        (("jets",), "<" * 1_000_001, "jets must be"),
        (("extra",), 1, "unknown field, 'extra'"),
        (("cycle",), [], "object for cycle"),
        (("rules",), {}, "'width' is missing from rules"),
        (("rules", "width"), 99, "width must be"),
        (("proof", "period"), 35.5, "'period' must be a whole number"),
        (("proof", "shafts"), [{"row": 0, "rows": 40}] * 101, "at most 100"),
        (("proof", "start"), 10**12, "too large"),
        (("proof", "pushes"), 10**12, "pushes, not 1,000,000,000,000"),
        (("proof", "period"), 10**6, "more pushes than it says"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_malformed_and_oversized_fields(path, value, message):
    with pytest.raises(CertificateError, match=message):
        verify(json.dumps(changed(certificate_of(EXAMPLE), path, value)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not JSON"),
        ('{"format":\n', "line 2, column 1"),
        ("[" * 1_000_000, "nested too deep"),
        ("9" * 5000, "too long"),
        ('{"jets": "<", "jets": ">"}', "twice"),
        ("[" + "{}," * 2_000_000, "too many values"),
        (" " * 8_000_001, "8 MB"),
    ],
    ids=range(7),
)
def test_malformed_text(text, message):
    with pytest.raises(CertificateError, match=message):
        verify(text)


def test_no_proof_no_certificate():
    with pytest.raises(NoProofError):
        write_certificate(solve(*rule_set(UNPROVED_SEED), budget=1))
