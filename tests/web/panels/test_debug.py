"""The Debug panel."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.inputs import pattern
from rockfall.puzzle.jets import EXAMPLE
from support import buggy_solver
from support.samples import case
from support.stage import colour_of, image_of, open_with
from support.visitor import jets_box

PUZZLE = case("puzzle-size-fools-outline+jet")
DATA = PUZZLE["jets"] + "\n"
OUTPUT = "Your solver’s output"


def open_debug(page, site, jets=PUZZLE["jets"]):
    open_with(page, site, jets)
    page.get_by_role("tab", name="Debug").click()
    expect(page.get_by_test_id("look-alikes")).to_have_attribute("aria-busy", "false")


def causes(page, *ids):
    """Wait for a finished list of exactly these causes."""
    found = page.locator("[data-testid=causes][aria-busy=false] [data-cause]")
    expect(found).to_have_count(len(ids))
    for place, name in enumerate(ids):
        expect(found.nth(place)).to_have_attribute("data-cause", name)
    return found


def shapes_drawn(canvas):
    """A picture of 7 columns as text, top row first: # where a cell has a shape's colour."""
    image, shapes = image_of(canvas), {colour_of(canvas, f"shape-{index}") for index in range(5)}
    cell = image.width / 7
    rows = [
        "".join(".#"[image.getpixel((int((x + 0.72) * cell), int((y + 0.28) * cell))) in shapes] for x in range(7))
        for y in range(round(image.height / cell))
    ]
    return "\n".join(f"|{row}|" for row in rows if "#" in row)


def test_a_wrong_number_gets_its_cause_beside_the_true_chamber(page, site):
    open_debug(page, site)
    page.get_by_label("Your part 1").fill(str(buggy_solver.part1(DATA, "blit")))
    page.get_by_label("Your part 2").fill(str(buggy_solver.part2(DATA, "blit")))
    cause = causes(page, "erased-cells")
    expect(page.get_by_test_id("verdict1")).to_have_text(re.compile("Too (high|low)"))
    expect(cause).to_contain_text("Rock 8 rests in the right place, but erases 1 cell.")
    for canvas, bugs in zip(cause.locator("canvas").all(), ([], ["blit"]), strict=True):
        drawn = shapes_drawn(canvas)
        assert drawn.count("\n") >= 5
        assert buggy_solver.picture(DATA, 8, *bugs).startswith(drawn)

    slider = cause.get_by_role("slider")
    slider.press("Home")
    expect(slider).to_have_attribute("aria-valuetext", "True: Appears. With the mistake: Appears")
    assert shapes_drawn(cause.locator("canvas").first).startswith("|....#..|\n|....#..|\n|..###..|")
    cause.get_by_role("button", name="Replay").click()
    expect(slider).to_have_attribute("aria-valuetext", re.compile("True: Rests"))
    cause.get_by_role("button", name="Show rock 8").click()
    expect(page.get_by_test_id("rock")).to_have_text("8")


def test_verdicts_errors_and_a_new_input(page, site):
    open_debug(page, site, EXAMPLE)
    part1, part2 = page.get_by_label("Your part 1"), page.get_by_label("Your part 2")
    part1.fill("3,068")
    expect(page.get_by_test_id("basis")).to_contain_text("judged on the pattern “Puzzle example”")
    part2.fill("<b>12</b>")
    expect(page.get_by_test_id("verdict1")).to_have_text("Right")
    expect(page.get_by_role("alert")).to_contain_text("'<b>12</b>' is not an answer")
    part2.fill("1514285700001")
    expect(page.get_by_test_id("causes")).to_contain_text("None of the")

    page.get_by_role("tab", name="Table").click()
    page.get_by_role("tab", name="Debug").click()
    expect(part1).to_have_value("3,068")
    jets_box(page).fill("<")
    expect(page.get_by_test_id("verdict1")).to_have_text("Too low")
    jets_box(page).fill("<x")
    expect(page.get_by_test_id("verdict1")).to_be_empty()
    expect(page.get_by_test_id("causes")).to_have_count(0)


def test_several_causes_get_a_pattern_that_tells_them_apart(page, site):
    open_debug(page, site)
    page.get_by_role("button", name="Try it with wrong answers").click()
    causes(page, *["newline-as-jet"] * 3)
    probe = page.get_by_test_id("probe")
    printed = buggy_solver.part1(probe.locator("code").inner_text() + "\n", "no strip")
    expect(probe.get_by_role("row").filter(has_text=str(printed))).to_contain_text("pushes right")


def test_heights_and_a_drawing_lead_to_the_first_differing_rock(page, site):
    open_debug(page, site)
    right, wrong = buggy_solver.heights(DATA, 900), buggy_solver.heights(DATA, 900, "terminal")
    rock = next(n for n in range(900) if right[n] != wrong[n]) + 1
    log = "".join(f"rock {n}: height {height}\r\n" for n, height in enumerate(wrong))
    file = {"name": "log.txt", "mimeType": "text/plain", "buffer": log.encode("utf-16")}
    page.get_by_test_id("output-file").set_input_files(file)
    causes(page, "truncated-input")
    comparison = page.get_by_test_id("comparison")
    expect(comparison).to_contain_text("counted from 0")
    expect(comparison.get_by_role("row").nth(4).get_by_role("cell")).to_have_text(
        [str(rock), f"{wrong[rock - 1]:,}", f"{right[rock - 1]:,}"]
    )
    expect(page.get_by_test_id("rock")).to_have_text(str(rock))

    page.get_by_label(OUTPUT).fill(buggy_solver.picture(DATA, 30, "L"))
    causes(page, "mirrored-shape")
    expect(page.get_by_test_id("rock")).to_have_text("3")
    expect(comparison).to_contain_text("The lowest row that differs is row 5")
    untinted = buggy_solver.picture(DATA, 3).splitlines()[:-1]
    del untinted[-6]
    assert shapes_drawn(comparison.locator("canvas").first).split() == untinted
    page.get_by_label(OUTPUT).fill(buggy_solver.picture(DATA, 30))
    expect(comparison).to_contain_text("this is the true tower after rock 30")
    page.get_by_label(OUTPUT).fill("1\n4.5")
    expect(page.get_by_role("alert")).to_contain_text("Line 2")
    expect(page.get_by_label(OUTPUT)).to_have_value("1\n4.5")


def test_the_key_lab_shows_a_false_cycle(page, site):
    open_debug(page, site)
    row, detail = page.locator("[data-key='outline+jet']"), page.get_by_test_id("look-alikes")
    expect(row.get_by_role("cell")).to_have_text(["301 and 2,011", str(PUZZLE["false_cycle"]["answer"]), "Wrong"])
    row.get_by_role("button").click()
    expect(detail).to_contain_text("rock 2,012 is taken to copy rock 302")
    first, second = (shapes_drawn(detail.locator("canvas").nth(place)) for place in (0, 1))
    assert first != second
    assert first[:9] == second[:9] == buggy_solver.picture(DATA, 301)[:9]
    page.get_by_label("Top rows with the jet").press("End")
    expect(detail).to_contain_text("top 64 rows")
    expect(detail).to_contain_text("land alike")


def test_the_key_lab_opens_on_a_wrong_key_and_brings_a_chosen_one_into_view(page, site):
    page.set_viewport_size({"width": 390, "height": 700})
    page.emulate_media(reduced_motion="reduce")
    open_debug(page, site, pattern(5))
    detail = page.get_by_test_id("look-alikes")
    expect(detail).to_contain_text("Wrong")
    first = page.get_by_role("button", name="Shape and jet", exact=True)
    first.evaluate("(row) => row.scrollIntoView({ block: 'center' })")
    first.click()
    expect(detail).to_contain_text("This key sees nothing of the tower.")
    expect(detail.get_by_role("heading")).to_be_in_viewport()


@pytest.mark.browser_context_args(permissions=["clipboard-read", "clipboard-write"])
def test_a_paste_outside_the_fields_is_taken_for_the_solvers_output(page, site):
    open_debug(page, site)
    for label, text in [("Your part 1", "3000"), ("Your part 2", "1500000000000"), (OUTPUT, "1\n4\n9\n")]:
        page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        page.keyboard.press("ControlOrMeta+v")
        expect(page.get_by_label(label)).to_have_value(text)
    expect(jets_box(page)).to_have_value(PUZZLE["jets"])
    expect(page.get_by_test_id("basis")).to_have_count(0)


def test_no_spoilers_hides_the_answers_and_debugging_still_works(page, site):
    open_debug(page, site)
    page.get_by_role("switch", name="No spoilers").click()
    expect(page.get_by_role("button", name="Try it with wrong answers")).to_have_count(0)
    part1, part2 = PUZZLE["heights"]["2022"], PUZZLE["heights"][str(10**12)]
    page.get_by_label("Your part 2").fill(str(PUZZLE["false_cycle"]["answer"]))
    causes(page, "false-cycle")
    page.get_by_label(OUTPUT).fill("rock 2022: height 3000")
    expect(page.get_by_test_id("comparison")).to_contain_text("too low after rock 2,022")
    expect(page.get_by_test_id("causes")).to_have_attribute("aria-busy", "false")
    markup = page.locator(".debug").inner_html().replace(",", "")
    assert not re.search(rf"\b({part1}|{part2})\b", markup)


@pytest.mark.parametrize(("scheme", "width"), [("light", 1440), ("dark", 360)])
def test_it_is_accessible_and_fits(page, site, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    open_debug(page, site)
    page.get_by_role("button", name="Try it with wrong answers").click()
    expect(page.get_by_test_id("probe")).to_be_visible()
    for output in (str(buggy_solver.heights(DATA, 2022, "no strip")), buggy_solver.picture(DATA, 30, "L")):
        page.get_by_label(OUTPUT).fill(output)
        expect(page.get_by_test_id("comparison")).to_be_visible()
        expect(page.get_by_test_id("causes")).to_have_attribute("aria-busy", "false")
        results = Axe().run(page)
        assert results.violations_count == 0, results.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") <= width
