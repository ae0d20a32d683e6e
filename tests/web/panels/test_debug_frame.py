"""The Debug panel takes whatever a stuck person has, and loses none of it."""

import pytest
from playwright.sync_api import expect

from benchmarks.inputs import pattern
from rockfall import solve
from rockfall.puzzle.jets import EXAMPLE
from support.debugging import open_debug
from support.visitor import assert_accessible, button, expect_solved, paste

JETS = pattern(1, 300)
SESSION = ">>> for n in (1, 2, 3):\n...     print(height(n))\n1\n4\n6\n"
PNG = {"name": "tower.png", "mimeType": "image/png", "buffer": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))}


@pytest.mark.every_browser
def test_each_thing_goes_to_its_place_and_stays(page, site):
    box, part1, part2 = (page.get_by_label(name) for name in ("Your solver’s output", "Your part 1", "Your part 2"))
    open_debug(page, site, EXAMPLE)
    expect(page.get_by_test_id("input-first")).to_contain_text("First, paste your puzzle input")
    paste(page, "3069\n")
    expect(page.get_by_test_id("verdict1")).to_have_text("Too high")
    expect(page.get_by_test_id("basis")).to_contain_text("judged on the puzzle’s example, not on your input")

    box.focus()
    paste(page, JETS + "\n")
    expect(page.get_by_test_id("basis")).to_have_count(0)
    expect(box).to_have_value("")
    button(page, "Nothing yet").click()
    expect(page.get_by_role("heading", name="Hints for part 2")).to_be_visible()
    paste(page, SESSION)
    expect(box).to_have_value(SESSION)
    expect_solved(page, JETS + "\n")

    page.get_by_test_id("output-file").set_input_files(PNG)
    expect(page.get_by_role("alert").filter(has_text="not text")).to_be_visible()
    box.focus()
    paste(page, "fn main() {\n    let a = 1;\n    for n in 0..9 {\n        drop(n);\n    }\n}\n")
    expect(page.get_by_role("alert").filter(has_text="runs only Python")).to_be_visible()
    button(page, "Check my working").click()
    page.get_by_label("Period", exact=True).fill("35")

    page.reload()
    expect(part1).to_have_value("3069")
    expect(box).to_have_value(SESSION)
    expect(page.get_by_label("Period", exact=True)).to_have_value("35")
    assert_accessible(page)

    button(page, "Clear all").dblclick()
    expect(button(page, "Try it with wrong answers")).to_be_enabled()
    page.reload()
    for field in (part1, part2, box):
        expect(field).to_have_value("")


def test_the_answers_to_the_example_settle_a_lead(page, site):
    jets = pattern(1, 10_091)
    own, example = (str(solve(each[:-1]).height(2022)) for each in (jets, EXAMPLE))
    open_debug(page, site, jets)
    page.get_by_label("Your part 1").fill(own)
    expect(page.get_by_test_id("causes")).to_contain_text("Only a lead")
    page.get_by_test_id("next-step").get_by_role("button").click()
    expect(page.get_by_label("Example part 1")).to_be_focused()
    page.keyboard.type("lots")
    expect(page.get_by_label("Example part 1")).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Example part 1").fill(example)
    page.reload()
    expect(page.get_by_test_id("example1")).to_have_text("Too low")
    expect(page.get_by_test_id("finding")).to_contain_text("for the example too")
    expect(page.locator("[data-cause]").first).to_have_attribute("data-cause", "truncated-input")
    assert_accessible(page)
