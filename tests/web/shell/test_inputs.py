"""Whose input it is, as a visitor meets it. tests/web/app/ownership.test.js tries the model itself."""

import json
from threading import Event

import pytest
from playwright.sync_api import expect

from rockfall import Rules, solve
from rockfall.link import Link, write_link
from rockfall.puzzle.jets import EXAMPLE
from support.hosting import HostHandler
from support.samples import ROOT, case
from support.visitor import button, expect_solved, give, jets_box, open_tab, paste

OWN = case("puzzle-size-1")["jets"]
BACK = "Back to your last input"


@pytest.mark.every_browser
def test_a_paste_replaces_the_text_wherever_the_caret_is(page, site):
    page.goto(site)
    paste(page, EXAMPLE + "\n")
    for text in (OWN, OWN[:8192], OWN[:8192]):
        jets_box(page).click()
        page.keyboard.press("ArrowRight")
        paste(page, text)
        expect_solved(page, text)
    button(page, BACK).click()
    expect_solved(page, OWN)

    jets_box(page).focus()
    page.keyboard.type(">><")
    expect_solved(page, ">><")
    paste(page, "<<>")
    expect_solved(page, "<<>")
    page.keyboard.press("ControlOrMeta+z")
    expect_solved(page, ">><")

    page.get_by_label("Examples").focus()
    page.get_by_label("Examples").select_option("A deep well")
    paste(page, "<><<")
    expect_solved(page, "<><<")
    page.get_by_label("Examples").select_option(label=f"{OWN[:12]}… 10,091 characters")
    expect_solved(page, OWN)


@pytest.mark.every_browser
def test_rules_are_borrowed_kept_and_brought_back(page, site):
    jets, notice = "<<><>>><", page.get_by_test_id("other-rules")
    page.goto(site)
    open_tab(page, "Gallery")
    button(page, "A perfect fit").click()
    expect(notice).to_be_in_viewport()
    paste(page, jets)
    expect_solved(page, jets)
    expect(notice).to_have_count(0)

    paste(page, site + write_link(Link(">><", Rules(width=9), panel="rules")))
    button(page, "Use them on my input").click()
    page.reload()
    expect(jets_box(page)).to_have_value(jets)
    expect(page.get_by_label("Width")).to_have_value("9")

    paste(page, site + write_link(Link(jets)))
    expect(notice).to_have_count(0)
    button(page, BACK).click()
    button(page, "Back to the puzzle").click()
    expect_solved(page, jets)
    button(page, BACK).click()
    expect(page.get_by_test_id("part2")).to_have_text(str(solve(jets, Rules(width=9)).height(10**12)))


def test_two_tabs_lose_nothing(page, site):
    first, second = "<<><>>><", ">><<<><>"
    page.goto(site)
    other = page.context.new_page()
    other.goto(site)
    paste(page, first)
    paste(other, second)
    other.get_by_label("Examples").select_option("A deep well")
    other.close()
    page.reload()
    expect(jets_box(page)).to_have_value(first)

    later = page.context.new_page()
    later.goto(site)
    expect(jets_box(later)).to_have_value(second)
    button(later, "Forget it").click()
    assert first not in later.evaluate("JSON.stringify([localStorage, sessionStorage])")
    expect(button(later, BACK)).to_have_count(0)
    button(later, "Undo").click()
    expect(jets_box(later)).to_have_value(first)


def test_what_version_1_stored_opens_whole(page, site):
    stored = json.loads((ROOT / "tests/frozen/browser-1.json").read_text())["localStorage"]
    page.add_init_script(f"if (location.host) Object.assign(localStorage, {json.dumps(stored)})")
    page.goto(site)
    expect(jets_box(page)).to_have_value(json.loads(stored["rockfall.puzzle"])["input"])
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.get_by_role("switch", name="No spoilers")).to_be_checked()
    for earlier in json.loads(stored["rockfall.kept"]):
        button(page, BACK).click()
        expect(jets_box(page)).to_have_value(earlier["input"])
        expect(page.get_by_test_id("other-rules")).to_have_count(int(earlier["rules"]["width"] != 7))


def test_a_return_visit_has_its_answers_before_python(page, host):
    released = Event()
    page.goto(host.url)
    give(page, OWN)
    host.faults["*.wasm-*.xz"] = lambda *request: released.wait(60) and HostHandler.send_whole(*request)
    page.reload(wait_until="domcontentloaded")
    expect_solved(page, OWN)
    expect(page.get_by_test_id("cycle")).to_have_text(str(solve(OWN).cycle))
    expect(page.get_by_role("progressbar", name="Loading Python")).to_be_visible()

    # Even a saved answer that has been changed does not outlast Python's start.
    right = solve(OWN).height(10**12)
    page.evaluate(
        "(right) => sessionStorage['rockfall.answers'] = sessionStorage['rockfall.answers'].replace(right, '77')",
        str(right),
    )
    page.reload(wait_until="domcontentloaded")
    expect(page.get_by_test_id("part2")).to_have_text("77")
    released.set()
    expect_solved(page, OWN)
