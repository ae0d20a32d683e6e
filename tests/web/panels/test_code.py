"""The code debugger on the page."""

import json
import re

import pytest
from playwright.sync_api import expect

from benchmarks.inputs import pattern
from support.debugging import drop_on_editor, editor, finished, open_debug, report, run, write
from support.samples import ROOT
from support.visitor import answers_to, assert_accessible, button, expect_solved, give, open_tab, paste

JETS = pattern(1, 300)

BUG, FIX = "x + dx <= 7", "x + dx < 7"
SOLVER = f"""from shapes import SHAPES

def fits(cells, dx, dy, tower):
    for x, y in cells:
        if not 0 <= {BUG} or y + dy < 0 or (x + dx, y + dy) in tower:
            return False
    return True

def solve(jets):
    tower, height, turn = set(), 0, 0
    for number in range(2022):
        cells = [(x + 2, y + height + 3) for x, y in SHAPES[number % 5]]
        while True:
            dx = 1 if jets[turn % len(jets)] == ">" else -1
            turn += 1
            if fits(cells, dx, 0, tower):
                cells = [(x + dx, y) for x, y in cells]
            if not fits(cells, 0, -1, tower):
                break
            cells = [(x, y - 1) for x, y in cells]
        tower.update(cells)
        height = max(height, *(y + 1 for _, y in cells))
    return height
"""
SHAPES = """SHAPES = [
    [(0, 0), (1, 0), (2, 0), (3, 0)],
    [(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)],
    [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)],
    [(0, 0), (0, 1), (0, 2), (0, 3)],
    [(0, 0), (1, 0), (0, 1), (1, 1)],
]
"""


def outcome(page):
    return page.get_by_test_id("outcome")


def file_tabs(page):
    return page.get_by_role("list", name="Files").locator("[aria-current]")


@pytest.mark.every_browser
def test_from_a_pasted_solver_to_its_line_and_its_fix(page, site):
    open_debug(page, site, JETS)
    page.get_by_label("Your solver’s output").focus()
    paste(page, SOLVER)
    expect(editor(page)).to_contain_text("def solve(jets):")
    run(page).get_by_role("list", name="Calls to try").get_by_role("button").first.click()
    expect(report(page)).to_contain_text("needs the module shapes")
    picked = {"name": "copy.py", "mimeType": "text/plain", "buffer": SHAPES.replace("\n", "\r\n").encode("utf-16")}
    page.get_by_test_id("missing-file").set_input_files(picked)

    finding = page.get_by_test_id("finding")
    expect(finding).to_have_attribute("data-stage", "simulation")
    finished(page)
    expect(editor(page).locator(".likeliest, .suspect").filter(has_text=BUG)).to_be_visible()
    expect(finding.locator("canvas")).to_have_count(2)
    fall, step = finding.get_by_role("slider"), page.get_by_test_id("step")
    at_fault = step.text_content()
    page.get_by_role("slider", name="Lines that ran").press("Home")
    expect(button(page, "Previous line")).to_be_disabled()
    expect(fall).not_to_have_attribute("aria-valuetext", re.compile("Rests"))
    button(page, "Next line").click()
    expect(step).to_contain_text("Step 2 of")
    button(page, "To the fault").click()
    expect(step).to_have_text(at_fault)
    expect(page.get_by_role("list", name="Variables")).to_contain_text("dx = 1")
    assert_accessible(page)

    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 390, "height": 844})
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    write(page, SOLVER.replace(BUG, FIX))
    expect(report(page)).to_contain_text("about the code as it was")
    editor(page).press("ControlOrMeta+Enter")
    expect(outcome(page)).to_have_attribute("data-outcome", "right")
    finished(page)
    give(page, JETS[1:])
    expect(outcome(page)).to_have_count(0)


def test_a_reruns_verdict_is_brought_into_view(page, site):
    page.set_viewport_size({"width": 1280, "height": 760})
    open_debug(page, site, JETS, "Python code")
    whole = SOLVER.replace("from shapes import SHAPES", SHAPES) + "print(solve(input()))"
    run(page, whole)
    run(page, whole.replace(BUG, FIX))
    expect(outcome(page)).to_have_attribute("data-outcome", "right")
    expect(outcome(page)).to_be_in_viewport(ratio=1)


def test_code_is_never_lost_run_unasked_or_shared(page, site):
    notebook = {
        "cells": [{"cell_type": "markdown", "source": ["# Day 17"]}, {"cell_type": "code", "source": ["6 * 7"]}]
    }
    open_debug(page, site, JETS[:50], "Python code")
    drop_on_editor(page, {"day17.py": SOLVER, "notes.ipynb": json.dumps(notebook), "input.txt": JETS})
    expect(file_tabs(page)).to_have_text(["day17.py", "notes.ipynb"])
    expect(editor(page)).to_have_text("# %%6 * 7")
    expect_solved(page, JETS)
    button(page, "Remove notes.ipynb").click()
    button(page, "Undo").click()
    button(page, "day17.py").click()

    # The page's own keys are for the chamber, but not while the editor has them.
    editor(page).press("ControlOrMeta+Home")
    page.keyboard.type("# ? kept\n")
    expect(page.get_by_role("dialog")).to_have_count(0)
    open_tab(page, "Table")
    open_tab(page, "Debug")
    paste(page, "import os\nprint(os.name)")
    expect(editor(page)).to_contain_text("os.name")
    button(page, "Undo").click()
    drop_on_editor(page, {"huge.py": "#" * 1_000_000})
    expect(page.get_by_role("alert").filter(has_text="too much code")).to_be_visible()
    drop_on_editor(page, {"broken.ipynb": "{"})
    expect(page.get_by_role("alert").filter(has_text="not a Jupyter notebook")).to_be_visible()

    page.reload()
    expect(file_tabs(page)).to_have_text(["day17.py", "notes.ipynb"])
    expect(editor(page)).to_contain_text("# ? kept")
    assert report(page).get_attribute("data-phase") is None

    other_tab = page.context.new_page()
    open_debug(other_tab, site, JETS, "Python code")
    editor(other_tab).press("ControlOrMeta+Home")
    other_tab.keyboard.type("# from the other tab")
    expect(editor(page)).to_contain_text("# from the other tab# ? kept")
    other_tab.close()

    def link():
        button(page, "Share").click()
        address = page.get_by_role("textbox", name="Link")
        expect(address).to_have_value(re.compile("#v"))
        text = address.input_value()
        page.keyboard.press("Escape")
        return text

    with_code = link()
    write(page, "other = 1")
    assert link() == with_code


def test_a_sample_shows_its_two_moments_and_touches_nothing_of_the_users(page, site):
    title = (ROOT / "web/panels/debug/code/samples/weak_key.py").read_text().split('"""')[1]
    open_debug(page, site, JETS, "Python code")
    write(page, "mine = 1")
    button(page, title).click()
    expect(finished(page).get_by_test_id("finding")).to_have_attribute("data-stage", "cycle")
    expect(page.get_by_test_id("confusion").locator("canvas").first).to_be_visible()
    assert answers_to(JETS)[0] not in report(page).text_content()
    button(page, "My code").click()
    expect(editor(page)).to_have_text("mine = 1")
    expect_solved(page, JETS)

    button(page, title).click()
    give(page, JETS[1:])
    expect(editor(page)).to_have_text("mine = 1")
