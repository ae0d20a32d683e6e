import csv

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rockfall import InputError, NoProofError, Rules, solve
from rockfall.basics.jobs import finish
from rockfall.puzzle.jets import EXAMPLE
from rockfall.puzzle.rules import PUZZLE
from rockfall.simulation.chamber import Chamber
from rockfall.tower.table import csv_lines, entries, find_lookalikes
from support.samples import BOTTOMLESS, CASES, case, patterns, rules


def brute_force(jets, rules, rocks):
    """Each rock's picture and the outline after it, read off the plain simulator's rows."""
    chamber, columns, looks = Chamber(jets, rules), [0] * rules.width, []
    for _ in range(rocks):
        picture = chamber.shape.picture
        rest = chamber.drop()
        for y, row in enumerate(chamber.rows[rest.y : rest.y + rules.tallest], rest.y):
            columns = [max(height, y + 1) if row >> x & 1 else height for x, height in enumerate(columns)]
        looks.append((picture, tuple(height - min(columns) for height in columns)))
    return looks


def lookalikes(tower, number):
    return finish(find_lookalikes(tower, number))


def test_the_example_table():
    with (CASES / "example_outline.tsv").open() as file:
        expected = list(csv.DictReader(file, delimiter="\t"))
    table = list(csv.DictReader(csv_lines(PUZZLE, entries(solve(EXAMPLE).tower, 1, 2010))))
    assert [{name: table[int(row["rock"]) - 1][name] for name in row} for row in expected] == expected


@settings(max_examples=30)
@given(patterns(), rules, st.integers(1, 200))
def test_outlines_equal_brute_force_from_any_rock(jets, rules, first):
    table = entries(solve(jets, rules, budget=10_000).tower, first, 200)
    found = [(rules.shapes[rock.shape], outline) for rock, outline in table]
    assert found == brute_force(jets, rules, 200)[first - 1 :]


@settings(max_examples=40)
@given(patterns(20), rules, st.integers(1, 600))
@example("<", PUZZLE, 500)
@example("<", Rules(shapes=["##", "#", "##"]), 7)
@example(BOTTOMLESS, PUZZLE, 600)
@example(case("open-column")["jets"], PUZZLE, 300)
def test_lookalikes_equal_brute_force(jets, rules, number):
    looks = brute_force(jets, rules, 800)
    alike = lookalikes(solve(jets, rules, budget=10_000).tower, number)
    expected = [n for n, look in enumerate(looks, 1) if look == looks[number - 1]]
    assert list(alike.between(1, 800)) == expected
    assert list(alike.between(number, 800)) == [n for n in expected if n >= number]


def test_the_example_recurs_every_35_rocks():
    alike = lookalikes(solve(EXAMPLE).tower, 2000)
    assert list(alike.between(1, 150)) == [40, 75, 110, 145]
    assert list(alike.between(10**12 - 40, 10**12)) == [10**12 - 10]


@pytest.mark.parametrize("jets", ["<", BOTTOMLESS])
def test_an_outline_that_drifts_is_found_however_far_off(jets):
    assert list(lookalikes(solve(jets).tower, 10**50).between(1, 10**100)) == [10**50]


def test_a_trillion_rocks_on():
    tower = solve(EXAMPLE).tower
    ((far, outline),), ((near, same),) = entries(tower, 10**12, 10**12), entries(tower, 2010, 2010)
    assert (far.height, far.x, far.jet, outline) == (1514285714288, near.x, near.jet, same)


def test_hidden_rocks_keep_no_height():
    lines = list(csv_lines(PUZZLE, entries(solve(EXAMPLE).tower, 1, 2), is_hidden=lambda rock: rock == 2))
    assert lines[1:] == ['1,-,0,2,0,1,"0,0,1,1,1,1,0"\n', "2,+,4,2,,,\n"]


def test_bad_ranges_are_refused_before_the_first_entry():
    tower = solve(case("puzzle-size-1")["jets"] * 3 + "<", budget=1).tower
    with pytest.raises(InputError, match="from 1"):
        entries(tower, 0, 5)
    with pytest.raises(InputError, match="before it begins"):
        entries(tower, 5, 4)
    with pytest.raises(NoProofError):
        entries(tower, 1, tower.simulated + 1)
