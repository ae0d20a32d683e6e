"""The Debug panel's verdict, and its key lab."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from rockfall.puzzle.jets import EXAMPLE
from support import buggy_solver
from support.debugging import open_debug
from support.samples import case
from support.stage import colour_of, image_of
from support.visitor import button, jets_box

PUZZLE = case("puzzle-size-fools-outline+jet")
DATA = PUZZLE["jets"] + "\n"
RIGHT = PUZZLE["heights"]["2022"], PUZZLE["heights"][str(10**12)]
LOG = list(enumerate([*buggy_solver.heights(DATA, 2021), RIGHT[0] - 1], 1))[-9:]
OUTPUT = "Your solver’s output"


def give(page, part1="", part2="", output=""):
    """Fill the fields, and wait for the whole verdict."""
    for label, text in (("Your part 1", part1), ("Your part 2", part2), (OUTPUT, output)):
        page.get_by_label(label).fill(str(text))
    expect(page.get_by_test_id("verdict")).to_have_attribute("aria-busy", "false")
    return page.get_by_test_id("finding")


def cause(page, name, stage):
    """The one cause that is in view."""
    shown = page.locator("[data-cause]:visible")
    expect(shown).to_have_attribute("data-cause", name)
    expect(page.get_by_test_id("stages")).to_have_attribute("data-stage", stage)
    return shown


def assert_accessible(page):
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def shapes_drawn(canvas):
    """A picture of 7 columns as text, top row first: # where a cell has a shape's colour."""
    image, shapes = image_of(canvas), {colour_of(canvas, f"shape-{index}") for index in range(5)}
    cell = image.width / 7
    rows = [
        "".join(".#"[image.getpixel((int((x + 0.72) * cell), int((y + 0.28) * cell))) in shapes] for x in range(7))
        for y in range(round(image.height / cell))
    ]
    return "\n".join(f"|{row}|" for row in rows if "#" in row)


def test_numbers_get_a_stage_and_one_cause_beside_the_true_chamber(page, site):
    open_debug(page, site, PUZZLE["jets"])
    finding = give(page, buggy_solver.part1(DATA, "blit"), buggy_solver.part2(DATA, "blit"))
    expect(finding).to_contain_text("Your solver goes wrong in the way that it drops rocks.")
    card = cause(page, "erased-cells", "simulation")
    expect(page.get_by_test_id("verdict1")).to_have_text(re.compile("Too (high|low)"))
    expect(card).to_contain_text("Rock 8 rests in the right place, but erases 1 cell.")
    for canvas, bugs in zip(card.locator("canvas").all(), ([], ["blit"]), strict=True):
        drawn = shapes_drawn(canvas)
        assert drawn.count("\n") >= 5
        assert buggy_solver.picture(DATA, 8, *bugs).startswith(drawn)
    slider = card.get_by_role("slider")
    slider.press("Home")
    expect(slider).to_have_attribute("aria-valuetext", "True: Appears. With the mistake: Appears")
    assert shapes_drawn(card.locator("canvas").first).startswith("|....#..|\n|....#..|\n|..###..|")
    button(card, "Replay").click()
    expect(slider).to_have_attribute("aria-valuetext", re.compile("True: Rests"))
    card.get_by_role("button", name="Show rock 8").click()
    expect(page.get_by_test_id("rock")).to_have_text("8")

    button(page, "Clear all").click()
    button(page, "Try it with wrong answers").click()
    expect(cause(page, "newline-as-jet", "reading")).to_contain_text("The final newline is read as a jet")

    finding = give(page, buggy_solver.part1(DATA, "no strip"))
    expect(cause(page, "newline-as-jet", "none")).to_contain_text("Only a lead")
    expect(finding.get_by_test_id("next-step")).to_contain_text("or your part 2")
    page.get_by_text(re.compile("less likely mistakes? fits? too")).click()
    probe = page.get_by_test_id("probe")
    printed = buggy_solver.part1(probe.locator("code").inner_text(), "range(1, n)")
    expect(probe.get_by_role("row").filter(has_text=str(printed))).to_contain_text("One rock too few")
    assert_accessible(page)

    finding = give(page, output=f"Cycle: start 400, period 1710, gain 2650\nPart 2: {RIGHT[1] - 25}")
    expect(finding).to_contain_text("Your cycle is right, and the sum is 25 rows low.")
    expect(finding.locator("[data-term=gain]")).to_contain_text("Right")

    page.get_by_label("Your part 2").fill("<b>12</b>")
    expect(page.get_by_role("alert")).to_contain_text("'<b>12</b>' is not an answer")
    give(page, RIGHT[0], "1.549708e+12")
    expect(page.get_by_test_id("verdict2")).to_have_text("Rounded")
    jets_box(page).fill("<")
    expect(page.get_by_test_id("verdict1")).to_have_text("Too low")
    jets_box(page).fill("<x")
    expect(page.get_by_test_id("verdict1")).to_be_empty()
    expect(page.get_by_test_id("verdict")).to_have_count(0)


def test_heights_and_a_drawing_lead_to_the_first_differing_rock(page, site):
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 360, "height": 800})
    open_debug(page, site, PUZZLE["jets"])
    right, wrong = buggy_solver.heights(DATA, 900), buggy_solver.heights(DATA, 900, "terminal")
    rock = next(n for n in range(900) if right[n] != wrong[n]) + 1
    log = "".join(f"rock {n}: height {height}\r\n" for n, height in enumerate(wrong))
    file = {"name": "log.txt", "mimeType": "text/plain", "buffer": log.encode("utf-16")}
    page.get_by_test_id("output-file").set_input_files(file)
    cause(page, "truncated-input", "reading")
    comparison = page.get_by_test_id("comparison")
    expect(comparison).to_contain_text("counted from 0")
    expect(comparison.get_by_role("row").nth(4).get_by_role("cell")).to_have_text(
        [str(rock), f"{wrong[rock - 1]:,}", f"{right[rock - 1]:,}"]
    )
    expect(page.get_by_test_id("rock")).to_have_text(str(rock))
    assert_accessible(page)

    give(page, output=buggy_solver.picture(DATA, 30, "L"))
    cause(page, "mirrored-shape", "simulation")
    expect(page.get_by_test_id("rock")).to_have_text("3")
    expect(comparison).to_contain_text("row 5")
    untinted = buggy_solver.picture(DATA, 30).split()[-14:-1]
    del untinted[-6]
    assert shapes_drawn(comparison.locator("canvas").first).split() == untinted
    assert_accessible(page)

    finding = give(page, output=str(buggy_solver.heights(DATA, 2022)))
    expect(finding.get_by_test_id("next-step")).to_contain_text("Go on to the cycle")
    expect(page.get_by_test_id("stages")).to_contain_text("Simulation: right")


def test_a_false_cycle_is_shown_in_the_verdict_and_in_the_lab(page, site):
    open_debug(page, site, PUZZLE["jets"])
    answer = buggy_solver.part2(DATA, "key: skyline")
    finding = give(page, part2=answer)
    expect(finding).to_contain_text("That cycle is false: it fits the moments after rocks 301 and 2,011")
    first, second = (shapes_drawn(finding.locator("canvas").nth(place)) for place in (0, 1))
    assert first != second
    assert first[:9] == second[:9] == buggy_solver.picture(DATA, 301)[:9]

    button(cause(page, "false-cycle", "cycle"), "See it in the key lab").click()
    chosen, detail = page.locator("[data-key][aria-current=true]"), page.get_by_test_id("look-alikes")
    expect(chosen).to_contain_text(str(answer))
    expect(chosen).to_contain_text("301 and 2,011")
    expect(detail).to_contain_text("rock 2,012 would copy rock 302")
    assert_accessible(page)

    page.get_by_label("any number of top rows").press("End")
    page.get_by_role("tab", name="Table").click()
    page.get_by_role("tab", name="Debug").click()
    expect(detail).to_contain_text("top 64 rows")
    expect(detail).to_contain_text("land alike")

    jets_box(page).fill(EXAMPLE)
    button(page, "Shape, jet and outline").click()
    expect(detail).to_contain_text("rock 16")
    button(page, "Try a pattern that fools them").click()
    expect(detail).to_contain_text("Wrong")

    page.set_viewport_size({"width": 390, "height": 700})
    top_row = page.get_by_role("button", name="Shape and jet", exact=True)
    top_row.evaluate("(row) => row.scrollIntoView({ block: 'center' })")
    top_row.click()
    expect(detail.get_by_role("heading")).to_be_in_viewport()


def test_no_spoilers_asks_before_it_tells_the_answer(page, site):
    open_debug(page, site, PUZZLE["jets"])
    page.get_by_role("switch", name="No spoilers").click()
    expect(button(page, "Try it with wrong answers")).to_have_count(0)
    panel = page.locator(".debug")
    for given, spoiler in (({"part1": RIGHT[0] - 1}, "one too low"), ({"part2": RIGHT[1] - 25}, "25 rows low")):
        give(page, **given)
        assert spoiler not in panel.inner_html()
        button(page, "Show it anyway").click()
        expect(panel).to_contain_text(spoiler)

    give(
        page, part2=PUZZLE["false_cycle"]["answer"], output="\n".join(f"rock {n}: height {height}" for n, height in LOG)
    )
    expect(page.get_by_test_id("comparison")).to_contain_text("too low after rock 2,022")
    markup = panel.inner_html()
    button(page, "Key lab").click()
    expect(page.get_by_test_id("look-alikes")).to_have_attribute("aria-busy", "false")
    assert not re.search(rf"\b({RIGHT[0]}|{RIGHT[1]})\b", (markup + panel.inner_html()).replace(",", ""))
