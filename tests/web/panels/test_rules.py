"""The Rules panel: each edit gives the answers of the rules that it shows."""

from playwright.sync_api import expect

from rockfall import Rules, solve
from rockfall.puzzle.jets import EXAMPLE
from rockfall.puzzle.rules import PUZZLE
from support.panels import open_panel


def expect_rules(page, **rules):
    expect(page.get_by_test_id("part2")).to_have_text(str(solve(EXAMPLE, Rules(**rules)).height(10**12)))


def test_numbers_errors_and_reset(page, site):
    panel = open_panel(page, site, "Rules", EXAMPLE)
    for label, text in [("Width", "9"), ("Left offset", "4"), ("Gap", "1")]:
        panel.get_by_label(label).fill(text)
    expect_rules(page, width=9, left=4, gap=1)
    expect(panel.get_by_test_id("rules-status")).to_have_text("Not the puzzle's rules")
    expect(panel.get_by_test_id("rules-result")).to_have_text(str(solve(EXAMPLE, Rules(9, 4, 1)).cycle))
    expect(panel.get_by_role("img", name="4 from the left wall and 1 above the floor")).to_be_visible()

    for text, cause in [("7", "Shape 1 does not fit"), ("33", "from 1 to 32"), ("", "a whole number")]:
        panel.get_by_label("Width").fill(text)
        expect(panel.get_by_role("alert")).to_contain_text(cause)
        expect(panel.get_by_label("Width")).to_have_value(text)
        expect_rules(page, width=9, left=4, gap=1)
    field = panel.get_by_label("Width")
    field.evaluate("(field) => field.scrollIntoView({block: 'end'})")
    assert field.bounding_box()["y"] + field.bounding_box()["height"] < panel.get_by_role("alert").bounding_box()["y"]

    panel.get_by_role("button", name="Reset").click()
    expect_rules(page)
    expect(panel.get_by_role("alert")).to_have_count(0)
    panel.get_by_label("Width").fill("8")
    page.get_by_role("button", name="Back to the puzzle").click()
    expect(panel.get_by_label("Width")).to_have_value("7")

    field.fill("2")
    expect(panel.get_by_role("alert")).to_be_visible()
    page.get_by_role("tab", name="Gallery").click()
    panel.get_by_role("button", name="Three fronts").click()
    page.get_by_role("button", name="Back to the puzzle").click()
    page.get_by_role("tab", name="Rules").click()
    expect(field).to_have_value("7")
    expect(panel.get_by_role("alert")).to_have_count(0)


def test_drawn_shapes_are_arranged_and_outlast_a_reset(page, site):
    panel = open_panel(page, site, "Rules", EXAMPLE)
    _, *others = PUZZLE.shapes

    def cell(row, column):
        return panel.get_by_label(f"Row {row}, column {column}")

    place = cell(4, 3).bounding_box()
    cell(4, 3).click()
    expect_rules(page, shapes=["###", *others])
    assert cell(4, 3).bounding_box() == place
    cell(5, 4).hover()
    page.mouse.down()
    cell(8, 4).hover()  # in one leap
    cell(8, 5).hover()
    page.mouse.up()
    drawn = "###\n#..\n#..\n#..\n##."
    expect_rules(page, shapes=[drawn, *others])
    panel.get_by_role("button", name="Make it fall later").click()
    expect_rules(page, shapes=[others[0], drawn, *others[1:]])
    panel.get_by_role("button", name="Remove").click()
    expect_rules(page, shapes=others)

    panel.get_by_role("button", name="Add a shape").click()
    expect(panel.get_by_role("heading", name="Shape 5")).to_be_visible()
    cell(4, 4).press("Space")
    expect(panel.get_by_role("alert")).to_contain_text("Shape 5 is empty")
    page.get_by_role("tab", name="Table").click()
    page.get_by_role("tab", name="Rules").click()
    expect(panel.get_by_role("heading", name="Shape 5")).to_be_visible()
    cell(4, 4).focus()
    for key in ("ArrowRight", "Space", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(cell(5, 5)).to_have_attribute("aria-pressed", "true")
    expect_rules(page, shapes=[*others, "#\n#"])

    panel.get_by_role("button", name="Reset").click()
    expect_rules(page)
    page.get_by_role("button", name="Back to your").click()
    expect_rules(page, shapes=[*others, "#\n#"])
