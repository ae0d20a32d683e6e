"""With No spoilers on, nothing that the chamber, its panels or their files show begins like an answer."""

import csv
import re

import pytest
from playwright.sync_api import expect

from rockfall import solve
from rockfall.puzzle.counts import PART_1, PART_2
from rockfall.puzzle.jets import EXAMPLE
from support.samples import case
from support.stage import Picture, enter, expect_rock, go_to_rock
from support.visitor import button

pytest_plugins = ["support.shared"]

# Text, what a screen reader or a tooltip would say, and what was painted, once the next frame is.
SHOWN = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const told = [...document.querySelectorAll("*")].flatMap((element) =>
        ["title", "aria-label", "aria-valuetext"].map((name) => element.getAttribute(name)));
    const all = [document.body.innerText, ...told, ...words].join("\\n");
    words.clear();
    return all;
}"""


def spoilers_in(text, solution):
    """The numbers within 1% of part 1, or with the first four digits of part 2, whatever their commas or point."""
    part_1, part_2 = solution.height(PART_1), solution.height(PART_2)
    numbers = {re.sub("[,.]", "", each) for each in re.findall(r"\d+(?:,\d{3})*(?:\.\d+)?", text)}
    lead = {str(part_2)[:4], str(round(part_2, 4 - len(str(part_2))))[:4]}
    return {each for each in numbers if abs(int(each) - part_1) < part_1 / 100 or each[:4] in lead}


@pytest.mark.parametrize("jets", [EXAMPLE, case("puzzle-size-1")["jets"]], ids=["example", "puzzle-sized"])
def test_nothing_shown_begins_like_an_answer(show, jets):
    solution = solve(jets)
    cycle, tower = solution.cycle, solution.tower
    page = show(jets)
    leaks = {}

    def search(place):
        text = re.sub(r"(?i)\bjet\s+[\d,]+", "", page.evaluate(SHOWN))  # a jet's number can be anything
        if found := spoilers_in(text, solution):
            leaks[place] = found

    go_to_rock(page, 2021)
    search("with the switch off")
    assert leaks.pop("with the switch off")
    page.get_by_role("switch", name="No spoilers").click()
    page.evaluate("words.clear()")

    page.keyboard.press("t")
    for rock in (2010, 10**6, PART_2 - 200, 10**100):
        go_to_rock(page, rock)
        search(f"rock {rock}")
    enter(page, "Go to row", solution.height(PART_2) + 1)
    expect(page.get_by_role("alert")).to_contain_text("could give an answer away")
    expect_rock(page, 10**100)
    enter(page, "Go to row", 2700)
    expect(page.get_by_label("The chamber as text")).to_contain_text(re.compile(r"Rows 2,7\d\d down"))
    page.keyboard.press("t")
    for _ in range(8):
        page.keyboard.press("-")
        search("part 1's rows, long after")
    page.keyboard.press("z")

    go_to_rock(page, PART_2 - 200)
    search("before pointing")
    picture = Picture(page)
    page.mouse.move(*picture.on_page(*min(picture.cells(0)[1], key=lambda cell: abs(cell[1] - 5))))
    expect(page.get_by_test_id("tip")).to_contain_text("at column")
    search("pointing at a rock")

    button(page, "Export").click()
    with page.expect_download() as saved:
        button(page, "Save PNG").click()
    assert not spoilers_in(saved.value.suggested_filename, solution)
    search("the picture")
    button(page, "Close").click()

    enter(page, "Any other number of rocks", "10^9")
    expect(button(page, "Sum for your count")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_test_id("sum")).to_contain_text("No spoilers")
    search("the sum at another count")

    page.get_by_role("tab", name="Cycle").click()
    button(page, "Near 10¹²").click()
    expect_rock(page, PART_2 - (PART_2 - cycle.start) % cycle.period)
    expect(page.get_by_role("img", name="Rows fallen")).to_be_attached()
    search("Cycle")

    page.get_by_role("tab", name="Table").click()
    for rock in (2008, 10**9):
        enter(page, "Start at rock", rock)
        button(page, f"Rock {rock:,}").first.click()
        expect(page.get_by_test_id("lookalikes")).to_contain_text(f"{rock + cycle.period:,}")
        # A jet's index can be anything too.
        page.evaluate("""document.querySelectorAll(".rocks-table td:nth-child(3), .card td:last-child")
            .forEach((cell) => { cell.style.visibility = "hidden" })""")
        search(f"Table at {rock}")

    page.get_by_label("To rock", exact=True).fill("10001")
    with page.expect_download() as saved:
        button(page, "Download CSV").click()
    rows = list(csv.DictReader(saved.value.path().read_text().splitlines()))
    assert rows[2999]["height"] == str(tower.height(3000))
    near = [rows[rock - 1] for rock in (*range(1900, 2150), 10_000)]
    assert {row[name] for row in near for name in ("y", "height", "outline")} == {""}
    assert not leaks
