"""Each clause of the conditions, on rows made so that it alone decides."""

from array import array

import pytest

from rockfall import Rules
from rockfall.proof.conditions import Flaw, Proof, Shaft, check_blocks, check_fall, check_rows, check_wall
from rockfall.proof.replay import Replay

RULES = Rules(8, 0, 0, ["#\n#\n#\n#\n#", "#"])  # the tallest shape is 5 rows
POST, DOT = RULES.parsed_shapes
BASE = 3


def moment(rows, jet=0):
    return Replay("<>", RULES, array("I", rows), jet=jet)


def flaw(check, *args):
    try:
        check(*args)
    except Flaw as found:
        return str(found)
    return ""


def grown(rows, shafts, finished):
    """What a period has to make of those rows."""
    rows = list(rows)
    for shaft in reversed(shafts):
        rows[shaft.row : shaft.row] = rows[shaft.row : shaft.top]
    return [*rows[:BASE], *[1] * finished, *rows[BASE:]]


def changed(rows, row, column=0):
    return [cells ^ (at == row) << column for at, cells in enumerate(rows)]


def rows_flaw(proof, before, after, lowest=BASE + 1, jet=0):
    return flaw(check_rows, proof, moment(before), moment(after, jet), lowest)


ONE_FRONT = Proof(0, 2)
TOWER = list(range(10, 18))


def test_a_period_ends_with_its_first_shape_and_jet():
    after = grown(TOWER, (), 1)
    assert rows_flaw(ONE_FRONT, TOWER, after) == ""
    assert "shape" in rows_flaw(Proof(0, 3), TOWER, after)
    assert "jet" in rows_flaw(ONE_FRONT, TOWER, after, jet=1)


def test_no_rock_rests_on_the_floor():
    assert rows_flaw(ONE_FRONT, TOWER, [1, *TOWER], lowest=1) == ""
    assert "floor" in rows_flaw(ONE_FRONT, [1] * 8, [1] * 9, lowest=0)


def test_the_lowest_front_rises():
    assert "does not rise" in rows_flaw(ONE_FRONT, TOWER, TOWER)
    assert "does not rise" in rows_flaw(Proof(0, 2, (Shaft(9, 2), Shaft(20, 4))), [1] * 40, [1] * 46)


def test_a_shaft_lies_over_the_lowest_row_in_play():
    assert rows_flaw(Proof(0, 2, (Shaft(BASE + 1, 2),)), [1] * 20, [1] * 23) == ""
    assert "under the rows" in rows_flaw(Proof(0, 2, (Shaft(BASE, 2),)), [1] * 20, [1] * 23)
    assert "under the rows" in rows_flaw(Proof(0, 2, (Shaft(0, 2), Shaft(9, 2))), [1] * 20, [1] * 25)


@pytest.mark.parametrize("shafts", [(), (Shaft(12, 2),), (Shaft(12, 2), Shaft(24, 4))], ids=len)
def test_every_row_in_play_is_compared_and_no_other(shafts):
    before = [*range(10, 16), *[7] * 30, 20, 21]
    after, proof = grown(before, shafts, 2), Proof(0, 2, shafts)
    assert rows_flaw(proof, before, after) == ""
    assert [y for y in range(len(after)) if not rows_flaw(proof, before, changed(after, y))] == [*range(BASE + 2)]
    assert [y for y in range(len(before)) if not rows_flaw(proof, changed(before, y), after)] == [*range(BASE)]


@pytest.mark.parametrize(
    ("shafts", "finished", "rows"),
    [
        # The lower front climbs 7 rows, so the 7 rows under each edge of the block must match.
        ([Shaft(20, 10)], 7, [*range(13, 20), *range(23, 30)]),
        # It climbs one row, but a rock reads five: two of them lie past the block's second copy.
        ([Shaft(20, 2)], 1, [19, 20, 21, 22, 23]),
        # Under the upper block, the front climbs 6 + 2 rows.
        ([Shaft(10, 2), Shaft(30, 10)], 6, [*range(4, 12), *range(22, 30), *range(32, 40)]),
    ],
)
def test_the_rows_above_a_block_repeat_it(shafts, finished, rows):
    def flaw_with_odd_row(y):
        before = changed([1] * 50, y, 1)
        return rows_flaw(Proof(0, 2, tuple(shafts)), before, grown(before, shafts, finished))

    assert [y for y in range(BASE, 50) if "do not repeat" in flaw_with_odd_row(y)] == rows


@pytest.mark.parametrize(
    ("shafts", "height", "expected"),
    [
        ([(0, 2)], 7, ""),
        ([(0, 2)], 6, "outside"),
        ([(0, 3)], 20, "whole number"),
        ([(0, 2), (7, 4)], 16, ""),
        ([(0, 2), (7, 4)], 15, "outside"),
        ([(0, 2), (6, 4)], 20, "overlaps"),
        ([(0, 2), (7, 5)], 20, "whole number"),
        ([], 0, ""),
    ],
)
def test_blocks_are_whole_patterns_apart_in_the_tower(shafts, height, expected):
    found = flaw(check_blocks, Proof(0, 2, tuple(map(Shaft._make, shafts))), moment([1] * height))
    assert expected in found if expected else not found


@pytest.mark.parametrize(("shape", "lowest"), [(DOT, 10), (POST, 6)], ids=["dot", "post"])
def test_no_rock_rests_in_a_block_or_just_above_it(shape, lowest):
    inside = [y for y in range(30) if "inside" in flaw(check_fall, Shaft(10, 2), shape, y, {12: 3, 10: 3}, 5)]
    assert inside == [*range(lowest, 17)]


def test_a_rock_leaves_a_block_in_the_column_that_it_entered():
    assert "another column" in flaw(check_fall, Shaft(10, 2), DOT, 4, {12: 3, 10: 2}, 5)


# Columns 2 and 3 are hidden under row 22 + 5, and a period adds 3 rows.
HIDING = Proof(0, 2, (Shaft(20, 2),), hidden=0b1100)


def test_the_seam_is_over_the_highest_block():
    assert Proof(0, 2, (Shaft(1, 2), Shaft(10, 4), Shaft(30, 2))).seam(5) == 37


@pytest.mark.parametrize(("column", "first"), [(1, BASE + 1), (2, 30), (3, 30), (4, BASE + 1)])
def test_only_hidden_columns_may_differ_and_only_under_the_seam(column, first):
    before, after = [1] * 35, [1] * 38
    assert [y for y in range(38) if rows_flaw(HIDING, before, changed(after, y, column))] == [*range(first, 38)]


def test_a_wall_is_whole_in_the_rows_in_play_and_in_those_that_a_period_adds():
    def holes(before, after):
        return flaw(check_wall, HIDING, moment(before), moment(after), BASE + 1, DOT, 2)

    before, after = [0b100] * 35, [0b100] * 38
    assert [y for y in range(35) if holes(changed(before, y, 2), after)] == [*range(BASE, 27)]
    assert [y for y in range(38) if holes(before, changed(after, y, 2))] == [27, 28, 29]
