"""The code that the lesson shows is run here, on the plain simulator, and must do just what the page says it does."""

import sys

import pytest

from rockfall import Rules, solve
from rockfall.basics.jobs import finish
from rockfall.bridge import Big, lesson_cycles, lesson_sums
from rockfall.bridge.session import hold
from rockfall.lesson.pattern import JETS
from rockfall.puzzle.counts import PART_2
from rockfall.puzzle.examples import examples
from rockfall.puzzle.jets import EXAMPLE
from rockfall.puzzle.rules import PUZZLE
from rockfall.simulation.chamber import Chamber
from support.samples import BOTTOMLESS


def part_1(jets, rules):
    """The names that the lesson's program takes from a learner's own part 1."""
    chamber, columns = Chamber(jets, rules), [0] * rules.width

    def drop_rock():
        shape, rest = chamber.shape, chamber.drop()
        for x, y in shape.cells:
            columns[rest.x + x] = max(columns[rest.x + x], rest.y + y + 1)
        names.update(
            shape=chamber.rocks % len(rules.parsed_shapes), jet=chamber.jet, rocks=chamber.rocks, height=chamber.height
        )

    names = {
        **dict.fromkeys(("shape", "jet", "rocks", "height"), 0),
        "drop_rock": drop_rock,
        "outline": lambda: tuple(column - min(columns) for column in columns),
        "top_rows": lambda count: tuple(chamber.rows[-count:]),
    }
    return names


def run(lines, names):
    """The index of each line as it is run."""
    visited, before = [], sys.gettrace()

    def trace(frame, event, _):
        if frame.f_code.co_filename != "<lesson>":
            return None
        if event == "line":
            visited.append(frame.f_lineno - 1)
        return trace

    sys.settrace(trace)
    try:
        exec(compile("\n".join(lines), "<lesson>", "exec"), names)
    finally:
        sys.settrace(before)
    return visited


@pytest.mark.parametrize(
    ("jets", "rules", "rows"),
    [
        pytest.param(JETS, PUZZLE, 0, id="the lesson's"),
        pytest.param(EXAMPLE, PUZZLE, 0, id="the example"),
        pytest.param(EXAMPLE * 3, PUZZLE, 0, id="a repeated unit"),
        pytest.param(examples()["10,091 random jets"], PUZZLE, 0, id="puzzle-sized"),
        pytest.param("<", PUZZLE, 8, id="an open column"),
        pytest.param(BOTTOMLESS, PUZZLE, 8, id="bottomless"),
        pytest.param("<>><>>>><<<>><<<<>>><<<", Rules(12, 7, 3, ["##\n##", ".#.\n###\n.#."]), 8, id="other rules"),
    ],
)
def test_the_program_does_what_the_page_shows(jets, rules, rows):
    truth = solve(jets, rules)
    hold(truth)
    course = finish(lesson_cycles.course())
    start, period = (course["repeat"][name].value for name in ("start", "period"))
    blanks = finish(lesson_sums.skip(start, period))["blanks"]
    assert (course["rows"], course["holds"]) == (rows, True)

    names = part_1(jets, rules)
    visited = run([line["code"] for line in course["lines"] + blanks], names)

    assert names["answer"] == truth.height(PART_2)
    assert {blank["term"]: blank["value"] for blank in blanks} == {
        blank["term"]: Big(names[blank["term"]]) for blank in blanks
    }
    acts = [course["lines"][at]["act"] for at in visited if at < len(course["lines"])]
    assert [act for act in acts if act != "begin"] == course["eachRock"] * (start + period) + course["atTheRepeat"]
    table = lesson_cycles.notes([*range(start + period)], rows)
    assert {(note["shape"], note["jet"], tuple(note["top"])): note["rock"].value for note in table} == names["seen"]
    assert [note["height"].value for note in table] == names["heights"][:-1]
