"""The lesson, taken from end to end."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.inputs import rule_set
from rockfall import solve
from rockfall.lesson.pattern import JETS
from rockfall.link import Link, write_link
from rockfall.puzzle.counts import PART_2
from rockfall.puzzle.examples import examples
from support.samples import BOTTOMLESS, UNPROVED_SEED
from support.stage import expect_rock, open_with
from support.visitor import SMALL_BUDGET, button, jets_box


def told(page, words):
    expect(page.get_by_test_id("outcome")).to_contain_text(words)


def go_to_step(page, number):
    page.get_by_role("navigation", name="The lesson's steps").get_by_role("button").nth(number - 1).click()


def slider(page, name):
    return page.get_by_role("slider", name=name)


def give_term(page, text, words):
    page.get_by_role("tabpanel").get_by_role("textbox").fill(str(text))
    page.keyboard.press("Enter")
    told(page, words)


def expect_sound(page):
    """Accessible, and no wider than the window."""
    assert Axe().run(page, context=".lesson").response["violations"] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.browser_context_args(reduced_motion="no-preference")
def test_a_beginner_takes_the_whole_lesson(page, site):
    page.set_viewport_size({"width": 1366, "height": 768})
    page.goto(f"{site}#learn")
    expect(jets_box(page)).to_have_value(JETS)

    told(page, "Rock 1 appears")
    button(page, "Make the next move").focus()
    for words in "pushed left", "falls", "pushed left", "falls", "blocked", "falls", "blocked", "rests":
        page.keyboard.press("Enter")
        told(page, words)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Where will rock 2 rest?")).to_be_focused()
    page.get_by_role("button", name=re.compile("column 0 A")).click()
    told(page, "It is B")
    expect(page.get_by_test_id("height")).to_have_text(str(solve(JETS).height(2)))
    expect_sound(page)

    button(page, "Next step").click()
    expect(page.get_by_role("heading", name="A trillion is too many")).to_be_focused()
    button(page, "Minutes").click()
    told(page, re.compile(r"A trillion would take [\d,]+ (days|months|years)"))

    page.keyboard.press("PageDown")
    slider(page, "Its first jet").fill("8")
    told(page, "The jet matters")
    slider(page, "Rows erased").fill("10")
    told(page, "It needed the top 3 rows")
    expect(page.get_by_test_id("key")).to_contain_text("0 4 3 4 6 6 6")
    expect_sound(page)

    go_to_step(page, 4)
    marked, rows = page.locator("code[aria-current]"), page.get_by_role("table").locator("tbody tr")
    for line in "key = ", "if key in seen", "seen[key] = rocks":
        button(page, "Run one line").click()
        expect(marked).to_contain_text(line)
    expect(rows).to_have_count(1)
    button(page, "Run it all").click()
    expect(rows).to_have_count(3)
    button(page, "Go to the program's end").click()
    told(page, "the same after 17 rocks and after 32")
    expect(marked).to_have_text("break")
    expect(slider(page, "Slide the two moments together")).to_have_value("100")
    expect_sound(page)

    go_to_step(page, 5)
    for text, words in [
        ("21", "21 rows"),
        ("32 - 17", "15 rocks"),
        ("15", "Not 15. That counts rocks"),
        ("41 - 21", "20 rows"),
        ("(10^12 - 17) / 15", "Use // to round down"),
        ("(10^12 - 17) // 15", "66,666,666,665 cycles"),
        ("(10^12 - 17) % 15", "8 rocks"),
        ("32 - 21", "11 rows"),
        ("21 + 66,666,666,665 * 20", "leaves out the remainder"),
    ]:
        give_term(page, text, words)
    expect_sound(page)
    give_term(page, "21 + 66,666,666,665 * 20 + 11", "from dropping only 32")
    expect(page.get_by_test_id("total")).to_contain_text(f"= {solve(JETS).height(PART_2):,}")
    expect_rock(page, PART_2)

    go_to_step(page, 6)
    button(page, "Yes, they will").click()
    told(page, "The cycle is false. Rock 14 did not copy rock 9")
    page.get_by_text("Why? See both falls").click()
    expect(page.get_by_test_id("confusion")).to_be_visible()
    expect_sound(page)
    button(page, "8 rows").click()
    slider(page, "Rocks dropped on each").press("End")
    told(page, "This cycle is true")

    go_to_step(page, 7)
    for count, words in (2, "Compare more"), (5, "Compare fewer"), (3, "The cycle is certain"):
        slider(page, "Rows compared").fill(str(count))
        told(page, words)
    button(page, "A false one").click()
    told(page, "Compare more")
    slider(page, "Rows compared").fill("5")
    told(page, "No number passes both")
    expect_sound(page)

    page.get_by_role("tab", name="Table").click()
    page.get_by_role("tab", name="Learn").click()
    go_to_step(page, 5)
    expect(page.get_by_test_id("total")).to_be_visible()


def test_a_stuck_visitor_goes_from_a_hint_to_their_own_input_and_is_told_no_answer(page, site):
    own = examples()["10,091 random jets"][1:]
    truth = solve(own)
    page.set_viewport_size({"width": 390, "height": 844})
    page.emulate_media(color_scheme="dark")
    open_with(page, site, own)
    page.get_by_role("button", name="I'm stuck").click()

    page.get_by_role("button", name="Nothing yet").click()
    hints = page.get_by_test_id("hints")
    for number in range(1, 6):
        expect(hints.get_by_role("listitem")).to_have_count(number - 1)
        button(page, f"Show hint {number} of 6").click()
    hints.get_by_role("button", name="step 5").click()
    expect(jets_box(page)).to_have_value(JETS)
    button(page, "Show me").click()
    told(page, "21 rows")

    button(page, "Your pattern").click()
    expect(jets_box(page)).to_have_value(own)
    told(page, "checked but never shown")
    expect(button(page, "Show me")).to_have_count(0)
    expect(page.get_by_test_id("moments")).to_contain_text(" rocks")  # Python fills them in
    start = int(re.search(r"from ([\d,]+) rocks", page.get_by_test_id("moments").inner_text())[1].replace(",", ""))
    give_term(page, truth.height(start), "The lead-in happens only once")
    give_term(page, truth.cycle.period, "again and again")
    give_term(page, truth.cycle.gain, "Now type a sum")
    give_term(page, f"(10^12 - {start}) // {truth.cycle.period}", "skips them all")
    expect(page.get_by_test_id("height")).to_have_text("hidden")
    assert str(truth.height(PART_2))[:5] not in page.inner_text("body").replace(",", "")
    expect_sound(page)

    page.reload()
    expect(button(page, "Your pattern")).to_have_attribute("aria-pressed", "true")
    button(page, "Lesson's pattern").click()
    expect(jets_box(page)).to_have_value(JETS)
    page.get_by_role("tab", name="Debug").click()
    expect(jets_box(page)).to_have_value(own)


def test_a_link_opens_its_step_and_moment_on_its_own_pattern(page, site):
    page.goto(site + write_link(Link(BOTTOMLESS, rock=5, panel="learn", step=4)))
    expect(page.get_by_role("columnheader", name="Top 8 rows")).to_be_visible()
    expect(page.get_by_role("table").locator("tbody tr")).to_have_count(5)
    expect_rock(page, 5)

    go_to_step(page, 7)
    slider(page, "Rows compared").press("End")
    told(page, "fall ever deeper")
    button(page, "Lesson's pattern").click()
    expect(jets_box(page)).to_have_value(JETS)
    go_to_step(page, 1)
    button(page, "Link's pattern").click()
    expect(jets_box(page)).to_have_value(BOTTOMLESS)
    told(page, "Rock 1 appears")


def test_without_a_proof_nothing_is_called_a_cycle(page, site):
    page.add_init_script(SMALL_BUDGET)
    page.goto(site + write_link(Link(*rule_set(UNPROVED_SEED), panel="learn", step=4)))
    button(page, "Run it all").click()
    expect(page.get_by_test_id("unsuited")).to_contain_text("No cycle is proved")
    go_to_step(page, 7)
    slider(page, "Rows compared").press("End")
    told(page, "No number passes both")
    go_to_step(page, 5)
    expect(page.get_by_test_id("unsuited")).to_contain_text("any sum for it would be a guess")
    button(page, "Use the lesson's pattern").click()
    expect(page.get_by_test_id("moments")).to_contain_text("17 rocks")
