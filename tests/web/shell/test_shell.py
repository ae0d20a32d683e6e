"""The page for everyone: keys, themes, small and large screens, and assistive technology."""

import re

import pytest
from playwright.sync_api import expect

from rockfall import Rules
from support.stage import Picture, go_to_rock, open_with
from support.visitor import assert_accessible, button, jets_box


@pytest.mark.browser_context_args(reduced_motion="no-preference")
def test_keys(page, site):
    page.goto(site)
    press, rock = page.keyboard.press, page.get_by_test_id("rock")
    press("Space")
    expect(button(page, "Play")).to_be_visible()
    press("]")
    expect(page.get_by_label("Speed")).to_have_attribute("aria-valuetext", "30 moves a second")
    for key, expected in [("1", "2,022"), ("Shift+ArrowLeft", "2,021"), ("2", "1,000,000,000,000"), ("0", "0")]:
        press(key)
        expect(rock).to_have_text(expected)
    press("g")
    page.keyboard.type("120\n")
    expect(rock).to_have_text("120")
    press("Escape")

    press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Step by a move")
    press("0")
    press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(rock).to_have_text("120")

    press("p")
    expect(page.get_by_role("tabpanel", name="Cycle")).to_be_visible()
    page.get_by_role("tab", name="Cycle").press("ArrowLeft")
    press("Enter")
    expect(page.get_by_role("tabpanel", name="Learn")).to_be_visible()
    press("Enter")
    expect(page.get_by_role("tabpanel")).to_have_count(0)


def test_both_themes_are_accessible_in_every_state(page, site):
    open_with(page, site, "A title\n<<>", Rules(width=8))
    go_to_rock(page, 5)
    for theme, other, bright in [("light", "Dark theme", True), ("dark", "Light theme", False)]:
        expect(page.locator("html")).to_have_attribute("data-theme", theme)
        assert (min(Picture(page, Rules(width=8)).well) > 200) == bright
        assert_accessible(page)
        button(page, "Help").click()
        assert_accessible(page)
        page.keyboard.press("Escape")
        page.get_by_role("switch", name="No spoilers").click()
        button(page, "Show as text").click()
        button(page, other).click()

    button(page, "Dark theme").click()
    jets_box(page).fill("<?>")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("is not a jet")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert_accessible(page)


def test_screens_from_phone_to_projector(page, site):
    page.goto(site)
    expect(button(page, "Play")).to_be_visible()
    page.get_by_label("Any other number of rocks").fill("1e100")
    expect(page.get_by_test_id("other")).to_have_text(re.compile(r"\d{101}"))
    go_to_rock(page, 10**12)
    for width, height in [(360, 740), (768, 1024), (1024, 768), (1920, 1080)]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0)")
        for name in ("part1", "part2", "cycle", "chamber"):
            expect(page.get_by_test_id(name)).to_be_in_viewport()
        overflowing = page.evaluate(
            """() => [...document.querySelectorAll("html, .stage, .console, .readouts, .answers, .header")]
              .filter((node) => node.scrollWidth > node.clientWidth + 1).map((node) => node.className)"""
        )
        assert overflowing == [], width
