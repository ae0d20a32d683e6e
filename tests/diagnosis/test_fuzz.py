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
from rockfall.diagnosis.matching.comparing import read_output
from rockfall.diagnosis.reading.answers import read_answers
from rockfall.diagnosis.reading.numbers import read_typed
from rockfall.diagnosis.report import Report
from rockfall.puzzle.counts import MAX_ROCKS
from rockfall.puzzle.jets import EXAMPLE
from support.samples import patterns, rules

SOLUTION = solve(EXAMPLE)
CASE = Case(SOLUTION)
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
def test_any_output(text):
    with suppress(RockfallError):
        answers, readings = finish(read_output(CASE, text))
        assert answers or readings
        assert all(0 <= reading.rock <= MAX_ROCKS + 1 for reading in readings)


@given(logs)
def test_answers(text):
    assert set(read_answers(text, SOLUTION)) <= {1, 2}
    with suppress(RockfallError):
        assert abs(read_typed(text).value) <= MAX_ROCKS


@given(st.integers(0, 60), st.integers(5, 60), st.sampled_from([", ", " ", "\n", "\r\n", ";", "\t"]))
def test_any_stretch_of_the_true_heights_is_right(start, count, separator):
    text = separator.join(str(SOLUTION.height(rock)) for rock in range(start, start + count))
    assert finish(read_output(CASE, text)).readings[0].correct is True


@settings(max_examples=settings().max_examples // 2)
@given(outputs)
def test_the_panel_gets_a_reply(text):
    session.hold(SOLUTION)
    reply = finish(debugging.diagnose(output=text), encode)
    assert encode(reply)
    assert bool(reply["output"] or reply["parts"]) + ("output" in reply["errors"]) == bool(text.strip())


@settings(max_examples=settings().max_examples // 20)
@given(patterns(20), rules, st.integers(-2, 2))
def test_any_pattern_and_rules(jets, rules, error):
    case = Case(solve(jets, rules, 50_000))
    report = finish(Report(case, {1: case.right(1) + error}).work())
    assert json.loads(json.dumps(report.to_json()))["correct"] is (error == 0)


@pytest.mark.parametrize("piece", [" ", "1", "1,", "1,000", "|", "-", "{\n", "],[", "rock ", "height=", '"', "1:"])
def test_long_repetitive_text_does_not_make_a_pattern_backtrack(piece):
    # A quadratic search of this much text would run into the suite's time limit.
    text = f"x{piece * (100_000 // len(piece))}x"
    with pytest.raises(RockfallError, match="not understood"):
        finish(read_output(CASE, text))
