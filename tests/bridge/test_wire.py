"""The bridge's dispatcher, and its format from both ends."""

import subprocess
from array import array

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rockfall import bridge
from rockfall.bridge import Big, handler
from rockfall.bridge.wire import decode, encode
from rockfall.errors import InputError
from tools.environment import ROOT

closed = []


@handler
def count(to, then=None):
    try:
        yield from range(to)
    finally:
        closed.append(to)
    if then == "refuse":
        raise InputError("Not that.")
    return 2**53 if then == "round" else Big(to)


def start(job, name="test_wire.count", **arguments):
    bridge.start(job, encode([name, arguments]))


def advance(job):
    kind, reply = bridge.advance(job)
    return kind, decode(reply)


def test_jobs_take_turns():
    start(1, to=2)
    start(2, to=1)
    outcomes = [advance(job) for job in (1, 2, 1, 2, 1)]
    assert outcomes == [("progress", 0), ("progress", 0), ("progress", 1), ("result", 1), ("result", 2)]


def test_a_cancelled_job_is_closed():
    start(1, to=99)
    advance(1)
    bridge.cancel(1)
    assert closed[-1] == 99
    with pytest.raises(KeyError):
        advance(1)


def test_our_own_errors_are_refusals():
    start(1, to=0, then="refuse")
    assert advance(1) == ("refusal", "Not that.")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("test_wire.count", "OverflowError"), ("wire.encode", "KeyError"), ("absent.call", "ModuleNotFoundError")],
)
def test_a_number_that_would_round_and_an_unmarked_function_are_faults(name, cause):
    start(1, name, to=0, then="round")
    kind, (summary, traceback) = advance(1)
    assert (kind, summary.split(":")[0]) == ("fault", cause)
    assert traceback.startswith("Traceback")


leaves = st.none() | st.booleans() | st.integers(1 - 2**53, 2**53 - 1) | st.text() | st.binary()
values = st.recursive(leaves, lambda inner: st.lists(inner) | st.dictionaries(st.text("ab1"), inner), max_leaves=10)


@given(values, st.integers(), st.floats(allow_nan=False, allow_infinity=False))
def test_values_survive_the_format(value, big, number):
    assert decode(encode([value, Big(big), number, str(big)])) == [value, big, number, str(big)]


def test_javascript_reads_and_writes_the_same_format():
    echo = """
        import { readFileSync } from "node:fs";
        import { decode, encode } from "./web/runtime/wire.js";
        const [same, arrays] = decode(new Uint8Array(readFileSync(0)));
        process.stdout.write(encode([same, arrays.map((array) => [array.constructor.name, ...array])]));"""
    same = [b"\0\xff\1", Big(-(10**100)), {"text": "＜\ud800\0", "empty": b""}, None, 0.1]
    message = encode([same, [array("h", [-1]), array("q", [2**62]), array("d", [0.5]), array("I")]])
    reply = subprocess.check_output(["node", "--input-type=module", "--eval", echo], input=message, cwd=ROOT)
    arrays = [["Int16Array", -1], ["BigInt64Array", 2**62], ["Float64Array", 0.5], ["Uint32Array"]]
    assert decode(reply) == [decode(encode(same)), arrays]
