"""The conditions that no real tower is known to break alone, on rows made for the purpose."""

from rockfall.proof.conditions import Moment, Proof, Shaft, Track, find_flaw

# Rows 1 to 3 are the bottom front's, 7s the shaft, and 9 the top. A period adds two rows to each.
BEFORE = Moment([1, 2, 3, *[7] * 8, 9], 0, 0)
AFTER = Moment([5, 5, 1, 2, 3, *[7] * 10, 9], 0, 0)
PROOF = Proof(10, 2, (Shaft(row=5, rows=2),))
TOP = Track(12, 13, {})


def flaw(track):
    return find_flaw(PROOF, BEFORE, AFTER, [TOP, Track(1, 2, {7: 0, 5: 0}), track], jets=2, tallest=1)


def test_a_rock_may_cross_the_block():
    assert flaw(Track(4, 5, {7: 3, 5: 3})) is None


def test_a_rock_may_not_drift_in_the_block():
    assert "another column" in flaw(Track(4, 5, {7: 3, 5: 2}))


def test_a_rock_may_not_rest_in_or_just_above_the_block():
    assert "rests inside" in flaw(Track(5, 6, {7: 3, 5: 3}))
    assert "rests inside" in flaw(Track(7, 8, {7: 3}))
    assert flaw(Track(8, 9, {})) is None
