import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rockfall import InputError, solve
from rockfall.basics.jobs import finish
from rockfall.diagnosis.lab.lab import Lab
from rockfall.lesson.arithmetic import read_sum
from rockfall.lesson.course import plan
from rockfall.lesson.pattern import JETS
from rockfall.lesson.worksheet import Worksheet

TRUTH = solve(JETS)
SHEET = Worksheet(TRUTH, finish(plan(Lab(TRUTH))).cycle)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (" 15 ", 15),
        ("66,666,666,665", 66_666_666_665),
        ("66 666 666 665", 66_666_666_665),
        ("32-17", 15),
        ("41 \u2212 21", 20),
        ("(10^12 - 17) // 15", 66_666_666_665),
        ("(10**12-17)%15", 8),
        ("(1e+12 - 17 - 8) / 15", 66_666_666_665),
        ("21 + 1_000 \u00d7 20 + 11", 20_032),
        ("21+1000x20", 20_021),
        ("100 // 7 * 7", 98),
        ("2 - 5", -3),
    ],
)
def test_a_sum_as_typed(text, value):
    assert read_sum(text) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(10^12 - 17) / 15", "Use // to round down"),
        ("66666666665.53", "not a whole number"),
        ("(1 + 2", "never closed"),
        ("1 + 2)", "not a whole number"),
        ("1 +", "not a whole number"),
        ("15 rocks", "not a whole number"),
        ("", "not a whole number"),
        ("1 % 0", "divides by 0"),
        ("9**9**9", "not a whole number"),
        ("1+" * 200, "up to 200 characters"),
        ("(" * 200, "not a whole number"),
    ],
    ids=lambda value: value[:16],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_sum(text)


@given(st.text("0123456789+-*/%()^e, .x", max_size=30) | st.text())
def test_any_text_is_a_number_or_a_refusal(text):
    with suppress(InputError):
        assert type(read_sum(text)) is int


sums = st.recursive(
    st.integers(1, 10**13).map(str),
    lambda inner: (
        st.tuples(inner, st.sampled_from(["+", " - ", "*", "//", " % "]), inner).map("".join) | inner.map("({})".format)
    ),
    max_leaves=6,
)


@given(sums)
def test_a_sum_means_what_it_means_in_python(text):
    with suppress(ZeroDivisionError):
        expected = eval(text)
        assert read_sum(text) == expected


@pytest.mark.parametrize(
    ("term", "text", "words"),
    [
        ("lead_in", "17", "counts rocks"),
        ("period", "32", "lead-in in it too"),
        ("period", "32 - 17 + 1", "one rock twice"),
        ("gain", "41", "lead-in in it too"),
        ("cycles", "10^12 // 15", "lead-in has used up"),
        ("cycles", "(10^12 - 32) // 15", "first cycle too"),
        ("rest", "10^12 % 15", "lead-in has used up"),
        ("remainder", "32", "lead-in in it too"),
        ("remainder", "12", "empty chamber"),
        ("remainder", "8 * 20 // 15", "An average"),
        ("answer", "21 + 66666666665 * 20", "leaves out the remainder"),
        ("answer", "66666666665 * 20 + 11", "leaves out the lead-in"),
        ("answer", "21 + 66666666665 * 20 + 8", "remainder's rocks"),
        ("answer", "5", "Add the lead-in's rows"),
    ],
)
def test_a_usual_slip_is_named_without_a_figure(term, text, words):
    objection = SHEET.objection(term, read_sum(text))
    assert words in objection
    assert not re.search(r"\d", objection)


def test_only_the_right_term_passes():
    for term, value in SHEET.terms.items():
        assert [SHEET.objection(term, value + off) is None for off in (-1, 0, 1)] == [False, True, False]
