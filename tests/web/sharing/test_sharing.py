"""Making and following links."""

import json
import random
from threading import Event

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from rockfall import Rules, solve
from rockfall.link import PANELS, Link, read_link, write_link
from rockfall.puzzle.jets import EXAMPLE
from support.hosting import HostHandler
from support.samples import ROOT
from support.stage import go_to_rock
from support.visitor import button, jets_box, paste

FROZEN = json.loads((ROOT / "tests/frozen/links-1.json").read_text())


def generated(count, seed=0):
    return "".join(random.Random(seed).choices("<>", k=count))


OWN, THEIRS, THIRD = (generated(50, seed) for seed in (1, 2, 3))
DENY_CLIPBOARD = (
    "if (isSecureContext) navigator.clipboard.writeText = () => Promise.reject(new DOMException('', 'NotAllowedError'))"
)
NOTE_NUMBERS = """
    window.numbers = new Set();
    new MutationObserver(() => {
        for (const id of ["part1", "part2", "rock", "height"]) {
            const text = document.querySelector(`[data-testid=${id}]`)?.textContent;
            if (text) numbers.add(text.replaceAll(",", ""));
        }
    }).observe(document, {subtree: true, childList: true, characterData: true});
"""


def expect_pattern(page, jets, rules=None):
    expect(page.get_by_test_id("part2")).to_have_text(str(solve(jets, rules or Rules()).height(10**12)))


def share(page):
    button(page, "Share").click()
    link = page.get_by_role("textbox", name="Link").input_value()
    page.keyboard.press("Escape")
    return link


def test_a_link_restores_the_moment_in_a_fresh_profile(page, site, new_context):
    jets = generated(10_091)
    page.add_init_script(
        "if (isSecureContext) navigator.clipboard.writeText = async (text) => { window.copied = text; }"
    )
    page.goto(site)
    jets_box(page).fill(f"My input\n{jets}\n")
    expect_pattern(page, jets)
    go_to_rock(page, 10**12)
    button(page, "Next move").click()
    expect(page.get_by_test_id("narration")).to_contain_text("1,000,000,000,001 appears")
    assert page.url == site

    button(page, "Share").press("Enter")
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("The link contains your input")
    expect(dialog.get_by_role("status")).to_contain_text("Copied")
    link = page.evaluate("window.copied")
    assert link == page.url == page.get_by_role("textbox", name="Link").input_value()
    assert len(link) < 2000
    assert read_link(link)[:4] == (jets, Rules(), 10**12 + 1, 0)
    page.keyboard.press("Escape")
    expect(button(page, "Share")).to_be_focused()

    friend = new_context().new_page()
    friend.add_init_script(NOTE_NUMBERS)
    friend.goto(link)
    expect(friend.get_by_test_id("narration")).to_contain_text("1,000,000,000,001 appears")
    expect(jets_box(friend)).to_have_value(jets)
    expect(friend.get_by_test_id("link-notice")).to_have_count(0)
    solution = solve(jets)
    right = {solution.height(2022), solution.height(10**12), 10**12 + 1}
    assert set(map(int, friend.evaluate("[...numbers]"))) == right

    jets_box(page).fill(OWN)
    expect(page).to_have_url(site)


def test_frozen_links_and_every_panel_come_back_as_they_went(page, site):
    for fragment in [sample["fragment"] for sample in FROZEN] + [write_link(Link(OWN, panel=each)) for each in PANELS]:
        link = read_link(fragment)
        page.goto(site + fragment)
        expect(jets_box(page)).to_have_value(link.jets)
        expect_pattern(page, link.jets, link.rules)
        expect(page.get_by_test_id("rock")).not_to_be_empty()
        assert share(page) == site + fragment


def test_a_link_past_what_the_page_can_show_is_brought_within_it(page, site):
    page.goto(site + write_link(Link(EXAMPLE, rock=5, move=10**6, rows=10**6, row=10**101, rate=10**6)))
    expect(page.get_by_test_id("narration")).to_contain_text("Rock 5 rests")
    again = read_link(share(page))
    assert (again.move, again.rows, again.rate) == (None, 5000, 90)


def test_a_visitor_keeps_their_input_and_their_edit(page, site):
    notice, link = page.get_by_test_id("link-notice"), site + write_link(Link(THEIRS, rock=7))
    page.goto(site)
    jets_box(page).fill(OWN)
    page.goto(link)
    expect_pattern(page, THEIRS)
    expect(notice).to_contain_text("Your own is kept")
    other_tab = page.context.new_page()
    other_tab.goto(site)
    expect(jets_box(other_tab)).to_have_value(OWN)
    other_tab.close()

    button(page, "Back to your last input").click()
    expect_pattern(page, OWN)
    expect(page).to_have_url(site)
    expect(notice).to_have_count(0)

    page.go_back()
    expect_pattern(page, THEIRS)
    jets_box(page).focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.type("<")
    expect(page).to_have_url(site)
    page.reload()
    expect(jets_box(page)).to_have_value(THEIRS + "<")
    button(page, "Back to your last input").click()
    expect(jets_box(page)).to_have_value(OWN)
    expect(notice).to_have_count(0)

    page.goto(link)
    expect_pattern(page, THEIRS)
    jets_box(page).fill(THIRD)
    expect(page).to_have_url(site)
    expect(notice).to_have_count(0)
    expect(jets_box(page)).to_have_value(THIRD)


def test_back_and_forward(page, site):
    page.goto(site)
    jets_box(page).fill(OWN)
    go_to_rock(page, 1000)
    stops = [(OWN, 1000), (THEIRS, 7), (THIRD, 10**12)]
    for jets, rock in stops[1:]:
        page.goto(site + write_link(Link(jets, rock=rock)))
    expect_pattern(page, THIRD)
    for step, (jets, rock) in [(-1, stops[1]), (-1, stops[0]), (1, stops[1]), (1, stops[2])]:
        page.evaluate("(step) => history.go(step)", step)
        expect_pattern(page, jets)
        expect(page.get_by_test_id("rock")).to_have_text(f"{rock:,}")


def test_a_broken_link_gives_a_message_and_no_number(page, site):
    fragment = write_link(Link(THEIRS))
    page.add_init_script(NOTE_NUMBERS)
    for broken, cause in [
        (fragment[:-5], "5 characters are missing"),
        (fragment[:12] + fragment[12:].lower(), "altered"),
        ("#x", "not a"),
    ]:
        page.goto(site + broken)
        expect(page.get_by_role("alert")).to_contain_text(cause)
    assert page.evaluate("[...numbers]") == []
    button(page, "Go on with the text above").click()
    expect_pattern(page, EXAMPLE)
    expect(page).to_have_url(site)


def test_input_given_while_a_link_opens_wins(page, host):
    site, released = host.url, Event()
    host.faults["*.wasm-*.xz"] = lambda *request: released.wait(60) and HostHandler.send_whole(*request)
    page.goto(site + write_link(Link(THEIRS)), wait_until="domcontentloaded")
    expect(page.get_by_test_id("link-notice")).to_have_text("Opening the link…")
    expect(button(page, "Share")).to_be_disabled()
    jets_box(page).fill(OWN)
    expect(page).to_have_url(site)
    released.set()
    expect_pattern(page, OWN)
    expect(page.get_by_test_id("link-notice")).to_have_count(0)


def test_a_link_does_not_spoil(page, site):
    page.goto(site)
    page.get_by_role("switch", name="No spoilers").check()
    page.goto(site + write_link(Link(THEIRS, rock=10**12)))
    expect(page.get_by_test_id("rock")).to_have_text("1,000,000,000,000")
    assert str(solve(THEIRS).height(10**12)) not in page.locator("body").inner_text().replace(",", "")


def test_a_long_pattern_goes_by_file_and_a_link_by_paste(page, site, tmp_path):
    jets = generated(60_000)
    page.goto(site)
    paste(page, jets)
    go_to_rock(page, 123_456)
    button(page, "Share").click()
    expect(page.get_by_role("dialog")).to_contain_text("too long for a link")
    with page.expect_download() as saving:
        button(page, "Save as a file").click()
    text = saving.value.path().read_text()
    page.keyboard.press("Escape")

    paste(page, "http://127.0.0.1:8000/" + write_link(Link(THEIRS, rock=9)))
    expect_pattern(page, THEIRS)
    expect(page.get_by_test_id("rock")).to_have_text("9")

    file = tmp_path / "link.txt"
    file.write_text(text[:5000])
    page.get_by_test_id("file").set_input_files(file)
    expect(page.get_by_role("alert")).to_contain_text("cut off")
    expect(jets_box(page)).to_have_value(THEIRS)

    file.write_text(text, encoding="utf-16", newline="\r\n")
    page.get_by_test_id("file").set_input_files(file)
    expect_pattern(page, jets)
    expect(page.get_by_test_id("rock")).to_have_text("123,456")
    assert page.url == site

    paste(page, f"From https://example.org/#v12\n{OWN}")
    expect_pattern(page, OWN)


def test_share_with_no_clipboard_no_storage_and_no_pattern(page, site):
    page.add_init_script(DENY_CLIPBOARD)
    page.add_init_script("Storage.prototype.getItem = Storage.prototype.setItem = () => { throw new Error('denied') }")
    page.goto(site)
    jets_box(page).fill(OWN)
    page.goto(site + write_link(Link(THEIRS)))
    expect_pattern(page, THEIRS)
    button(page, "Share").click()
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text("copy it by hand")
    field = page.get_by_role("textbox", name="Link")
    expect(field).to_be_focused()
    assert field.evaluate("(f) => f.value.slice(f.selectionStart, f.selectionEnd)") == page.url
    page.keyboard.press("Escape")

    button(page, "Back to your last input").press("Enter")
    expect(jets_box(page)).to_have_value(OWN)
    expect(jets_box(page)).to_be_focused()

    jets_box(page).fill("<<x>>")
    button(page, "Share").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("'x' is not a jet")
    assert page.url == site


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_dialogs_are_accessible_on_a_phone(page, site, scheme):
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme=scheme)
    page.goto(site)
    jets_box(page).fill(OWN)
    page.goto(site + write_link(Link(generated(12_000), rock=10**100)))
    expect(page.get_by_test_id("rock")).to_have_attribute("title", f"{10**100:,}")

    def check():
        results = Axe().run(page)
        assert results.violations_count == 0, results.generate_report()
        assert page.evaluate(
            "[...document.querySelectorAll('html, dialog')].every((e) => e.scrollWidth <= e.clientWidth)"
        )

    check()
    for name, words in [("Share", "Some chat apps cut"), ("Export", "Save GIF")]:
        button(page, name).press("Enter")
        expect(page.get_by_role("dialog")).to_contain_text(words)
        check()
        page.keyboard.press("Escape")
