"""The pictures of what the sandbox found."""

import pytest

from rockfall import solve
from rockfall.bridge import Big, programs
from rockfall.errors import InputError
from rockfall.puzzle.jets import EXAMPLE

FALL = {"jets": EXAMPLE, "rock": 2, "low": 0, "rows": [0b0111100, *[0] * 7], "picture": "##"}


def test_their_fall_has_their_shape_and_may_meet_the_line_break():
    pair = programs.falls(**FALL, moves=[("push", 3, 4, 40), ("rest", 3, 1, 40)])
    true, theirs = pair["true"], pair["mistaken"]
    assert (true["moves"][-1]["x"], true["moves"][-1]["y"]) == (solve(EXAMPLE).tower.rock(2).x, 1)
    assert [side["parsedShapes"][side["shape"]]["height"] for side in (true, theirs)] == [3, 1]
    assert [(move["x"], move["lineBreak"]) for move in theirs["moves"]] == [(3, True), (3, True)]


def test_the_two_moments_are_drawn():
    assert [top["stretch"]["after"] for top in programs.confusion(EXAMPLE, 5, 40)["tops"]] == [Big(5), Big(40)]


@pytest.mark.parametrize("forged", [{"rock": 0}, {"rock": 10**12}, {"rock": 1.5}, {"rows": [0] * 999}, {"moves": []}])
def test_forged_figures_are_refused(forged):
    with pytest.raises(InputError, match="too large to draw"):
        programs.falls(**FALL | {"moves": [("rest", 3, 1, 0)]} | forged)
