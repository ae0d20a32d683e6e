"""Whatever a solver printed, reading and diagnosing it gives a value or our own error."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rockfall import RockfallError, solve
from rockfall.basics.jobs import finish
from rockfall.bridge import debugging, session
from rockfall.bridge.wire import encode
from rockfall.diagnosis.matching.case import Case
from rockfall.diagnosis.reading.drawings import is_drawing, read_drawing
from rockfall.diagnosis.reading.heights import read_answer, read_heights
from rockfall.diagnosis.report import Report
from rockfall.puzzle.counts import MAX_ROCKS
from rockfall.puzzle.jets import EXAMPLE
from rockfall.solvers.process import read_answers
from support.samples import patterns, rules

SOLUTION = solve(EXAMPLE)
WORDS = ["rock", "height", "h", "Part 1", "0", "1", "4", "17", "000", "9" * 120, "٣", *'\n\n\n ,,;:=.-|{}[]"\t\0#@']
logs = st.lists(st.sampled_from(WORDS) | st.text(max_size=2), max_size=40).map("".join)
numbers = st.integers(-2, 20) | st.integers(0, MAX_ROCKS)
tables = st.lists(st.tuples(numbers, numbers), max_size=6).map(lambda rows: "\n".join(f"{n} {h}" for n, h in rows))
drawings = (
    st.integers(2, 9)
    .flatmap(lambda width: st.lists(st.text("..##@", min_size=width, max_size=width).map("|{}|".format), max_size=12))
    .map("\n".join)
)
outputs = logs | tables | drawings | st.text("#.@|+- 01\n", max_size=80)


@given(outputs)
def test_heights(text):
    with suppress(RockfallError):
        heights = read_heights(text).heights
        assert list(heights) == sorted(heights)
        assert 0 <= min(heights) <= max(heights) <= MAX_ROCKS


@given(outputs)
def test_drawings(text):
    with suppress(RockfallError):
        drawing = read_drawing(text)
        assert 0 < max(drawing.rows) < 1 << drawing.width


@given(logs)
def test_answers(text):
    assert set(read_answers(text)) <= {1, 2}
    with suppress(RockfallError):
        assert abs(read_answer(text)) <= MAX_ROCKS


@given(st.lists(st.integers(0, 4), min_size=1, max_size=50), st.sampled_from([", ", " ", "\n", "\r\n", ";", "\t"]))
def test_a_list_is_read_back(steps, separator):
    heights = [1 + sum(steps[:count]) for count in range(len(steps))]
    text = separator.join(map(str, heights))
    assert list(read_heights(text).heights.values()) == heights


@settings(max_examples=settings().max_examples // 2)
@given(outputs)
def test_the_panel_gets_a_reply(text):
    session.hold(SOLUTION)
    reply = finish(debugging.diagnose("", "", text), encode)
    assert encode(reply)
    assert bool(reply["output"]) + ("output" in reply["errors"]) == bool(text.strip())


@settings(max_examples=settings().max_examples // 20)
@given(patterns(20), rules, st.integers(-2, 2))
def test_any_pattern_and_rules(jets, rules, error):
    case = Case(solve(jets, rules, 50_000))
    report = finish(Report(case, {1: case.right(1) + error}).work())
    assert json.loads(json.dumps(report.to_json()))["correct"] is (error == 0)


@pytest.mark.parametrize("piece", [" ", "1", "1,", "1,000", "|", "-", "{\n", "],[", "rock ", "height=", '"', "1:"])
def test_long_repetitive_text_does_not_make_a_pattern_backtrack(piece):
    # A quadratic search of this much text would run into the suite's time limit.
    text = f"x{piece * (400_000 // len(piece))}x"
    with suppress(RockfallError):
        assert not is_drawing(text)
        assert read_heights(text).heights
