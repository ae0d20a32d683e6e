"""Habits of real solvers that must not hide their faults, or be taken for faults."""

import pytest

from rockfall import Rules, solve
from rockfall.diagnosis.matching.patterns import generate
from rockfall.puzzle.jets import EXAMPLE
from rockfall.simulation.chamber import Chamber
from rockfall.solvers.debugger import debug
from rockfall.solvers.debugger.watching.layouts import layouts
from rockfall.solvers.debugger.watching.stores import MARGIN, Points
from support.verdicts import ONE, READS, RETURNS, RIGHT, STORES, TWO, first_wrong_rock, narrow


@pytest.mark.parametrize(
    "edits",
    [
        ("set()", "{}", STORES, "tower[x + dx, y + dy] = SHAPES.index(shape)"),
        (READS, "from input17 import data\njets = data"),
        (READS, f"{READS}\nimport pdb; pdb.set_trace()"),
        (READS, f"{READS}\nimport matplotlib.pyplot as plt\nfigure, axes = plt.subplots(2)\naxes[0].plot()"),
        (ONE, 'print(f"y max = {height_after(2022) - 200}")'),
        (ONE, "print(height_after(2022) // 9)"),
    ],
    ids=["the first shape is 0", "jets in a module", "a breakpoint", "plots", "an odd label", "a tiny answer"],
)
def test_a_habit_hides_no_rock(judge, short, edits):
    result = judge("wall", *edits)
    assert (result["outcome"], result["finding"]["rock"]) == ("wrong", first_wrong_rock(short, narrow))


WIND = """\
class Wind:
    at = -1

    def __next__(self):
        self.at += 1
        return -1 if jets[self.at % len(jets)] == "<" else 1
"""
READY = """\
class Wind:
    def __init__(self):
        self.at, self.jets = 0, jets
        self.ready = self.jets[0]

    def blow(self):
        way, self.at = self.ready, self.at + 1
        self.ready = self.jets[self.at % len(jets)]
        return -1 if way == "<" else 1
wind = Wind()
"""
STEP = 'step = -1 if jets[jet] == "<" else 1'
SIGNS = '[-1 if jet == "<" else 1 for jet in jets]'


@pytest.mark.parametrize(
    ("before", "step"),
    [
        (f"{WIND}wind = Wind()", "next(wind)"),
        (
            f"{WIND}    def __iter__(self):\n        self.at = -1\n        return self\nwind = iter(Wind())",
            "next(wind)",
        ),
        (f"wind = __import__('itertools').cycle({SIGNS})", "next(wind) if y == height + 3 else next(wind)"),
        (
            "from types import SimpleNamespace as Jet\nwind = iter([Jet(way=way) for way in jets] * 20)",
            '-1 if next(wind).way == "<" else 1',
        ),
        ("wind = __import__('itertools').cycle(jets)", '-1 if wind.__next__() == "<" else 1'),
        (f"wind = {SIGNS} * 20", "wind.pop(0) if height or y < 3 else wind.pop(0)"),
        (READY, "wind.blow()"),
    ],
    ids=[
        "no __iter__",
        "an __iter__ that starts again",
        "two lines at one iterator",
        "objects",
        "__next__",
        "two lines at one queue",
        "the next held ready",
    ],
)
def test_a_way_to_take_the_jets_hides_no_rock(judge, short, before, step):
    found = judge("wall", READS, f"{READS}\n{before}", STEP, f"step = {step}")["finding"]
    assert (found["stage"], found["rock"]) == ("simulation", first_wrong_rock(short, narrow))


def test_a_parser_that_crashes_on_the_newline_of_a_solver_with_no_end(judge):
    parser = 'for _ in range(99):\n    jets = ["<>"["<>".index(jet)] for jet in Path("input.txt").read_text()]'
    assert judge("brute_force", READS, parser)["finding"]["stage"] == "reading"


@pytest.mark.parametrize("ending", ["height_after(2022)", 'print("Done")\nprint(height_after(9000))'])
def test_a_number_that_is_all_there_is_counts_as_the_answer(judge, ending):
    assert [each["correct"] for each in judge("wall", ONE, ending)["answers"]] == [False]


def test_the_examples_answer_is_none_to_an_input_that_was_not_finished(judge):
    ending = 'open("test.txt").read()\nprint(3068)\nheight_after(10**12)'
    assert judge("wall", *RIGHT, ONE, ending, timeout=0.2)["answers"] == []


@pytest.mark.parametrize(
    "ending",
    [
        "def part_1(file: Path):\n    file.read_text()\n    return height_after(2022)",
        "def part_1():\n    return height_after(2022)\ndef test_it():\n    assert part_1()",
        "def solve(text):\n    yield height_after(2022)",
    ],
    ids=["takes a path", "is called by a test", "yields"],
)
def test_a_function_is_offered(judge, ending):
    call, *_ = judge("wall", *RIGHT, ONE, ending)["need"]["calls"]
    assert judge("wall", *RIGHT, ONE, ending, call=call)["outcome"] == "right"


def test_a_height_on_the_way_is_no_part_1(judge, short):
    for line in ("'end, height', rock, 3000", "'height', 3000"):
        edit = "            start = seen", f"            print({line})\n            start = seen"
        edit = [each.replace("3000", str(solve(short).height(2000))) for each in edit]
        result = judge("pairs", ONE, "", '"Part 2:", ', "", *edit)
        assert (result["outcome"], [each["part"] for each in result["answers"]]) == ("right", [2])


def test_a_part_2_as_small_as_part_1_is_not_passed_over(judge):
    result = judge("pairs", '"Part 1:", ', "", '"Part 2:", ', "", "cycles * gain +", "gain +")
    assert [each["correct"] for each in result["answers"]] == [True, False]


def test_a_list_of_heights_is_not_taken_for_the_tower(judge):
    edits = "x, y = 2, height + 3", "x, y = 2, height + 2\n    log[len(log)] = height", READS, f"log = {{}}\n{READS}"
    assert "appears 1 row too low" in judge("wall", *RIGHT, *edits)["finding"]["details"][0]


def test_a_tower_that_keeps_only_its_surface(judge):
    prune = "    tower -= {(x, y) for x, y in tower if height > 8 and {(x - 1, y), (x + 1, y), (x, y + 1)} <= tower}"
    late = "x, y = 2,", "x, y = 2 + (height > 60),"
    found = judge("wall", *RIGHT, RETURNS, f"{prune}\n{RETURNS}", *late)["finding"]
    assert found["rock"] > 30
    assert "another shape" not in found["headline"]


PARSER = (
    'text, jets = Path("input.txt").read_text(), []\nfor jet in text:\n    if jet in "<>":\n        jets.append(jet)'
)


def test_a_newline_that_a_parser_passes_over_is_not_blamed(judge):
    hidden = "jets[jet] ==", "jets.__getitem__(jet) =="
    for edits in (READS, PARSER), (READS, PARSER, *hidden):
        assert judge("remainder", ONE, "", *edits)["finding"]["stage"] == "sum"


def test_a_function_that_takes_lines_is_not_offered_the_text(judge):
    function = "def part_1(puzzle):\n    global jets\n    jets = puzzle[0]\n    return height_after(2022)"
    wind = "wind = iter(jets * 99)\n    tower, height, jet ="
    edits = READS, "", ONE, function, "tower, height, jet =", f"global wind\n    {wind}", "jets[jet]", "next(wind)"
    assert "splitlines" in judge("wall", *edits)["need"]["calls"][0]


def test_a_crash_after_a_few_numbered_jets_is_in_a_fall(judge):
    queue = f"{READS}\nwind = list(enumerate(jets))"
    edits = READS, queue, "jets[jet] ==", "wind.pop(0)[1] ==", STORES, f"{STORES}; 1 / (7 - len(tower))"
    assert judge("wall", *edits)["finding"]["headline"] == "It crashes while it drops rock 2."


def test_a_tower_is_not_turned_over_to_suit_its_shapes(judge):
    upside_down = "(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)", "(0, 2), (1, 2), (2, 2), (2, 1), (2, 0)"
    for seed in range(4):
        assert judge("wall", *RIGHT, *upside_down, pattern=generate(1_009, seed))["finding"]["rock"] == 3


@pytest.mark.parametrize(("wall", "shift"), [("x + dx < 0 or ", 20), ("x + dx > 6 or ", 0)])
def test_a_missing_wall_hides_no_rock(judge, short, wall, shift):
    true, wide = Chamber(short), Chamber(short, Rules(width=27, left=2 + shift))
    falls = ((true.drop(), wide.drop()) for _ in range(99))
    first = next(rock for rock, (one, other) in enumerate(falls, 1) if (one.x + shift, one.y) != (other.x, other.y))
    assert judge("wall", *RIGHT, wall, "")["finding"]["rock"] == first


def test_a_tower_that_belongs_to_a_class_is_found(judge, short):
    cave = "class Cave:\n    cells = set()\ndef fits("
    edits = (
        "def fits(",
        cave,
        "set(), 0, 0",
        "Cave(), 0, 0",
        "in tower:",
        "in tower.cells:",
        "tower.add",
        "tower.cells.add",
    )
    assert judge("wall", *edits)["finding"]["rock"] == first_wrong_rock(short, narrow)


def test_an_iterator_that_is_made_again_when_it_runs_out_starts_no_new_tower(judge):
    wind = """
def blow():
    global wind
    try:
        return next(wind)
    except StopIteration:
        wind = iter(jets)
        return next(wind)
wind = iter(jets)"""
    late = "if key in seen:", "if key in seen and rock > 700:", "seen[key] = rock", "seen.setdefault(key, rock)"
    result = judge("remainder", ONE, "", READS, READS + wind, "jets[jet] ==", "blow() ==", *late)
    assert result["finding"]["stage"] == "sum"


def test_what_soon_grows_far_taller_than_a_tower_is_not_read_as_one():
    history = [{row * 9_000: 0b1111 << MARGIN for row in range(rocks)} for rocks in range(1, 21)]
    store = Points(swapped=False)
    assert any(layouts(("f", "v"), store, history[:1]))
    assert not any(layouts(("f", "v"), store, history))


@pytest.mark.parametrize("words", ["7, 40, 2 * answer", '"Final height:", answer**2'])
def test_a_vast_number_that_ends_the_output_counts_as_part_2(judge, words):
    result = judge("pairs", ONE, "", TWO, f"answer = height_by_cycle(10**12)\nprint({words})")
    assert [(each["part"], each["correct"]) for each in result["answers"]] == [(2, False)]


def test_a_wrong_answer_to_the_example_is_not_right_by_chance(judge, short):
    """It reads only the example, and what it makes of that happens to be the input's part 1."""
    slip = solve(short).height(2022) - solve(EXAMPLE).height(2022)
    result = judge("wall", *RIGHT, "input.txt", "test.txt", "(2022))", f"(2022) + {slip})")
    assert result["outcome"] == "wrong"


def test_jets_that_are_cut_short_are_blamed_before_the_false_cycle_that_they_give(judge):
    """On this pattern the key repeats just as the jets wrap, before any rock has landed wrong."""
    edits = ONE, "", ".strip()", ".strip()[:-1]", "(rock % 5, jet, top)", "(rock % 5, jet)"
    assert judge("pairs", *edits, pattern=generate(1_009, 6))["finding"]["stage"] == "reading"


def test_a_module_in_a_folder_of_its_own_name_is_found(solver, short):
    main = solver("wall", *RIGHT, "from pathlib import Path", "from helpers import Path")
    files = {"17.py": main, "helpers/helpers.py": "from pathlib import Path"}
    assert debug({"files": files, "main": "17.py", "input": short})["outcome"] == "right"


def test_the_inputs_name_goes_before_the_arguments_that_were_given(judge):
    reads = "import sys\nname, part = sys.argv[1:]\njets = open(name).read().strip()"
    assert judge("wall", *RIGHT, READS, reads, arguments=["1"])["outcome"] == "right"


@pytest.mark.parametrize(
    ("ending", "outcome"),
    [("assert height_after(2022) == 3117", "right"), ("height = 3068\nassert height == 3068", "silent")],
)
def test_an_answer_that_is_only_asserted_counts_unless_it_is_the_examples(judge, ending, outcome):
    assert judge("wall", *RIGHT, ONE, f"height = height_after(2022)\n{ending}")["outcome"] == outcome


def test_a_number_beside_the_one_that_was_hoped_for_is_the_answer(judge):
    result = judge("wall", *RIGHT, ONE, 'print("> 3 ms (part1)")\nprint(height_after(2022) - 900, "== 3227")')
    assert [each["correct"] for each in result["answers"]] == [False]


def test_a_small_number_from_a_solver_with_no_part_1_is_its_part_2(judge):
    result = judge("pairs", ONE, "print(False)", '"Part 2:", ', "", "cycles * gain +", "0 *")
    assert [each["part"] for each in result["answers"]] == [2]


@pytest.mark.parametrize(
    "edits",
    [
        ("period = rock - start", "period = start - rock", "gain = height - ", "gain = 1 - height + "),
        ("if key in seen:", "if seen.setdefault(key, rock) < rock:", "gain = height - ", "gain = 1 + height - "),
    ],
    ids=["both figures negative", "setdefault"],
)
def test_a_way_to_skip_hides_no_wrong_gain(judge, edits):
    found = judge("pairs", ONE, "", *edits, "heights[start + left_over]", "0")["finding"]
    assert "rows for each period" in found["headline"]


def test_a_skip_inside_a_print_is_one_that_can_be_missed(judge):
    edits = "if key in seen:", "if rock < 0:", "cycles = (rocks - start) // period", "print((rocks - start) // period)"
    assert judge("pairs", ONE, "", *edits, timeout=0.5)["finding"]["stage"] == "cycle"


def test_a_count_of_rows_that_drifts_is_no_fault_of_the_cycle(judge):
    edits = "heights.append(height)", "tally = height + rock // 2\n        heights.append(tally)"
    edits += "gain = height -", "del height\n            gain = tally -"
    found = judge("pairs", ONE, "", *edits)["finding"]
    assert (found["stage"], "`tally`" in found["headline"]) == ("simulation", True)


def test_a_tower_of_its_top_few_rows_keeps_its_place(judge, short):
    prune = "    tower -= {(x, y) for x, y in tower if y < height - 9}"
    true = Chamber(short)
    first = next(rock for rock in range(1, 999) if true.height - true.drop().y > 8)
    found = judge("wall", *RIGHT, RETURNS, f"{prune}\n{RETURNS}", timeout=0.5)["finding"]
    assert found["rock"] >= first
    assert "appears" not in " ".join(found["details"])


def test_a_crash_while_a_rock_is_stored_names_that_rock(judge, short):
    true = Chamber(short)
    first = next(rock for rock in range(1, 999) if true.drop() and true.height > 60)
    check = "            1 / (y + max(dy for _, dy in shape) < 60)\n            tower.update(())\n            break"
    found = judge("wall", *RIGHT, "            break", check)["finding"]
    assert (found["stage"], found["rock"]) == ("simulation", first)


@pytest.mark.parametrize("placeholder", ["0", "'(0:00:01) PART 2: None'"])
def test_a_placeholder_is_a_part_2_that_is_not_done_yet(judge, placeholder):
    result = judge("wall", *RIGHT, ONE, f"print(height_after(2022))\nprint({placeholder})")
    assert (result["outcome"], [each["part"] for each in result["answers"]]) == ("right", [1])


def test_walls_that_are_stored_as_they_are_met_are_no_rocks(judge):
    met = "if x + dx < 0 or x + dx > 6 or", "if x + dx in (-1, 7):\n            tower.add((x + dx, y + dy))\n        if"
    assert judge("remainder", ONE, "", *met)["finding"]["stage"] == "sum"


def test_a_jet_may_be_a_list(judge, short):
    wind = "wind = __import__('itertools').cycle([[-1, 0] if jet == '<' else [1, 0] for jet in jets])"
    found = judge("wall", READS, f"{READS}\n{wind}", STEP, "step, _ = next(wind)")["finding"]
    assert found["rock"] == first_wrong_rock(short, narrow)


@pytest.mark.parametrize(
    "ending",
    [
        (STORES, f"{STORES}; 1 / (y < 6000)"),
        ("        seen[key] = rock", "        seen[key] = rock\n        if rock > 4000:\n            exit()"),
    ],
    ids=["runs out of room", "gives up"],
)
def test_a_key_that_never_repeats_is_blamed_however_the_run_ends(judge, ending):
    assert judge("pairs", ONE, "", "(rock % 5, jet, top)", "(rock, jet)", *ending)["finding"]["stage"] == "cycle"


def test_a_chamber_with_0_in_its_middle_is_known_by_its_walls(judge):
    walls = f"{STORES}\n        tower |= {{(side, row) for side in (-4, 4) for row in range(max(y - 9, 0), y + 4)}}"
    edits = "x + dx < 0 or x + dx > 6", "abs(x + dx) > 3", "x, y = 2,", "x, y = -1,", "range(7)", "range(-3, 4)"
    assert judge("remainder", ONE, "", *edits, STORES, walls)["seen"] == "tower"


def test_a_tower_may_be_an_array_of_characters(judge, short):
    edits = (
        "set(), 0, 0",
        "__import__('array').array('B', b'.' * 42_000), 0, 0",
        STORES,
        "tower[(y + dy) * 7 + x + dx] = 35",
    )
    edits += "(x + dx, y + dy) in tower", "tower[(y + dy) * 7 + x + dx] == 35"
    assert judge("wall", *edits)["finding"]["rock"] == first_wrong_rock(short, narrow)


def test_a_small_part_2_is_not_passed_over_after_a_call(judge):
    call = "print(height_after(2022)); print(height_by_cycle(10**12))"
    result = judge("pairs", ONE, "", TWO, "", "cycles * gain +", "3000 +", call=call)
    assert [each["correct"] for each in result["answers"]] == [True, False]


def test_one_jet_that_is_taken_for_ever_is_still_from_the_input(judge, short):
    edits = (
        READS,
        f"{READS}\nwind = list(jets)",
        STEP,
        'wind.append(way := wind.pop())\n        step = -1 if way == "<" else 1',
    )
    assert judge("wall", *RIGHT, *edits, pattern=f"{short}>")["outcome"] == "wrong"
