"""The Cycle panel: what it draws is the plain simulator's tower."""

import re

from PIL import ImageChops
from playwright.sync_api import expect

from benchmarks.inputs import pattern
from rockfall import Rules, solve
from rockfall.puzzle.jets import EXAMPLE
from rockfall.simulation.chamber import Chamber
from support.panels import shapes_drawn
from support.samples import BOTTOMLESS, case
from support.stage import brute_force, colour_of, expect_rock, image_of, shapes_in

pytest_plugins = ["support.shared"]

GUTTER = 6  # pixels left of a strip, for the bar that marks differing rows
MARGIN = 46  # pixels left of a plot
ROUNDING = 8  # levels of colour that blending may be off by


def distance(one, other):
    return max(high for _, high in ImageChops.difference(one, other).getextrema())


def is_marked(strip):
    image = image_of(strip)
    return colour_of(strip, "bad") in {image.getpixel((1, y)) for y in range(image.height)}


def test_the_examples_strips_and_plots_are_true_and_lead_to_their_rocks(show):
    page = show(EXAMPLE, panel="cycle")
    panel = page.get_by_role("tabpanel")
    _, owners = brute_force(EXAMPLE, 200)
    for name, low in [("Lead-in", 25 - 53), ("Cycle 1", 25), ("Cycle 2", 25 + 53), ("Near 10¹²", 25)]:
        strip = panel.get_by_role("img", name=f"{name}: 53 rows")
        rows, drawn = shapes_drawn(strip, low, gutter=GUTTER)
        assert (len(rows), drawn) == (53, shapes_in(owners, rows))
        assert is_marked(strip) == (name == "Lead-in")

    cell = (strip.bounding_box()["width"] - GUTTER) / 7
    x, y = min(cell for cell in owners if cell[1] == 40)
    strip.click(position={"x": GUTTER + (x + 0.5) * cell, "y": (25 + 53 - y - 0.5) * cell})
    expect_rock(page, owners[x, y] + 35 * ((10**12 - 15) // 35 - 1))
    panel.get_by_role("button", name="Cycle 2").press("Enter")
    expect_rock(page, 15 + 2 * 35)
    expect(panel).to_contain_text("Why rocks 40 and 75, if the cycle starts with rock 16?")

    chamber, last, falls, excesses = Chamber(EXAMPLE), 15 + 4 * 35, [], []
    for number in range(1, last + 1):
        falls.append(chamber.height + 3 - chamber.drop().y)
        excesses.append(chamber.height - number * 53 / 35)

    bars = image_of(panel.get_by_role("img", name="Rows fallen"))
    pitch = (bars.width - MARGIN) / last
    colours = [colour_of(panel, f"shape-{index}") for index in range(5)]
    lengths = [
        sum(bars.getpixel((int(MARGIN + n * pitch) + 1, y)) == colours[n % 5] for y in range(bars.height))
        for n in range(last)
    ]
    assert [round(length * max(falls) / max(lengths)) for length in lengths] == falls

    line = image_of(panel.get_by_role("img", name="Rows above or below steady growth"))
    inked = [
        (y, x)
        for x in range(MARGIN, line.width)
        for y in range(line.height)
        if line.getpixel((x, y))[2] > 1.5 * line.getpixel((x, y))[0] + 20
    ]
    assert excesses[int((min(inked)[1] - MARGIN) / pitch)] > max(excesses) - 0.01

    pad = panel.get_by_role("slider", name="Rock on the plots")
    pad.click(position={"x": 99.5 * pitch, "y": 50})
    expect_rock(page, 100)
    pad.press("ArrowRight")
    expect(pad).to_have_attribute("aria-valuetext", re.compile(f"Rock 101 falls {falls[100]} rows"))
    pad.press("Enter")
    expect_rock(page, 101)


def test_a_long_period_has_a_close_up_that_moves_and_heights_to_hide(show):
    jets = case("puzzle-size-1")["jets"]
    solution = solve(jets)
    cycle, lead_in = solution.cycle, solution.height(solution.cycle.start)
    _, owners = brute_force(jets, cycle.start + 3 * cycle.period)
    page = show(jets, panel="cycle")
    panel = page.get_by_role("tabpanel")
    slider, close_up = panel.get_by_label("Close-up of rows"), panel.get_by_role("img", name="Cycle 2, close up")
    whole = [image_of(panel.get_by_role("img", name=f"{name}:")) for name in ("Lead-in", "Cycle 1", "Near 10¹²")]
    assert distance(whole[1], whole[2]) < ROUNDING < distance(whole[0], whole[1])

    for move in (lambda: None, lambda: slider.press("Home"), lambda: panel.locator(".strip-pad").nth(1).click()):
        move()
        offset = int(slider.input_value())
        expect(panel.locator(".strips")).to_have_attribute("aria-busy", "false")
        rows, drawn = shapes_drawn(close_up, lead_in + cycle.gain + offset, gutter=GUTTER)
        assert drawn == shapes_in(owners, rows)
    assert abs(offset - cycle.gain / 2) < 50
    page.get_by_role("tab", name="Table").click()
    page.get_by_role("tab", name="Cycle").click()
    expect(slider).to_have_value(str(offset))

    page.get_by_role("switch", name="No spoilers").click()
    expect(panel.get_by_test_id("strips")).to_contain_text("The last strip is cycle hidden")
    pad = panel.get_by_role("slider", name="Rock on the plots")
    across = pad.bounding_box()["width"] * 2022 / int(pad.get_attribute("aria-valuemax"))
    pad.hover(position={"x": across, "y": 50})
    expect(pad).to_have_attribute("aria-valuetext", re.compile(r"Rock 2,0\d\d falls .* is then hidden"))


def test_the_two_states_under_other_rules(show):
    jets, rules = "<><<>><", Rules(width=8, left=1)
    solution = solve(jets, rules)
    proof, tower = solution.proof, solution.tower
    page = show(jets, rules, panel="cycle")
    states = page.get_by_role("tabpanel").get_by_test_id("states")
    for name, rock, low in [("earlier", proof.start, 0), ("later", proof.start + proof.period, tower.gain)]:
        chamber, owners = brute_force(jets, rock, rules)
        rows, drawn = shapes_drawn(states.get_by_role("img", name=f"The top, {name}"), tower.base + low, rules)
        assert (rows.stop, drawn) == (chamber.height, shapes_in(owners, rows, rules))
        states.get_by_role("button", name=f"After rock {rock}").click()
        expect_rock(page, rock)
    _, waiting = shapes_drawn(states.get_by_role("img", name="The next rock").first, 0, rules)
    assert set(waiting) == {(rules.left + x, rules.gap + y) for x, y in chamber.shape.cells}


def test_a_shaft_gains_a_copy_and_its_falls_grow(show):
    page = show(BOTTOMLESS, panel="cycle")
    panel = page.get_by_role("tabpanel")
    copies = panel.get_by_role("img", name="The shaft, later")
    expect(copies).to_have_count(2)
    images = [image_of(each) for each in (panel.get_by_role("img", name="The shaft, earlier"), *copies.all())]
    assert max(distance(images[0], image) for image in images) < ROUNDING
    assert images[0].getpixel((2, 20)) != colour_of(panel, "well")  # the path down the open column is shaded
    expect(panel.get_by_test_id("strips")).to_contain_text("Grey rocks came down a shaft")

    falls, bar = image_of(panel.get_by_role("img", name="Rows fallen")), colour_of(panel, "shape-3")
    reach = [sum(falls.getpixel((x, y)) == bar for y in range(falls.height)) for x in range(falls.width)]
    third = len(reach) // 3
    assert 0 < max(reach[:third]) < max(reach[third:-third]) < max(reach[-third:])


def test_a_million_jets(show):
    jets = pattern(1, 10**6)
    cycle = solve(jets).cycle
    page = show(jets, panel="cycle")
    panel = page.get_by_role("tabpanel")
    expect(panel.get_by_test_id("strips")).to_contain_text(f"the same {cycle.gain:,} rows")
    panel.get_by_label("Close-up of rows").press("Home")
    expect(panel.locator(".strips")).to_have_attribute("aria-busy", "false")
    rows, drawn = shapes_drawn(
        panel.get_by_role("img", name="Near 10¹², close up"), brute_force(jets, cycle.start)[0].height, gutter=GUTTER
    )
    assert drawn == shapes_in(brute_force(jets, cycle.start + 200)[1], rows)
    expect(panel.get_by_role("img", name="Rows fallen")).to_be_visible()
