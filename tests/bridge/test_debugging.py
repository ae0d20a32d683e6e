"""The Debug panel's handlers: whatever is typed gets a reply that can cross the bridge."""

from hypothesis import given, settings
from hypothesis import strategies as st

from rockfall import Rules, solve
from rockfall.basics.jobs import finish
from rockfall.bridge import debugging, keylab
from rockfall.bridge.session import hold
from rockfall.bridge.wire import encode
from rockfall.diagnosis.matching.patterns import generate
from rockfall.puzzle.jets import EXAMPLE
from support.samples import BOTTOMLESS

SOLUTIONS = [
    solve(EXAMPLE),
    solve("<"),
    solve(BOTTOMLESS),
    solve("<>>", Rules(1, 0, 0, ["#"])),
    solve(generate(20_000, 1), budget=1),
]
COUNTS = st.one_of(st.just(""), st.sampled_from(["0", "5", "15", "35", "53", "200", "10^100", "x"]))
ANSWERS = st.sampled_from(["", "0", "-7", "3068", "3070", "1514285714290", "1600000000003", "1e100", "1.5e12", "3.5"])
OUTPUTS = st.sampled_from(["", "1\n4\n6\n7\n9", "1\n4\n7\n9\n9", "period 10, gain 16", "|..####.|\n+-------+", "oops"])


@settings(max_examples=25)
@given(st.sampled_from(SOLUTIONS), st.tuples(ANSWERS, ANSWERS, OUTPUTS, *[COUNTS] * 5))
def test_any_mix_of_fields_gets_a_verdict_that_agrees_with_itself(solution, fields):
    hold(solution)
    reply = finish(debugging.diagnose(*fields))
    assert encode(reply)
    finding = reply["finding"]
    assert bool(finding["headline"]) == (reply["correct"] is False)
    assert finding["stage"] not in finding["cleared"]
    assert reply["correct"] is not False or reply["step"] or reply["causes"]


def test_a_field_that_cannot_be_read_leaves_the_others():
    hold(SOLUTIONS[0])
    reply = finish(debugging.diagnose(part1="3068", part2="many", output="oops", period="35", gain="5x"))
    assert set(reply["errors"]) == {"part2", "output", "gain"}
    assert (reply["parts"][1]["verdict"], [check["right"] for check in reply["working"]]) == ("right", [True])


def test_the_lab_says_why_its_rocks_are_not_those_of_the_cycle():
    hold(SOLUTIONS[0])
    keys = {key["name"]: key for key in finish(keylab.outcomes())["keys"]}
    for name, words in (("indices", "just before rock 16"), ("top-30", "The cycle starts with rock 16")):
        assert keys[name]["verdict"] == "right"
        assert words in finish(keylab.confusion(name))["summary"]
