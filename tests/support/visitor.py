"""What any visitor does with the page, and what they must then see."""

from playwright.sync_api import expect

from rockfall import solve
from rockfall.puzzle.counts import PART_1, PART_2


def jets_box(page):
    return page.get_by_label("Jet pattern", exact=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def answers_to(jets):
    solution = solve(jets)
    return [str(solution.height(rocks)) for rocks in (PART_1, PART_2)]


def expect_solved(page, jets):
    """The page holds these jets, and both of their answers."""
    expect(jets_box(page)).to_have_value(jets)
    for part, answer in zip(("part1", "part2"), answers_to(jets), strict=True):
        expect(page.get_by_test_id(part)).to_have_text(answer)


def give(page, jets):
    jets_box(page).fill(jets)
    expect_solved(page, jets)
