"""The ways in, and the room that an open panel gets."""

from playwright.sync_api import expect

from rockfall.link import Link, write_link
from support.stage import enter
from support.visitor import answers_to, assert_accessible, button, drop, jets_box, open_tab, paste

OWN = "<<><>>><<>"


def test_being_stuck_hides_the_answers_and_asks_for_the_input(page, site):
    request, panel = page.get_by_text("First, paste your puzzle input."), page.get_by_role("tabpanel", name="Debug")
    page.set_viewport_size({"width": 1366, "height": 768})
    page.goto(site)
    expect(page.get_by_role("tab", name="Learn")).to_be_in_viewport(ratio=1)
    button(page, "I'm stuck").click()
    expect(page.get_by_role("switch", name="No spoilers")).to_be_checked()
    expect(request).to_be_visible()
    expect(jets_box(page)).to_be_focused()
    expect(jets_box(page)).to_have_value("")
    assert_accessible(page)

    paste(page, OWN)
    expect(request).to_have_count(0)
    expect(panel.get_by_role("textbox").first).to_be_focused()
    jets_box(page).focus()
    paste(page, ">>> heights\n[1, 4, 6]")
    expect(panel.get_by_role("textbox").first).to_have_value(">>> heights\n[1, 4, 6]")
    drop(page, "\0\0\0", "picture.png")
    expect(page.locator("#reading").get_by_role("alert")).to_be_visible()
    expect(page.get_by_test_id("jets-read")).to_contain_text("10 jets")

    page.reload()
    expect(jets_box(page)).to_have_value(OWN)
    expect(panel.get_by_role("textbox").first).to_have_value(">>> heights\n[1, 4, 6]")
    assert panel.bounding_box()["y"] < 200
    assert not any(answer in page.content() for answer in answers_to(OWN))

    button(page, "Close the panel").press("Enter")
    expect(page.get_by_role("tab", name="Debug")).to_be_focused()
    button(page, "How does it work?").press("Enter")
    expect(page.get_by_role("tabpanel", name="Learn")).to_be_visible()
    expect(jets_box(page)).not_to_have_value(OWN)
    open_tab(page, "Table")
    expect(jets_box(page)).to_have_value(OWN)

    enter(page, "Start at rock", 500)
    expect(button(page, "Rock 500")).to_be_visible()
    open_tab(page, "Debug")
    expect(panel.get_by_role("textbox").first).to_have_value(">>> heights\n[1, 4, 6]")
    open_tab(page, "Table")
    expect(button(page, "Rock 500")).to_be_visible()


def test_a_link_opens_with_its_notice_its_panel_and_the_chamber_in_view(page, site):
    page.goto(site)
    paste(page, OWN)
    page.goto(site + write_link(Link(">><<>", rock=7, panel="table")))
    table = page.get_by_role("tabpanel").get_by_role("table").first
    for width, height in [(1366, 768), (1920, 1080), (390, 844)]:
        page.set_viewport_size({"width": width, "height": height})
        for name in ("link-notice", "part2", "chamber"):
            expect(page.get_by_test_id(name)).to_be_in_viewport(ratio=0.99)
        expect(table).to_be_in_viewport()
    page.set_viewport_size({"width": 844, "height": 390})
    expect(page.get_by_role("tabpanel")).to_be_in_viewport()
    page.get_by_role("link", name="Licences").scroll_into_view_if_needed()
    expect(page.get_by_test_id("chamber")).to_be_in_viewport(ratio=0.99)
    assert_accessible(page)

    page.goto(site + "#learn-4")
    expect(page).to_have_url(site)
    expect(page.get_by_role("tabpanel", name="Learn")).to_be_visible()
    assert page.evaluate("sessionStorage['rockfall.step']") == "4"


def test_the_answers_stay_in_their_card_on_a_small_screen_and_with_large_text(page, site):
    page.goto(site)
    for width, text in [(320, "100%"), (390, "150%"), (390, "200%")]:
        page.set_viewport_size({"width": width, "height": 800})
        page.evaluate("(size) => document.documentElement.style.fontSize = size", text)
        card = page.get_by_role("region", name="Answers").bounding_box()
        for part in (page.get_by_test_id("part2"), button(page, "Copy part 2")):
            box = part.bounding_box()
            assert card["x"] < box["x"] < box["x"] + box["width"] <= card["x"] + card["width"] <= width, (width, text)
