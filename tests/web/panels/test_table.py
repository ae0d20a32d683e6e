"""The Table panel and its export."""

import csv
import re

from playwright.sync_api import expect

from rockfall import solve
from rockfall.puzzle.jets import EXAMPLE
from rockfall.puzzle.rules import PUZZLE
from rockfall.puzzle.spoilers import is_secret
from rockfall.tower.table import csv_lines, entries
from support.panels import column
from support.samples import CASES
from support.stage import enter, expect_rock
from support.visitor import give

pytest_plugins = ["support.shared"]


def export(page, first, last):
    page.get_by_label("From rock").fill(first)
    page.get_by_label("To rock", exact=True).fill(last)
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download CSV").click()
    return saved.value.path().read_text()


def test_the_example_table_and_its_lookalikes(show):
    with (CASES / "example_outline.tsv").open() as file:
        expected = [row for row in csv.DictReader(file, delimiter="\t") if int(row["rock"]) >= 2000]
    page = show(EXAMPLE, panel="table")
    panel = page.get_by_role("tabpanel")
    table = panel.get_by_role("table", name="Rocks", exact=True)
    enter(page, "Start at rock", "2e3")
    expect(column(table, 6)).to_contain_text([f"{int(row['height']):,}" for row in expected])
    assert column(table, 7).all_text_contents()[:11] == [row["outline"] for row in expected]
    expect(table.get_by_role("img").first).to_have_accessible_name("shape #")

    table.get_by_role("button", name="Rock 2,000").press("Enter")
    expect_rock(page, 2000)
    alike = panel.get_by_test_id("lookalikes")
    expect(alike).to_contain_text("every 35 rocks")
    assert column(alike, 1).all_text_contents()[:3] == ["40", "75", "110"]
    assert [set(column(alike, n).all_text_contents()[1:]) for n in (2, 3)] == [{"+35"}, {"+53"}]
    alike.get_by_role("button", name="List more").click()
    expect(column(alike, 1)).to_have_count(60)
    page.get_by_label("From rock").fill("77")
    page.get_by_role("tab", name="Rules").click()
    page.get_by_role("tab", name="Table").click()
    expect(column(alike, 1)).to_have_count(60)
    expect(page.get_by_label("From rock")).to_have_value("77")
    alike.get_by_role("button", name="110", exact=True).click()
    expect_rock(page, 110)

    panel.get_by_role("button", name="The chamber's rock").click()
    expect(column(table, 1).first).to_have_text("110")
    panel.get_by_role("button", name="Later rocks").click()
    expect(column(table, 1).first).to_have_text("122")
    enter(page, "Start at rock", "10^12")
    expect(column(table, 6).first).to_have_text("1,514,285,714,288")

    page.get_by_label("Jet pattern").fill("<")
    expect(column(table, 6).first).to_have_text("2,200,000,000,000")
    expect(alike).to_have_count(0)  # or it would scroll the page away from the typing
    for width in (1366, 1000, 390, 320):
        page.set_viewport_size({"width": width, "height": 768})
        assert table.evaluate("({parentElement: frame}) => frame.scrollWidth - frame.clientWidth") == 0, width


def test_export_and_no_spoilers(show):
    page = show(EXAMPLE, panel="table")
    panel = page.get_by_role("tabpanel")
    table = entries(solve(EXAMPLE).tower, 10**12 - 1500, 10**12)
    assert export(page, "10^12 - 1500", "1e12") == "".join(csv_lines(PUZZLE, table))
    for last, cause in [
        ("1e13", "up to 100,000 rocks"),
        ("5", "before it begins"),
        ("many", re.compile("“To rock”: .* is not a count")),
        ("", "“To rock” is empty"),
    ]:
        enter(page, "To rock", last)
        expect(panel.get_by_role("alert")).to_contain_text(cause)
        expect(page.get_by_label("To rock", exact=True)).to_have_value(last)

    solution = solve("<")
    give(page, "<")  # Beside an open column, the outline holds the height.
    page.get_by_role("switch", name="No spoilers").click()
    for rock in (2022, 10**12):
        enter(page, "Start at rock", rock)
        panel.get_by_role("button", name=f"Rock {rock:,}", exact=True).first.click()
        expect(panel.get_by_test_id("lookalikes")).to_contain_text(f"{rock:,}")
        expect(panel.get_by_test_id("lookalikes")).to_contain_text("only once")
        assert str(solution.height(rock)) not in panel.inner_text().replace(",", "")
    heights = [row["height"] for row in csv.DictReader(export(page, "1", "2100").splitlines())]
    assert heights == ["" if is_secret(n) else str(solution.height(n)) for n in range(1, 2101)]
