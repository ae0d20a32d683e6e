"""The main journeys from end to end, and the shipped Python itself."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.inputs import pattern
from rockfall.puzzle.counts import PART_1, PART_2
from support.samples import cases
from support.stage import brute_force, go_to_rock
from support.visitor import answers_to, button, expect_solved, give, jets_box

JETS = pattern(1)

pytestmark = [
    pytest.mark.every_browser,
    pytest.mark.browser_context_args(reduced_motion="no-preference", service_workers="allow"),
]


def test_paste_play_and_jump(page, site):
    page.goto(site)
    give(page, JETS)
    expect(page.get_by_test_id("jets-read")).to_contain_text("10,091 jets")
    expect(page.get_by_test_id("rock")).to_have_text(re.compile(r"^([3-9]|\d\d+)$"))

    go_to_rock(page, 500)
    expect(page.get_by_test_id("height")).to_have_text(f"{brute_force(JETS, 500)[0].height:,}")
    go_to_rock(page, PART_2)
    expect(page.get_by_test_id("height")).to_have_text(f"{int(answers_to(JETS)[1]):,}")
    page.reload()
    expect_solved(page, JETS)


def test_diagnose(page, site):
    page.goto(site)
    give(page, JETS)
    page.get_by_role("tab", name="Debug").click()
    for part, answer in enumerate(answers_to(JETS + ">"), 1):  # The line break, taken for a push.
        page.get_by_label(f"Your part {part}", exact=True).fill(answer)
    expect(page.locator("[data-cause=newline-as-jet]").first).to_be_visible()
    expect(page.get_by_test_id("causes")).to_have_attribute("aria-busy", "false")


def test_share_with_a_fresh_profile_and_go_back(page, site, new_context):
    page.goto(site)
    links = {}
    for jets, rock in ((JETS, PART_2), (pattern(2, 50), PART_1)):
        give(page, jets)
        go_to_rock(page, rock)
        button(page, "Share").click()
        links[jets, rock] = page.get_by_role("textbox", name="Link").input_value()
        page.keyboard.press("Escape")
    page.close()

    def expect_moment(jets, rock):
        expect_solved(theirs, jets)
        expect(theirs.get_by_test_id("rock")).to_have_text(f"{rock:,}")

    theirs = new_context().new_page()
    for moment, link in links.items():
        theirs.goto(link)
        expect_moment(*moment)
    for step, moment in zip(("history.back()", "history.forward()"), links, strict=True):
        theirs.evaluate(step)
        expect_moment(*moment)


def test_the_shipped_python_reads_every_encoding(page, site):
    page.goto(site)
    for seed, encoding in enumerate(("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be")):
        jets = pattern(seed, 50)
        file = {"name": "input.txt", "mimeType": "text/plain", "buffer": jets.encode(encoding)}
        page.get_by_test_id("file").set_input_files(file)
        expect_solved(page, jets)


def test_the_shipped_python_gives_the_reference_heights(page, site):
    page.goto(site)
    for each in cases("heights") + cases("bottomless")[::20]:
        jets_box(page).fill(each["jets"])
        for part, rocks in (("part1", PART_1), ("part2", PART_2)):
            expect(page.get_by_test_id(part)).to_have_text(str(each["heights"][str(rocks)]))
