import json
from copy import deepcopy

import pytest
from hypothesis import assume, given

from benchmarks.inputs import rule_set
from rockfall import CertificateError, NoProofError, Rules, solve
from rockfall.certificate import write_certificate
from rockfall.checker import verify
from rockfall.puzzle.jets import EXAMPLE
from support.samples import BOTTOMLESS, FROZEN, MANY_FRONTS, UNPROVED_SEED, case, cases, patterns, rules

COUNTS = 0, 1, 10, 2022, 10**12, 10**100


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


@pytest.mark.parametrize("jets", [EXAMPLE, BOTTOMLESS])
def test_no_changed_field_gets_a_false_claim_accepted(jets):
    original = certificate_of(jets)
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
        (" " * 8_000_001, "8 MB"),
    ],
    ids=range(6),
)
def test_malformed_text(text, message):
    with pytest.raises(CertificateError, match=message):
        verify(text)


def test_no_proof_no_certificate():
    with pytest.raises(NoProofError):
        write_certificate(solve(*rule_set(UNPROVED_SEED), budget=1))
