import pytest

from rockfall import InputError, NoProofError, Rules, solve
from rockfall.basics.jobs import finish
from rockfall.bridge import Big, cycles, tables
from rockfall.bridge.session import hold
from rockfall.puzzle.jets import EXAMPLE
from rockfall.simulation.chamber import Chamber
from rockfall.tower.growth import MAX_POINTS
from support.samples import BOTTOMLESS, case, cases

# Its proof leaves some columns out.
FLAWED = "".join("<>"[(jet == ">") != (index == 570)] for index, jet in enumerate("><>>><><" * 125))
TOWERS = [
    (FLAWED, Rules()),
    *((case(name)["jets"], Rules()) for name in ("example", "all-left", "deep-well", "puzzle-size-1")),
    *((each["jets"], Rules()) for each in cases("bottomless")[::40]),
    ("<>><>>", Rules(left=3, shapes=["#", "#\n#\n#"])),  # three fronts
    *((each["jets"], Rules(**each["rules"])) for each in cases("rules")[:4]),
]
each_tower = pytest.mark.parametrize(("jets", "rules"), TOWERS, ids=range(len(TOWERS)))


def opened(jets, rules=Rules(), budget=None):  # noqa: B008
    hold(solution := solve(jets, rules, budget))
    return solution


def cells(stretch):
    """A stretch's rows, bottom first."""
    rows = list(stretch["plain"]) or [0] * stretch["rows"]
    for shape, x, bottom in zip(stretch["shape"], stretch["x"], stretch["y"], strict=True):
        for y, row in enumerate(stretch["parsedShapes"][shape]["rows"], bottom):
            if 0 <= y < len(rows):
                rows[y] |= row << x
    return rows


@each_tower
def test_strips_are_the_tower_and_the_cycles_match(jets, rules):
    solution = opened(jets, rules)
    gain, lead_in = solution.cycle.gain, solution.height(solution.cycle.start)
    strips = finish(cycles.strips([1, 2, None], 0, gain))["strips"]
    for strip in strips:
        low, after = lead_in + (strip["number"].value - 1) * gain, strip["stretch"]["after"].value
        assert cells(strip["stretch"]) == solution.tower.rows(low, low + gain, after)
        assert not any(strip["differs"])
    assert any(any(strip["stretch"]["plain"]) for strip in strips) <= bool(solution.proof.shafts)


def test_the_lead_in_differs_above_the_floor_only():
    opened(EXAMPLE)  # 25 rows of lead-in, at the top of a strip of 53
    (strip,) = finish(cycles.strips([0], 0, 53))["strips"]
    assert (any(strip["differs"][:28]), strip["differs"][28]) == (False, 1)


@each_tower
def test_the_two_states_are_true_and_match(jets, rules):
    solution = opened(jets, rules)
    reply = finish(cycles.states())
    first, second = reply["moments"]
    assert (first["shape"], first["jet"]) == (second["shape"], second["jet"])
    chamber, rows = Chamber(jets, rules), {}
    for moment in (first, second):
        while chamber.rocks < moment["rock"].value:
            chamber.drop()
        rows[moment["rock"].value] = list(chamber.rows)
    for band in reply["bands"]:
        for stretch in (band["before"], *band["after"]):
            assert cells(stretch) == rows[stretch["after"].value][stretch["low"].value :][: stretch["rows"]]
            differences = map(int.__xor__, cells(stretch), cells(band["before"]), strict=False)
            unexcused = (odd & ~excused for odd, excused in zip(differences, band["unmatched"], strict=True))
            assert band["kind"] == "finished" or not any(unexcused)
    for band in reply["bands"]:
        assert sum(map(bool, band["trail"])) == band["before"]["rows"] * (band["kind"] == "shaft")
        assert not any(map(int.__and__, band["trail"], cells(band["before"]), strict=False))
    assert any(any(band["unmatched"]) for band in reply["bands"]) == (jets == FLAWED)
    assert [len(band["after"]) for band in reply["bands"]].count(2) == len(solution.proof.shafts)
    marked = sum(band["rows"] for band in reply["bands"] if band["kind"] != "finished")
    assert marked == first["height"].value - solution.tower.base


@pytest.mark.parametrize("jets", [EXAMPLE, BOTTOMLESS, case("puzzle-size-1")["jets"]], ids=range(3))
def test_each_point_is_the_deepest_fall_of_its_rocks(jets):
    opened(jets)
    plot, chamber = finish(cycles.plots()), Chamber(jets)
    falls = [chamber.height + 3 - chamber.drop().y for _ in range(plot["last"])]
    stride = plot["stride"]
    assert list(plot["fall"]) == [max(falls[at : at + stride]) for at in range(0, len(falls), stride)]
    assert list(plot["fall"]) == [falls[int(rock) - 1] for rock in plot["rock"]]
    assert len(plot["fall"]) <= MAX_POINTS


def test_the_height_meets_its_trend_once_a_cycle():
    opened(EXAMPLE)
    assert finish(cycles.plots())["low"][14::35].tolist() == pytest.approx([0] * 5, abs=1e-9)


def test_without_a_proof_only_simulated_rocks_are_told_of():
    solution = opened(case("puzzle-size-1")["jets"] * 3 + "<", budget=1)
    assert finish(cycles.plots())["last"] == solution.simulated
    alike = finish(tables.lookalikes(9, 1000))
    assert (alike["total"], alike["intervals"]) == (len(alike["listed"]), [])
    with pytest.raises(NoProofError):
        finish(cycles.states())


def test_lookalikes_list_the_first_and_the_neighbours():
    opened(EXAMPLE)
    alike = finish(tables.lookalikes(2000, 3))
    assert [each["rock"].value for each in alike["listed"]] == [40, 75, 110, 1930, 1965, 2000, 2035, 2070]
    assert (alike["intervals"], alike["listed"][3]["interval"]) == ([35], {"rocks": Big(35), "rows": Big(53)})


def test_a_long_export_is_refused_at_once():
    opened(EXAMPLE)
    with pytest.raises(InputError, match="100,000"):
        next(tables.export(1, 10**12, no_spoilers=False))
