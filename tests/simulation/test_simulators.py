import pytest
from hypothesis import given

from benchmarks.inputs import rule_set
from rockfall.puzzle.jets import EXAMPLE
from rockfall.puzzle.rules import PUZZLE, draw_row
from rockfall.simulation.chamber import Chamber
from rockfall.simulation.fast.pile import Pile
from support.samples import BOTTOMLESS, NEARLY_REPEATED, case, patterns, rules


def test_the_first_rock_move_by_move():
    assert list(Chamber(EXAMPLE).moves()) == [
        ("push", 3, 3, 0),
        ("fall", 3, 2, 0),
        ("blocked", 3, 2, 1),
        ("fall", 3, 1, 1),
        ("blocked", 3, 1, 2),
        ("fall", 3, 0, 2),
        ("push", 2, 0, 3),
        ("rest", 2, 0, 3),
    ]


def test_rocks_rest_on_each_other():
    chamber = Chamber("<")
    for _ in range(3):
        chamber.drop()
    picture = [draw_row(row, 7) for row in reversed(chamber.rows)]
    assert picture == ["..#....", "..#....", "###....", ".#.....", "###....", ".#.....", "####..."]


def assert_simulators_agree(jets, rules, rocks):
    pile, chamber = Pile(jets, rules), Chamber(jets, rules)
    while len(pile.landings) < rocks:
        pile.drop_batch()
    for landing in pile.landings:
        height = chamber.height
        _, x, y, _ = chamber.drop()
        assert (landing.x, landing.depth, landing.added) == (x, height - y, chamber.height - height)
    assert ([*pile.depths.rows(0, pile.depths.height)], pile.jet) == (chamber.rows, chamber.jet)
    return pile


@given(patterns(600), rules)
def test_fast_equals_plain(jets, rules):
    assert_simulators_agree(jets, rules, 200)


@pytest.mark.parametrize(
    ("jets", "rules"),
    [
        (BOTTOMLESS, PUZZLE),
        (case("deep-well")["jets"], PUZZLE),
        (NEARLY_REPEATED, PUZZLE),
        *map(rule_set, [6, 20, 37, 54, 70, 119]),
    ],
    ids=range(9),
)
def test_fast_equals_plain_when_rocks_cross_whole_spans(jets, rules):
    pile = assert_simulators_agree(jets, rules, 2500)
    assert max(landing.depth for landing in pile.landings) > 150
