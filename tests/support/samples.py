"""The reference cases, and strategies for patterns and rules."""

import json
from pathlib import Path

from hypothesis import strategies as st

from rockfall import Rules
from rockfall.puzzle.rules import PUZZLE

ROOT = Path(__file__).parents[2]
CASES = ROOT / "tests/cases"
FROZEN = ROOT / "tests/frozen"

BOTTOMLESS = ">><><><>>><<"
# Eight copies of a bottomless pattern with one flaw: its rocks rarely cross a span at the same jet twice.
NEARLY_REPEATED = "<<<<>><>><<<<<>><>>" + "<<<<>>>>><<<<<>><>>" * 7
# Wide, with small shapes: nothing repeats within any budget that a test can afford.
UNPROVED_SEED = 20

# Jets and rules, by the number of fronts in their proof.
MANY_FRONTS = {
    3: ("<><<<<><<><<", Rules(11, 1, 0, ["#\n#"])),
    4: ("<><>>>><<>", Rules(4, 0, 1, ["#\n#", "#", "#"])),
    5: ("<<<><<<<>", Rules(11, 5, 2, ["#", "#\n#\n#"])),
}


def cases(name):
    return json.loads((CASES / f"{name}.json").read_text())


def case(name):
    return next(each for each in cases("heights") if each["name"] == name)


def patterns(longest=60):
    return st.text("<>", min_size=1, max_size=longest)


@st.composite
def any_rules(draw):
    """Shapes may be in pieces, have empty rows, or come twice."""
    width = draw(st.integers(1, 32))
    size = draw(st.integers(1, min(width, 8)))
    rows = st.lists(st.text("#.", min_size=size, max_size=size), min_size=1, max_size=8)
    pictures = rows.map("\n".join).filter(lambda picture: "#" in picture)
    shapes = draw(st.lists(pictures, min_size=1, max_size=16))
    return Rules(width, draw(st.integers(0, width - size)), draw(st.integers(0, 16)), shapes)


rules = st.one_of(st.just(PUZZLE), any_rules())
