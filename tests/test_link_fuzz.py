"""A link gives back what was put in, or our own error: never anything else."""

import re
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from rockfall import InputError
from rockfall.link import MAX_ROW, MAX_SETTING, PANELS, UNITS, Link, read_link, write_link
from rockfall.puzzle.counts import MAX_ROCKS
from support.samples import patterns, rules
from support.sealing import DIGITS, field, sealed

# Runs of < are leading zeros, which matter most around the edge of a group of 256 jets.
jets = st.builds(
    lambda run, rest, repeats: ("<" * run + rest) * repeats, st.integers(0, 520), patterns(), st.integers(1, 3)
)
links = st.builds(
    Link,
    jets=jets | patterns(600),
    rules=rules,
    rock=st.integers(0, MAX_ROCKS),
    move=st.none() | st.integers(0, MAX_SETTING),
    rows=st.integers(1, MAX_SETTING),
    row=st.none() | st.integers(0, MAX_ROW),
    rate=st.integers(1, MAX_SETTING),
    unit=st.sampled_from(UNITS),
    panel=st.sampled_from(PANELS),
    step=st.integers(1, MAX_SETTING),
).map(lambda link: link if link.panel == "learn" else link._replace(step=1))


def spliced(text, data, inserts):
    at = data.draw(st.integers(0, len(text)))
    return text[:at] + data.draw(inserts) + text[at + data.draw(st.integers(0, 8)) :]


@given(links)
def test_round_trip(link):
    fragment = write_link(link)
    assert re.fullmatch("#[0-9A-Za-z]+", fragment)
    assert read_link(fragment) == link


@given(links, st.data())
def test_a_damaged_link_is_never_another_link(link, data):
    damaged = spliced(write_link(link), data, st.text(DIGITS + "%#- ", max_size=8) | st.text(max_size=3))
    with suppress(InputError):
        assert read_link(damaged) == link


def check(text):
    with suppress(InputError):
        link = read_link(text)
        assert read_link(write_link(link)) == link


@given(st.text() | st.text(DIGITS + "%# ").map("#v1".__add__))
def test_any_text(text):
    check(text)


@given(st.lists(st.integers(0, 9) | st.integers(0, 62**61 - 1), max_size=30), st.text(DIGITS, max_size=90))
def test_any_fields_behind_a_true_check(numbers, rest):
    check(sealed("".join(map(field, numbers)) + rest))


@given(links, st.data())
def test_a_changed_body_behind_a_true_check(link, data):
    fragment = write_link(link)
    check(sealed(spliced(fragment[12:], data, st.text(DIGITS, max_size=8)), version=fragment[2]))
