"""Where a paste or a drop goes."""

import pytest
from playwright.sync_api import expect

from benchmarks.inputs import pattern
from support.visitor import drop, expect_solved, give, paste

JETS = pattern(1, 300)
CODE = "import sys\nfor line in sys.stdin:\n    print(line.count('<'))\n"


@pytest.mark.parametrize("hand_over", [paste, lambda page, text: drop(page, text, "day17.py")], ids=["paste", "drop"])
def test_code_opens_debug_and_leaves_the_input(page, site, hand_over):
    page.goto(site)
    give(page, JETS)
    hand_over(page, CODE)
    expect(page.get_by_role("tabpanel").get_by_text("sys.stdin")).to_be_visible()
    expect_solved(page, JETS)
