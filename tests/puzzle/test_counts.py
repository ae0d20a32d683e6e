import pytest
from hypothesis import given
from hypothesis import strategies as st

from rockfall import InputError
from rockfall.puzzle.counts import MAX_ROCKS, read_count


@given(st.integers(0, MAX_ROCKS), st.sampled_from(["", ",", "_", " ", "\u202f", "'"]))
def test_separators(count, separator):
    assert read_count(f" {count:,}\n".replace(",", separator)) == count


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("1e12", 10**12),
        ("1E+23", 10**23),
        ("2.5e30", 25 * 10**29),
        ("10^12", 10**12),
        ("10 ** 100", 10**100),
        ("10¹²", 10**12),
        ("10¹⁰⁰ − 1", 10**100 - 1),
        ("5*10^9", 5 * 10**9),
        ("2.5 × 10⁹", 25 * 10**8),
        ("1.000.000", 10**6),
        ("2^64", 2**64),
        ("10^30 + 7", 10**30 + 7),
        ("1e12-1", 10**12 - 1),
    ],
)
def test_powers_are_exact(text, count):
    assert read_count(text) == count


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *(
            (text, "not a count")
            for text in ["", "-1", "1.000", "1,5", "12,34,567", "¹²", "1.000.00", "2*3", "ten", "1e-3", "٣"]
        ),
        ("1.25e1", "not a whole number"),
        ("1 - 2", "negative"),
        *((text, "limit") for text in ["10^100 + 1", "1e101", "9^999999999", "9" * 5000]),
    ],
)
def test_names_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        read_count(text)
