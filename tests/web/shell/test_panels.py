"""What the Cycle, Table, Rules and Gallery panels have in common: any screen, either theme, any outcome."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from rockfall import Rules
from support.panels import column, open_panel
from support.samples import BOTTOMLESS, case
from support.stage import brute_force, enter
from support.visitor import SMALL_BUDGET

PUZZLE_SIZED = case("puzzle-size-1")["jets"]


@pytest.mark.parametrize(
    ("jets", "rules", "width", "theme"),
    [
        (PUZZLE_SIZED, Rules(), 1440, "light"),
        (BOTTOMLESS, Rules(), 360, "dark"),
        ("<><", Rules(width=32), 360, "light"),
    ],
    ids=["desktop", "phone", "wide chamber"],
)
def test_panels_fit_and_are_accessible(page, site, jets, rules, width, theme):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=theme)
    panel = open_panel(page, site, "Cycle", jets, rules)

    def check(*shown):
        for each in shown:
            expect(each).to_be_visible()
        expect(panel.get_by_role("progressbar")).to_have_count(0)
        results = Axe().run(page, "#panel")
        assert results.violations_count == 0, results.generate_report()
        assert panel.evaluate("(panel) => panel.scrollWidth <= panel.clientWidth + 2")

    check(panel.get_by_role("img", name="Rows fallen"))
    page.get_by_role("tab", name="Table").click()
    panel.get_by_role("button", name="Rock 9", exact=True).click()
    check(panel.get_by_test_id("lookalikes").get_by_role("table"))
    page.get_by_role("tab", name="Rules").click()
    panel.get_by_label("Gap").fill("99")
    check(panel.get_by_role("alert"))
    page.get_by_role("tab", name="Gallery").click()
    check(panel.get_by_role("img").last)


def test_without_a_proof_or_a_pattern(page, site):
    page.add_init_script(SMALL_BUDGET)
    jets = PUZZLE_SIZED * 5 + "<"
    panel = open_panel(page, site, "Cycle", jets)
    expect(panel).to_contain_text("No cycle was proved")
    last = int(re.search(r"in ([\d,]+) rocks", panel.inner_text())[1].replace(",", ""))
    expect(panel.get_by_role("slider")).to_have_attribute("aria-valuemax", str(last))
    expect(panel.get_by_test_id("fold")).to_have_count(0)

    page.get_by_role("tab", name="Table").click()
    enter(page, "Start at rock", "1e12")
    expect(panel.get_by_role("alert")).to_contain_text(f"ends at rock {last:,}")
    enter(page, "Start at rock", last)
    expect(column(panel, 6)).to_have_text([f"{brute_force(jets, last)[0].height:,}"])
    panel.get_by_role("button", name=f"Rock {last:,}").click()
    expect(panel).to_contain_text("Later rocks are not known")

    page.get_by_label("Jet pattern").fill("no jets")
    expect(panel).to_contain_text("This needs a jet pattern")
