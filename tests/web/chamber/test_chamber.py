"""What the chamber draws, against brute force, and the controls that move it."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from rockfall import Rules
from rockfall.puzzle.jets import EXAMPLE
from rockfall.puzzle.rules import PUZZLE
from rockfall.simulation.chamber import Chamber
from support.samples import BOTTOMLESS, case
from support.stage import (
    Picture,
    brute_force,
    colour_of,
    enter,
    expect_rock,
    go_to_rock,
    rows_in_view,
    shapes_in,
    text_form,
)
from support.visitor import button

pytest_plugins = ["support.shared"]

WIDE = Rules(32, 13, 5, ["#" * (1 + n % 8) + "\n#" * (n % 3) + ("\n#.#" if n > 7 else "") for n in range(16)])


@pytest.fixture(scope="module")
def browser_context_args(browser_context_args):
    return browser_context_args | {"viewport": {"width": 1200, "height": 760}}


def assert_drawn(page, owners, rules=PUZZLE, lift=0):
    """The pixels and the text form both show these rocks. Returns the rows in view."""
    listed = rows_in_view(page)
    rows, drawn = Picture(page, rules).cells(listed.start)
    assert drawn
    assert drawn == shapes_in(owners, rows, rules, lift)
    filled = shapes_in(owners, listed, rules, lift)
    lines = ["|" + "".join(".#"[(x, y) in filled] for x in range(rules.width)) + "|" for y in reversed(listed)]
    assert text_form(page).locator("pre").inner_text().splitlines()[: len(listed)] == lines
    return rows


def scroll(page, act):
    """Do something that changes the rows in view, and return them."""
    heading = text_form(page).locator("p")
    before = heading.text_content()
    act()
    expect(heading).not_to_have_text(before)
    return rows_in_view(page)


def test_any_rock_of_the_example(show):
    page = show(EXAMPLE)
    page.keyboard.press("t")
    for rock in (1, 7, 2022, 10**12, 10**100 - 3, 40):
        go_to_rock(page, rock)
        cycles = max(rock - 2022, 0) // 35
        chamber, owners = brute_force(EXAMPLE, rock - 35 * cycles)
        assert chamber.height + 53 * cycles - 1 in assert_drawn(page, owners, lift=53 * cycles)
        expect(page.get_by_test_id("height")).to_have_attribute("title", f"{chamber.height + 53 * cycles:,}")


def test_any_row_of_other_towers(show):
    for jets, rules in [
        ("<", PUZZLE),
        (BOTTOMLESS, PUZZLE),
        (case("puzzle-size-1")["jets"], PUZZLE),
        ("<<><>>><", WIDE),
    ]:
        page = show(jets, rules, rock=1500)
        page.keyboard.press("t")
        chamber, owners = brute_force(jets, 1500, rules)
        assert_drawn(page, owners, rules)
        middle = chamber.height // 7
        scroll(page, partial(enter, page, "Go to row", middle))
        assert middle in assert_drawn(page, owners, rules)
        scroll(page, partial(page.keyboard.press, "End"))
        assert 0 in assert_drawn(page, owners, rules)


@pytest.mark.browser_context_args(device_scale_factor=2, color_scheme="dark")
def test_a_dense_dark_screen(page, site):
    page.goto(site)
    page.keyboard.press("t")
    go_to_rock(page, 30)
    picture = Picture(page)
    assert picture.image.width == pytest.approx(2 * picture.box["width"], abs=1)
    assert max(picture.well) < 40
    assert_drawn(page, brute_force(EXAMPLE, 30)[1])


def test_every_move_is_drawn_and_told_both_ways(show):
    page = show(EXAMPLE)
    page.keyboard.press("t")
    go_to_rock(page, 23)
    chamber, owners = brute_force(EXAMPLE, 23)
    shape, narration = chamber.shape, page.get_by_test_id("narration")
    steps = [("appears.", PUZZLE.left, chamber.height + PUZZLE.gap)]
    for kind, x, y, jet in chamber.moves():
        side = "left" if EXAMPLE[jet] == "<" else "right"
        words = {
            "push": f"is pushed {side} by jet {jet + 1}.",
            "blocked": f"is blocked, though jet {jet + 1} blows {side}.",
            "fall": "falls one row.",
            "rest": "rests",
        }
        steps.append((words[kind], x, y))
    assert any("blocked" in words for words, _, _ in steps)

    red, red_pixels = colour_of(narration, "bad"), {}
    for key, (words, x, y) in [*(("ArrowRight", s) for s in steps), *(("ArrowLeft", s) for s in steps[-2::-1])]:
        page.keyboard.press(key)
        expect(narration).to_contain_text(f"Rock 24 {words}")
        picture = Picture(page)
        rows, drawn = picture.cells(rows_in_view(page).start)
        assert drawn == shapes_in(owners | {(x + dx, y + dy): 24 for dx, dy in shape.cells}, rows)
        assert text_form(page).locator("pre").inner_text().count("@") == (0 if words == "rests" else len(shape.cells))
        red_pixels[words] = picture.count(red)
    blocked = [count for words, count in red_pixels.items() if "blocked" in words]
    assert min(blocked) > 100 + max(count for words, count in red_pixels.items() if "pushed" in words)

    for name, rock in [("Next rock", 24), ("Next rock", 25), ("Previous rock", 24), ("Previous rock", 23)]:
        button(page, name).click()
        expect(narration).to_contain_text(f"Rock {rock} rests")


def test_a_long_fall_shows_its_start_its_length_and_its_landing(show):
    chamber = Chamber(BOTTOMLESS)
    while (top := chamber.height) - (rest := chamber.drop()).y < 1000:
        pass
    rock, drop = chamber.rocks, top + PUZZLE.gap - rest.y
    page = show(BOTTOMLESS)
    page.keyboard.press("t")
    narration = page.get_by_test_id("narration")
    go_to_rock(page, rock - 1)
    page.keyboard.press("ArrowRight")
    expect(narration).to_have_text(f"Rock {rock} appears, with {drop:,} rows to fall.")
    assert top in rows_in_view(page)

    told = narration.evaluate("""async (line) => {
        const told = [];
        while (!line.textContent.includes("rests")) {
            told.push(line.textContent);
            await new Promise((changed) => {
                new MutationObserver(changed).observe(line, {subtree: true, characterData: true, childList: true});
                document.querySelector("[aria-label='Next move']").click();
            });
        }
        return told;
    }""")
    [skipped] = re.findall(r"falls ([\d,]+) more rows", " ".join(told))
    assert int(skipped.replace(",", "")) + sum("falls one row" in words for words in told) == drop
    assert rest.y in assert_drawn(page, brute_force(BOTTOMLESS, rock)[1])


def test_scrolling_and_zooming(show):
    page = show(EXAMPLE)
    go_to_rock(page, 3000)
    chamber, owners = brute_force(EXAMPLE, 3000)
    x, y = Picture(page).on_page(3, 8)
    page.keyboard.press("t")
    top = rows_in_view(page)
    page.mouse.move(x, y)

    def over_the_canvas(act):
        page.keyboard.press("t")
        expect(text_form(page)).to_have_count(0)
        act()
        page.keyboard.press("t")

    def drag():
        page.mouse.down()
        page.mouse.move(x, y - 150, steps=5)
        page.mouse.up()

    def wheel(pixels, *, zoom=False):
        page.locator(".surface").dispatch_event("wheel", {"deltaY": pixels, "ctrlKey": zoom, "clientY": y})

    wheeled = scroll(page, lambda: wheel(300))
    dragged = scroll(page, lambda: over_the_canvas(drag))
    keyed = scroll(page, lambda: page.keyboard.press("ArrowDown"))
    assert keyed.start + 1 == dragged.start < wheeled.start < top.start
    assert_drawn(page, owners)
    caption, follow = text_form(page).locator("p").bounding_box(), button(page, "Follow the rock")
    assert caption["y"] + caption["height"] <= follow.bounding_box()["y"]
    assert scroll(page, follow.click) == top

    assert len(scroll(page, lambda: wheel(100, zoom=True))) > len(top)
    assert_drawn(page, owners)
    page.keyboard.press("z")
    assert len(scroll(page, lambda: page.keyboard.press("+"))) < len(top)
    assert_drawn(page, owners)

    for _ in range(14):
        page.keyboard.press("-")
    expect(page.get_by_test_id("chamber")).to_have_accessible_name("The chamber, 5,000 rows in view")
    picture = Picture(page)
    column = [picture.image.getpixel((picture.image.width // 2, y)) for y in range(40, picture.image.height)]
    assert sum(colour != picture.well for colour in column) / len(column) == pytest.approx(0.88, abs=0.03)
    assert chamber.height > 0.88 * 5000
    assert chamber.height - 1 in rows_in_view(page)
    assert text_form(page).locator("pre").inner_text().count("#") > 300


def test_pointing_scrubbing_and_winding(show):
    page = show(EXAMPLE)
    go_to_rock(page, 5)
    chamber, owners = brute_force(EXAMPLE, 2)
    first = chamber.jet
    moves = list(chamber.moves())
    jets = "".join(EXAMPLE[move.jet] for move in moves if move.kind in ("push", "blocked"))
    picture = Picture(page)
    page.mouse.move(*picture.on_page(moves[-1].x, moves[-1].y))
    tip = page.get_by_test_id("tip")
    expect(tip).to_contain_text(f"Rock 3Shape J at column {moves[-1].x}, row {moves[-1].y}")
    expect(tip).to_contain_text(f"{len(jets)} jets, from jet {first + 1}{jets}")
    page.mouse.move(*picture.on_page(6, 1))
    expect(tip).to_have_count(0)
    page.mouse.click(*picture.on_page(*next(cell for cell, rock in owners.items() if rock == 2)))
    expect(page.get_by_test_id("rock")).to_have_text("2")

    rock, timeline = page.get_by_test_id("rock"), page.get_by_label("Timeline")
    for notch, expected in [("1000", "1,000,000,000,000"), ("275", "2,022"), ("500", "999,999"), ("0", "0")]:
        timeline.fill(notch)
        expect(rock).to_have_text(expected)
    timeline.press("ArrowRight")
    expect(rock).to_have_text("1")

    box = page.get_by_test_id("chamber").bounding_box()
    page.mouse.move(box["x"] + 340, box["y"] + 15)
    page.mouse.down()
    page.mouse.move(box["x"] + 200, box["y"] + 15, steps=4)
    page.mouse.up()
    expect(page.get_by_test_id("narration")).to_have_text("Rock 3 rests after falling 4 rows, and adds 2 rows.")

    enter(page, "Go to row", "1e6")
    expect(page.get_by_test_id("height")).to_have_text(re.compile(r"1,000,00[1-4]"))

    enter(page, "Go to rock", "10^100 - 3")
    expect(page.locator(".readouts dt").first).to_have_text("Rock 100 digits")
    expect(page.locator(".scrubber-marks span")).to_have_text(["0", "Part 1", "Part 2", "10^100"])
    timeline.fill("700")
    expect_rock(page, 10**12)


def test_a_slip_in_go_to_rock_and_a_wheel_over_a_wide_chamber_leave_the_user_free(show):
    page = show(EXAMPLE)
    go_to_rock(page, 5)
    field, error, step = (
        page.get_by_label("Go to rock", exact=True),
        page.get_by_role("alert"),
        button(page, "Next rock"),
    )
    place = step.bounding_box()
    field.fill("soon")
    field.press("Enter")
    expect(error).to_contain_text("is not a count")
    expect(field).to_have_value("soon")
    assert step.bounding_box() == place
    step.click()
    expect_rock(page, 6)
    expect(error).to_have_count(0)

    field.fill("500")
    field.press("Escape")
    expect(field).to_have_value("")
    enter(page, "Go to row", 2)  # Python answers in order, so a jump to rock 500 would have come first.
    expect(button(page, "Follow the rock")).to_be_visible()
    expect_rock(page, 6)

    page.set_viewport_size({"width": 900, "height": 700})
    go_to_rock(page, 3000)
    page.get_by_test_id("chamber").scroll_into_view_if_needed()
    box, before = page.get_by_test_id("chamber").bounding_box(), page.evaluate("scrollY")
    page.mouse.move(box["x"] + 60, box["y"] + box["height"] / 2)
    page.mouse.wheel(0, 40)
    page.wait_for_function("(before) => scrollY > before", arg=before)
    expect(button(page, "Follow the rock")).to_have_count(0)

    page.mouse.down()
    page.mouse.up()
    page.mouse.wheel(0, 200)
    expect(button(page, "Follow the rock")).to_be_visible()


@pytest.mark.browser_context_args(
    has_touch=True, viewport={"width": 390, "height": 600}, reduced_motion="no-preference"
)
def test_on_a_phone_a_tap_holds_and_play_waits_for_the_scroll(page, site):
    page.goto(site)
    page.get_by_label("Any other number of rocks").fill("100")
    expect(button(page, "Sum for your count")).to_have_attribute("aria-pressed", "true")
    button(page, "Sum for part 1").tap()
    go_to_rock(page, 3)  # Python answers in order, so the count would have been read again by now.
    expect(button(page, "Sum for part 1")).to_have_attribute("aria-pressed", "true")

    page.get_by_role("tab", name="Gallery").tap()
    exhibit = button(page, "The slowest growth")
    expect(page.get_by_role("listitem").filter(has=exhibit)).not_to_contain_text("…")
    exhibit.scroll_into_view_if_needed()
    # A scroll as slow as the test likes.
    page.evaluate("() => { Element.prototype.scrollIntoView = () => {} }")
    exhibit.tap()
    narration = page.get_by_test_id("narration")
    expect(narration).to_contain_text("appears")
    waiting = narration.text_content()
    page.evaluate("async () => { for (let frame = 0; frame < 30; frame++) await new Promise(requestAnimationFrame) }")
    assert narration.text_content() == waiting
    page.locator(".stage").evaluate("(stage) => scrollBy(0, stage.getBoundingClientRect().top)")
    expect(narration).not_to_have_text(waiting)


@pytest.mark.browser_context_args(has_touch=True, viewport={"width": 390, "height": 844})
def test_a_pinch_zooms(page, site, browser_name):
    if browser_name != "chromium":
        pytest.skip("only Chromium can be sent two fingers")
    page.goto(site)
    chamber = page.get_by_test_id("chamber")
    chamber.scroll_into_view_if_needed()
    expect(chamber).to_have_accessible_name(re.compile(r", 2\d rows"))
    x, y = Picture(page).on_page(3, 10)
    screen = page.context.new_cdp_session(page)
    for kind, apart in [("touchStart", 100), ("touchMove", 90), ("touchMove", 50), ("touchMove", 20)]:
        fingers = [{"x": x, "y": y + side * apart, "id": side + 1} for side in (-1, 1)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    expect(chamber).to_have_accessible_name(re.compile(r", (9\d|1\d\d) rows"))


@pytest.mark.browser_context_args(reduced_motion="no-preference")
def test_fast_play_stops_on_a_true_chamber(page, site):
    page.goto(site)
    page.get_by_label("Speed").fill("10")
    rock = page.get_by_test_id("rock")
    expect(rock).to_have_text(re.compile(r"\d+,\d+"))
    button(page, "Pause").click()
    expect(page.get_by_test_id("narration")).to_contain_text("after falling")
    page.emulate_media(reduced_motion="reduce")
    page.keyboard.press("z")
    expect(page.get_by_test_id("chamber")).to_have_accessible_name(re.compile(r", 2\d rows"))
    page.keyboard.press("t")
    count = int(rock.inner_text().replace(",", ""))
    cycles = (count - 100) // 35
    assert_drawn(page, brute_force(EXAMPLE, count - 35 * cycles)[1], lift=53 * cycles)


@pytest.mark.browser_context_args(reduced_motion="no-preference")
def test_the_example_plays_before_python_is_ready(page, site):
    page.add_init_script("window.Worker = class { postMessage() {} terminate() {} }")
    page.goto(site)
    expect(page.get_by_test_id("part2")).to_have_text("1514285714288")
    expect(page.get_by_test_id("rock")).not_to_have_text(re.compile(r"^(|11|12)$"))
    page.emulate_media(reduced_motion="reduce")
    page.keyboard.press("t")
    page.keyboard.press("0")
    for _ in range(9):
        page.keyboard.press("Shift+ArrowRight")
    expect(page.get_by_test_id("narration")).to_contain_text("Rock 9 rests")
    assert_drawn(page, brute_force(EXAMPLE, 9)[1])
