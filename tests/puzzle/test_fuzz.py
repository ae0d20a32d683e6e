"""Whatever a reader is given, it returns a value or raises our own error."""

import json
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from rockfall import RockfallError, Rules, solve
from rockfall.basics.text import decode
from rockfall.certificate import write_certificate
from rockfall.checker import verify
from rockfall.puzzle.counts import MAX_ROCKS, read_count
from rockfall.puzzle.jets import read_jets
from support.samples import BOTTOMLESS

SOLUTION = solve(BOTTOMLESS)
CERTIFICATE = write_certificate(SOLUTION)
values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 40) | st.integers() | st.floats() | st.text("#.\n<> x"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["row", "rows", "start"]), inner),
    max_leaves=5,
)


@given(st.binary() | st.text("<>\n\r ,'&lt;x＜\ufeff").map(str.encode))
def test_jets(data):
    with suppress(RockfallError):
        assert set(read_jets(decode(data)).pattern) in ({"<"}, {">"}, {"<", ">"})


@given(st.text() | st.text("0129,._ eE^*+-", max_size=12))
def test_counts(text):
    with suppress(RockfallError):
        count = read_count(text)
        assert type(count) is int
        assert 0 <= count <= MAX_ROCKS


@given(st.dictionaries(st.sampled_from(["width", "left", "gap", "shapes"]), values) | values)
def test_rules(data):
    with suppress(RockfallError):
        assert solve("<>>", Rules.from_json(data), budget=1).height(1) > 0


@given(st.sampled_from(["cycle", "proof"]), st.data(), values)
def test_certificate_fields(part, choose, value):
    data = json.loads(CERTIFICATE)
    data[part][choose.draw(st.sampled_from(sorted(data[part])))] = value
    with suppress(RockfallError):
        assert verify(json.dumps(data), max_pushes=100_000).cycle == SOLUTION.cycle


@given(st.integers(0, len(CERTIFICATE)), st.integers(0, 3), st.text('0123456789-.e"{}[],:<>#', max_size=3))
def test_certificate_text(at, cut, insert):
    with suppress(RockfallError):
        verdict = verify(CERTIFICATE[:at] + insert + CERTIFICATE[at + cut :], max_pushes=100_000)
        assert verdict.cycle == solve(verdict.jets, verdict.rules).cycle
