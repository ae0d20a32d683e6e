"""The rocks and rows that the page is sent."""

import pytest

from rockfall import InputError
from rockfall.basics.jobs import finish
from rockfall.bridge import solving, viewing
from rockfall.puzzle.examples import examples
from rockfall.puzzle.jets import EXAMPLE
from rockfall.puzzle.rules import PUZZLE
from support.samples import BOTTOMLESS
from support.stage import brute_force


def open_input(text):
    return finish(solving.open(text, PUZZLE.to_json()))


def owners_in(stretch):
    low, after = stretch["low"].value, stretch["after"].value
    rocks = zip(stretch["shape"], stretch["x"], stretch["y"], stretch["age"], strict=True)
    return [
        ((x + dx, low + y + dy), after - age)
        for shape, x, y, age in rocks
        for dx, dy in PUZZLE.parsed_shapes[shape].cells
    ]


@pytest.mark.parametrize("jets", [EXAMPLE, BOTTOMLESS])
def test_a_stretch_sent_in_slices_has_each_rock_once(jets):
    open_input(jets)
    rows = range(101, 2600)
    sent = sorted(owners_in(finish(viewing.stretch(rows.start, rows.stop, 1500))))
    owners = brute_force(jets, 1500)[1]
    inside = {rock for (_, y), rock in owners.items() if y in rows}
    assert sent == sorted((cell, rock) for cell, rock in owners.items() if rock in inside)


def test_the_floor_can_be_seen_from_the_last_rock():
    open_input(EXAMPLE)
    stretch = finish(viewing.stretch(0, 4, 10**100))
    assert list(stretch["y"]) == [0, 1, 3, 3]
    assert set(stretch["age"]) == {2**31 - 1}


def test_drops_are_sent_for_every_nth_rock():
    open_input(EXAMPLE)
    sent = finish(viewing.drops(first=10, last=35, stride=10, moves=False, rows=5))
    chambers = [brute_force(EXAMPLE, rocks)[0] for rocks in (10, 20, 30)]
    assert [(drop["height"].value, drop["lastJet"] + 1) for drop in sent["drops"]] == [
        (chamber.height, chamber.jet) for chamber in chambers
    ]


def test_requests_past_the_limits_are_refused():
    open_input(EXAMPLE)
    with pytest.raises(InputError, match="At most 20,000 rows"):
        finish(viewing.stretch(0, 20_001, 5))
    with pytest.raises(InputError, match="not that high"):
        viewing.reaching(10**101)


def test_every_example_is_proved_and_is_what_it_says():
    solved = {name: open_input(text) for name, text in examples().items()}
    assert all(each["cycle"] for each in solved.values())
    assert [name for name, each in solved.items() if each["fronts"] == 2] == ["A bottomless shaft"]
    assert len(solved["10,091 random jets"]["pattern"]) == 10_091
    assert viewing.opening()["solved"] == solved["Puzzle example"]
