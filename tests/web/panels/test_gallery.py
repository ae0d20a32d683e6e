"""Every fact that the gallery states is held to the plain simulator."""

import json
import re

import pytest
from playwright.sync_api import expect

from rockfall import solve
from rockfall.basics.jobs import finish
from rockfall.bridge.variations import exhibit
from rockfall.puzzle.examples import SHOWCASE
from rockfall.puzzle.jets import EXAMPLE
from rockfall.puzzle.rules import PUZZLE
from rockfall.simulation.chamber import Chamber
from rockfall.tower.table import entries
from support.panels import open_panel, shapes_drawn
from support.samples import ROOT, case
from support.stage import brute_force, expect_rock, shapes_in, text_form

CAPTIONS = json.loads((ROOT / "web/panels/gallery/captions.json").read_text("utf-8"))
CENSUS = json.loads((ROOT / "benchmarks/census.json").read_text())
GALLERY = {
    **{name: SHOWCASE[name]._asdict() | words for name, words in (CAPTIONS["odd"] | CAPTIONS["others"]).items()},
    **{f"The {name}": CAPTIONS["records"][name] | held | {"rules": PUZZLE} for name, held in CENSUS["records"].items()},
}


def solved(name):
    return solve(GALLERY[name]["jets"], GALLERY[name]["rules"])


def exhibited(name):
    return finish(exhibit(GALLERY[name]["jets"], GALLERY[name]["rules"].to_json()))


def play(solution, rocks):
    """The chamber after that many rocks, and each rock's fall and the height after it."""
    chamber, falls, heights = Chamber(solution.jets.pattern, solution.rules), [], [0]
    for _ in range(rocks):
        falls.append(chamber.height + solution.rules.gap - chamber.drop().y)
        heights.append(chamber.height)
    return chamber, falls, heights


@pytest.mark.parametrize("name", GALLERY)
def test_figures(name):
    pattern, solution = GALLERY[name], solved(name)
    assert not re.search(r"\d", pattern["caption"]), "figures go in braces, for Python to fill in"
    reply = exhibited(name)
    first, period, gain, fall, growth = reply["figures"].values()
    _, falls, heights = play(solution, solution.simulated + solution.proof.period)
    assert {
        later - earlier for earlier, later in zip(heights[first - 1 :], heights[first - 1 + period :], strict=False)
    } == {gain}
    assert growth == pytest.approx(gain / period, abs=0.005)
    assert falls[reply["places"]["deepest"]["rock"].value - 1] == fall
    if "{fall}" in pattern["caption"]:
        assert (max(falls), solution.proof.shafts) == (fall, ())
    stated = {"start": first - 1, "period": period, "gain": gain, "fall": fall}
    assert all(pattern[key] == stated[key] for key in stated.keys() & pattern.keys()), "the census is out of date"


@pytest.mark.parametrize(("name", "fronts"), [("A bottomless shaft", 2), ("Three fronts", 3)])
def test_fronts_rise_at_their_own_speeds(name, fronts):
    solution = solved(name)
    period = solution.proof.period
    _, falls, _ = play(solution, solution.simulated + 2 * period)
    lags = {later - earlier for earlier, later in zip(falls[-2 * period :], falls[-period:], strict=False)}
    assert (len(lags), min(lags), len(solution.proof.shafts)) == (fronts, 0, fronts - 1)


@pytest.mark.parametrize(("name", "empty"), [("An open column", 0b1110000), ("A needle", 0b1000001)])
def test_columns_stay_empty(name, empty):
    solution = solved(name)
    assert not any(row & empty for row in play(solution, 200)[0].rows)
    assert not solution.proof.shafts


def test_every_exhibit_has_a_caption():
    assert set(SHOWCASE) <= set(GALLERY)


def test_an_open_column_never_has_the_same_outline_twice_after_a_shape():
    tower = solved("An open column").tower
    assert len({(rock.shape, outline) for rock, outline in entries(tower, 1, 500)}) == 500


def test_the_late_start_follows_its_long_fall():
    solution = solved("A late start")
    _, falls, _ = play(solution, solution.simulated)
    assert falls.index(max(falls)) < solution.cycle.start


def test_the_top_thirty_rows_mislead():
    solution, fooled = solved("A false cycle"), case("fools-top-30")
    assert (solution.jets.pattern, "top-30") == (fooled["jets"], fooled["false_cycle"]["key"])
    assert fooled["false_cycle"]["answer"] != solution.height(10**12)


def test_a_perfect_fit_leaves_no_hole():
    solution = solved("A perfect fit")
    rows = play(solution, 3 * solution.simulated)[0].rows
    assert set(rows[: solution.height(solution.simulated + solution.proof.period)]) == {0b111111}


def test_the_gallery_plays_a_pattern_and_gives_back_or_forgets_the_users(page, site):
    mine = EXAMPLE[::-1]
    panel = open_panel(page, site, "Gallery", mine)
    expect(panel).to_contain_text(f"all {CENSUS['patterns']:,} patterns of up to {CENSUS['longest']} jets")
    replies = {name: exhibited(name) for name in GALLERY}
    cards = panel.locator("li")
    for name, pattern in GALLERY.items():
        words = pattern["caption"].format(**{key: f"{figure:,g}" for key, figure in replies[name]["figures"].items()})
        expect(cards.filter(has_text=name)).to_contain_text(name + words)
    rows, drawn = shapes_drawn(panel.get_by_role("img", name="A needle"), 0)
    assert drawn == shapes_in(brute_force("<>", 20)[1], rows)

    for name in ("A deep well", "Three fronts"):
        panel.get_by_role("button", name=name).press("Enter")
        expect(page.get_by_test_id("part2")).to_have_text(str(solved(name).height(10**12)))
        expect_rock(page, replies[name]["places"]["deepest"]["rock"].value)
    panel.get_by_role("button", name="A perfect fit").click()
    expect_rock(page, solved("A perfect fit").cycle.start + 1)
    page.get_by_role("button", name="Show as text").click()
    expect(text_form(page)).to_contain_text(re.compile(r"\.[^|]*\|\n(\|######\|\n){8}"))
    expect(page.get_by_test_id("other-rules")).to_be_visible()
    page.get_by_role("button", name="Back to your").click()
    expect(page.get_by_label("Jet pattern")).to_have_value(mine)
    expect(page.get_by_test_id("other-rules")).to_have_count(0)

    panel.get_by_role("button", name="A late start").click()
    page.get_by_role("button", name="Forget it").click()
    assert mine not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_an_exhibit_chosen_before_its_figures_arrive_still_goes_to_its_rock(page, site):
    page.goto(site)
    page.evaluate(
        """async () => {
          document.getElementById("tab-gallery").click();
          await new Promise(requestAnimationFrame);
          [...document.querySelectorAll("h4 button")].find((each) => each.textContent === "A false cycle").click();
        }"""
    )
    expect_rock(page, exhibited("A false cycle")["places"]["deepest"]["rock"].value)
    page.get_by_role("button", name="See it fail in the key lab").click()
    expect(page.get_by_test_id("look-alikes")).to_contain_text("Wrong")
    expect(page.get_by_role("heading", name="Key lab")).to_be_focused()
    expect(page.get_by_role("table", name="Popular cycle keys")).to_be_in_viewport(ratio=1)
