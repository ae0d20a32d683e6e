"""The verdict by stage, on solvers in the styles that people write."""

import re

import pytest

from rockfall import solve
from rockfall.diagnosis.matching.patterns import generate, tame_patterns
from rockfall.puzzle.counts import PART_2
from rockfall.puzzle.examples import examples
from support.verdicts import ONE, TWO, first_wrong_rock, marked, narrow


@pytest.mark.parametrize(
    ("style", "old", "new"),
    [
        ("pairs", "x + dx > 6", "x + dx > 5"),
        ("bits", "row & 1 for", "row & 2 for"),
        ("complexes", "cell.real < 7", "cell.real < 6"),
        ("drawing", 'not in ".@":', 'not in ".@" or column == 7:'),
        ("arrays", "x <= 7 - wide", "x < 7 - wide"),
        ("packed", "0x80808080", "0x40404040"),
        ("points", "point.column <= 7", "point.column < 7"),
        ("pieces", "max(own)[0] > 6", "max(own)[0] > 5"),
    ],
)
def test_the_rock_and_the_move_are_found_in_every_style(judge, short, style, old, new):
    result = judge(style, old, new, *{"pairs": (TWO, ""), "bits": ("print(solve(line, 10**12))", "")}.get(style, ()))
    found = result["finding"]
    assert (result["outcome"], result["seen"], found["stage"]) == ("wrong", "tower", "simulation")
    assert found["rock"] == first_wrong_rock(short, narrow)
    falls = found["falls"]
    assert [falls[side]["moves"][falls["move"]]["kind"] for side in ("true", "theirs")] == ["push", "blocked"]
    assert "to the right, is refused" in found["details"][0]
    assert style == "packed" or any(new in code for code in marked(result))


@pytest.mark.parametrize(
    "edits",
    [
        (
            "tower.add((x + dx, y + dy))",
            "tower.setdefault(y + dy, []).append(x + dx)",
            "set()",
            "{}",
            "(x + dx, y + dy) in tower",
            "x + dx in tower.get(y + dy, ())",
        ),
        (
            "    return height, jet",
            "    tower.append((jet, [(x + dx, y + dy) for dx, dy in shape]))\n    return height, jet",
            "        tower.add((x + dx, y + dy))\n",
            "",
            "set()",
            "[]",
            "(x + dx, y + dy) in tower",
            "any((x + dx, y + dy) in cells for _, cells in tower[-9:])",
        ),
    ],
    ids=["rows that list their cells", "rocks that hold their cells"],
)
def test_other_towers_are_read(judge, short, edits):
    assert judge("wall", *edits)["finding"]["rock"] == first_wrong_rock(short, narrow)


@pytest.mark.parametrize(
    "edits",
    [
        ("(x + dx, y + dy)", "(6 - x - dx, y + dy)"),
        (
            "def fits",
            'moves = []\nfor jet in jets:\n    moves += [jet, "down"]\njets = moves\n\ndef fits',
            "jet = (jet + 1) % len(jets)",
            "jet = (jet + 2) % len(jets)",
        ),
    ],
    ids=["columns counted from the right", "a fall after each jet in the list"],
)
def test_a_late_fault_is_not_put_down_to_the_style(judge, short, edits):
    result = judge("wall", ">= 6", "> 6", *edits, "height + 3", "height + 3 + (len(tower) > 130)")
    assert result["finding"]["stage"] == "simulation"
    assert result["finding"]["rock"] > 30
    assert "appears 1 row too high" in result["finding"]["details"][0]


@pytest.mark.parametrize(
    ("old", "new"),
    [("(x + dx, y + dy) in tower", "False"), ("fits(shape, x, y - 1, tower)", "fits(shape, x, y - 1, ())")],
)
def test_rocks_that_fall_through_each_other(judge, old, new):
    found = judge("wall", ">= 6", "> 6", old, new, pattern=generate(1_009, 1))["finding"]
    assert (found["stage"], found["rock"]) == ("simulation", 2)
    assert "goes on falling, although another rock is in the way" in found["details"][0]


@pytest.mark.parametrize(
    ("old", "new", "rock"),
    [
        ("(x + dx, y + dy) in tower", "False", 3),
        ("tower.add((x + dx, y + dy))", "shape is SHAPES[3] or tower.add((x + dx, y + dy))", 4),
    ],
)
def test_a_rock_that_leaves_no_trace_is_not_taken_for_the_next(judge, old, new, rock):
    found = judge("wall", ">= 6", "> 6", old, new, pattern=generate(1_009, 37))["finding"]
    assert found["headline"] == f"Rock {rock} is the first to land wrong: it adds no cell to the tower."


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize(
    ("seed", "old", "new", "words"),
    [
        (1, "x + dx < 0", "x + dx < 1", "to the left, is refused"),
        (3, "x, y = 2,", "x, y = 3,", "appears 1 column too far right"),
        (4, "> 6", "> 7", "although the wall is in the way"),
        (10, "height + 3", "height + 2", "appears 1 row too low"),
    ],
)
def test_rocks_that_are_right_by_chance_do_not_shift_the_chamber(judge, first, seed, old, new, words):
    edits = ">= 6", "> 6", old, new, "(x + dx, y + dy)", f"(x + dx + {first}, y + dy)"
    found = judge("wall", *edits, pattern=generate(1_009, seed))["finding"]
    assert found["rock"] == 1
    assert words in found["details"][0]


def test_a_tower_of_another_width_is_told_with_the_columns_taken_unless_an_edit_mends_it(judge):
    columns = "This takes the chamber to be your columns 0 to 6."
    assert columns in judge("wall", ">= 6", "in range(len('sixsix'), 99)")["finding"]["details"]
    assert columns not in judge("wall")["finding"]["details"]


ENUM = "from enum import Enum\nfrom itertools import cycle\nWay = Enum('Way', 'L R')\n"


@pytest.mark.parametrize(
    "edits",
    [
        (
            "def fits",
            f"{ENUM}ways = cycle([Way.L if jet == '<' else Way.R for jet in jets])\ndef fits",
            'jets[jet] == "<"',
            "next(ways) is Way.L",
        ),
        ("def fits", f"UNUSED = [{'lambda y: (y, 1), ' * 5}]\ndef fits"),
        ('Path("input.txt")', 'Path(__import__("sys").argv[-1])'),
        ("def fits", 'import sys\nsys.stdout = open("out.txt", "w")\ndef fits'),
        (
            "set()",
            '[["."] * 7 for _ in range(4000)]',
            "(x + dx, y + dy) in tower",
            'tower[y + dy][x + dx] != "."',
            "tower.add((x + dx, y + dy))",
            "tower[y + dy][x + dx] = str(SHAPES.index(shape))",
        ),
    ],
    ids=["an iterator of its own objects", "five lambdas", "the last argument", "prints to a file", "numbered rocks"],
)
def test_other_habits_hide_no_rock(judge, short, edits):
    result = judge("wall", *edits)
    assert (result["outcome"], result["finding"]["rock"]) == ("wrong", first_wrong_rock(short, narrow))


def test_a_second_line_that_takes_the_first_jet_again_starts_no_new_tower(judge):
    edits = "jets[jet] ==", "(jets[jet] if jet < 500 else jets[jet]) =="
    assert judge("remainder", ONE, "", *edits)["finding"]["stage"] == "sum"


@pytest.mark.parametrize(("new", "jet"), [("pass", "1"), ("jet = min(jet + 1, len(jets) - 1)", "1,009")])
def test_a_jet_that_is_taken_for_ever(judge, new, jet):
    found = judge("wall", ">= 6", "> 6", "jet = (jet + 1) % len(jets)", new)["finding"]
    assert found["stage"] == "simulation"
    assert f"takes jet {jet} again and again" in found["headline"]


def test_a_period_of_no_rocks_is_a_fault_in_the_cycle(judge):
    found = judge("pairs", ONE, "", "period = rock - start", "period = rock - rock")["finding"]
    assert (found["stage"], found["marks"][0]["code"]) == ("cycle", "period = rock - rock")


def test_a_false_period_is_not_blamed_where_no_rock_was_seen(judge):
    # The two objects are new in every run, so only the first run can tell the jets.
    ways = "L, R = object(), object()\nways = __import__('itertools').cycle([L if jet == '<' else R for jet in jets])"
    edits = "def fits", f"{ways}\ndef fits", 'jets[jet] == "<"', "next(ways) is L", "x + dx > 6", "x + dx > 5"
    assert (judge("pairs", ONE, "", *edits)["finding"] or {}).get("stage") in ("simulation", None)


def test_a_wrong_rock_that_is_partly_thrown_away_keeps_its_shape(judge):
    cut = """\
    if len(tower) > 150 and shape is SHAPES[3]:
        tower -= {cell for cell in tower if cell[1] < y + 2}
    return height, jet"""
    late = "x, y = 2 + 2 * (len(tower) > 150 and shape is SHAPES[3]),"
    found = judge("wall", ">= 6", "> 6", "    return height, jet", cut, "x, y = 2,", late)["finding"]
    assert "further right" in found["headline"]


def test_column_heights_go_wrong_at_the_first_overhang(judge, short):
    def on_top(chamber, fits, shape, x, y):
        return fits and not any(row >> x + dx & 1 for dx, dy in shape.cells for row in chamber.rows[y + dy :])

    edits = "set()", "[0] * 7", "tower.add((x + dx, y + dy))", "tower[x + dx] = max(tower[x + dx], y + dy + 1)"
    found = judge("wall", ">= 6", "> 6", *edits, "(x + dx, y + dy) in tower", "y + dy < tower[x + dx]")["finding"]
    assert (found["stage"], found["rock"]) == ("simulation", first_wrong_rock(short, on_top))
    assert "overhang" in found["details"][-1]
    assert found["marks"][0]["code"] == "if y + dy < tower[x + dx]:"


def test_a_shape_is_blamed_on_its_own_line(judge):
    edits = "(2, 1), (2, 2)]", "(0, 1), (0, 2)]", "range(2022)", "range(30)"
    assert marked(
        judge(
            "pieces",
            *edits,
            "placed.append(piece)",
            "placed.append(piece); full |= cells(piece)",
            "winds, at,",
            "full = set()\nwinds, at,",
        )
    )[0].startswith("ELL =")


def test_the_steps_show_the_marked_line_and_its_variables(judge):
    found = judge("wall")["finding"]
    step, mark = found["steps"][found["step"]], found["marks"][0]
    assert (step["line"], step["function"], step["move"]) == (mark["line"], "fits", found["falls"]["move"])
    values = {each["name"]: each["value"] for each in step["variables"]}
    assert int(values["x"]) + int(values["dx"]) == 6
    assert re.search(r"with `x \+ dx (> 6|>= 7)` in place of `x \+ dx >= 6`", mark["why"])


def test_a_rock_that_wipes_cells_out_is_found_by_the_first_to_fall_into_them(judge):
    result = judge("arrays", "] |= piece", "] = piece")
    assert "gone from the solver's tower" in result["finding"]["details"][0]
    assert any(code.endswith("] = piece") for code in marked(result))


def test_a_late_rock_is_found_in_a_tower_that_scrolls(judge, short):
    def shallow(chamber, fits, shape, x, y):
        return fits and y >= chamber.height - 24

    result = judge("arrays", "KEPT = 80", "KEPT = 24")
    assert result["finding"]["rock"] == first_wrong_rock(short, shallow) > 20
    assert "where the stored tower ends" in result["finding"]["details"][0]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("height + 3", "height + 4", "appears 1 row too high"),
        ("x, y = 2, height + 3", "x, y, jet = 2, height + 3, 0", "takes jet 1, and should take jet 5"),
        ("if fits(shape, x + step, y, tower):", "if fits(shape, x + step, y, ()):", "another rock is in the way"),
        ("x, y = 2,", "x, y = 1,", "appears 1 column too far left"),
        ("(2, 0), (2, 1), (2, 2)]", "(2, 0), (0, 1), (0, 2)]", "do not make the shape"),
        ("height = max(height, y + dy + 1)", "height = y + dy + 1", "too low"),
        ("jet = (jet + 1) % len(jets)", "jet = (jet + 1) % 97", "takes jet 1, and should take jet 98"),
        (
            "jet = (jet + 1) % len(jets)",
            "jet = (jet + fits(shape, x, y - 1, tower)) % len(jets)",
            "takes jet 4, and should",
        ),
        ("if (x + dx, y + dy) in tower:", "if dy == 0 and (x + dx, y + dy) in tower:", "another rock is in the way"),
        (" or y + dy < 0:", " or y + dy < -9999999:", "the floor is in the way"),
    ],
)
def test_each_kind_of_slip_is_told_with_its_line(judge, old, new, said):
    result = judge("wall", ">= 6", "> 6", old, new, timeout=0.5)
    assert result["finding"]["stage"] == "simulation"
    assert said in " ".join(result["finding"]["details"])
    assert any(new in code for code in marked(result))


@pytest.mark.parametrize(
    ("style", "edits", "said"),
    [
        ("newline", (), "Line 12 reads 1,010 jets. The last is the newline."),
        ("bits", (".strip()", ""), "reads 1,010 jets. The last is the newline."),
        ("complexes", ("text.strip()", "text.strip()[:-1]"), "reads 1,008 jets. The pattern's last is missing."),
        ("newline", ('-1 if jets[jet] == "<" else 1', '{"<": -1, ">": 1}[jets[jet]]'), "The last is the newline."),
        (
            "complexes",
            ("text.strip()", "text", '1 if character == ">" else -1', '{"<": -1, ">": 1}[character]'),
            "newline",
        ),
    ],
)
def test_reading(judge, style, edits, said):
    found = judge(style, *edits)["finding"]
    assert found["stage"] == "reading"
    assert said in found["headline"]


@pytest.mark.parametrize(
    ("old", "new"), [("% len(jets)", "% (len(jets) - 1)"), ("set(), 0, 0", "set(), 0, 1")], ids=["end", "start"]
)
def test_an_index_that_misses_an_end_of_the_pattern_is_a_fault_in_reading(judge, old, new):
    result = judge("wall", ">= 6", "> 6", old, new)
    assert result["finding"]["stage"] == "reading"
    assert new in marked(result)[0]
    assert "- 0" not in result["finding"]["marks"][0]["why"]


@pytest.mark.parametrize(
    ("style", "old", "new"),
    [
        ("pairs", '== "<"', '== ">"'),
        ("bits", '== "<"', '== ">"'),
        ("complexes", '== ">"', '== "<"'),
        ("drawing", '== ">"', '== "<"'),
        ("packed", '== ">"', '== "<"'),
        ("points", '== "<"', '== ">"'),
    ],
)
def test_left_for_right_is_a_fault_in_reading(judge, style, old, new):
    result = judge(style, old, new, *{"pairs": (TWO, ""), "bits": ("print(solve(line, 10**12))", "")}.get(style, ()))
    assert result["finding"]["stage"] == "reading"
    assert "Left and right are swapped" in result["finding"]["details"][0]
    assert any(new in code for code in marked(result)[:2])


def test_an_iterator_that_is_cut_short_is_a_fault_in_reading(judge, jets):
    cut = 'ways = __import__("itertools").cycle(jets[:2048])\ndef fits'
    found = judge("wall", ">= 6", "> 6", "def fits", cut, "jets[jet] ==", "next(ways) ==", pattern=jets)["finding"]
    assert (found["stage"], "reads 2,048 jets" in found["headline"]) == ("reading", True)


def test_a_weak_key_shows_two_moments_that_it_confuses(judge, jets):
    result = judge("weak_key", ONE, "", pattern=jets)
    truth, (first, second) = solve(jets), result["finding"]["moments"]
    tops = [truth.tower.rows(truth.height(rocks) - 3, truth.height(rocks), rocks) for rocks in (first, second)]
    assert tops[0] == tops[1]
    assert (second - first) % 5 == 0
    assert marked(result)[:2] == ["if key in seen:", "key = (rock % 5, top)"]


@pytest.mark.parametrize(
    ("style", "old", "new", "stage", "said"),
    [
        ("pairs", "period = rock - start", "period = 145", "cycle", "fixes the period at 145"),
        ("pairs", "gain = height - heights[start]", "gain = height", "cycle", "whole height"),
        ("bits", "length = done - then", "length = done - then + 1", "cycle", "false period"),
        ("pairs", "left_over = (rocks - start) %", "left_over = rocks %", "sum", "what is left over"),
        ("pairs", "return cycles * gain", "return (cycles + 1) * gain", "sum", "too many times"),
        ("bits", "done += laps * length", "done += laps * length + 5", "sum", "It drops"),
        ("bits", "return len(cave.rows) + extra", "return len(cave.rows) + extra - 1", "sum", "same amount"),
        ("pairs", "height_after(2022)", "height_after(2020)", "sum", "It drops 2,020 rocks"),
        ("pairs", "1_000_000_000_000", "100_000_000_000", "sum", "Part 2 has 1,000,000,000,000"),
    ],
)
def test_cycle_and_sum(judge, style, old, new, stage, said):
    result = judge(style, old, new, *(ONE, "") * (style == "pairs" and "2020" not in new))
    found = result["finding"]
    assert found["stage"] == stage
    assert said in " ".join([found["headline"], *found["details"]])
    assert (stage == "sum" and "100_" in new) or any(new in code for code in marked(result))


@pytest.mark.parametrize(
    ("edits", "said"),
    [
        (
            (
                "    cave, known, done, extra = Cave(text),",
                "    kept.wind = Cave(text).wind\n    cave, known, done, extra = kept,",
            ),
            "on the tower",
        ),
        (
            ("    cave, known, done, extra = Cave(text),", "    kept.rows = []\n    cave, known, done, extra = kept,"),
            "not from the first jet",
        ),
    ],
)
def test_part_2_on_what_part_1_left(judge, edits, said):
    result = judge(
        "bits",
        *edits,
        "print(solve(line, 2022))",
        "kept = Cave(line)\nprint(solve(line, 2022))",
        "if not extra and",
        "if total > 2022 and not extra and",
    )
    assert said in result["finding"]["headline"]


def test_part_1s_tower_may_lie_idle_while_part_2_is_built(judge):
    edits = "    tower, height, jet = set(), 0, 0\n    for", "    tower, height, jet = kept, 0, 0\n    for"
    result = judge("remainder", *edits, "def fits", "kept = set()\ndef fits")
    assert result["finding"]["stage"] == "sum"


def test_a_tower_may_be_cut_down_in_its_first_rocks(judge):
    cut = "        if rock == 6:\n            tower -= {cell for cell in tower if cell[1] < 2}\n        heights.append"
    assert judge("remainder", ONE, "", "        heights.append", cut)["finding"]["stage"] == "sum"


def test_a_search_may_go_back_to_a_tower_that_it_has_kept(judge):
    back = """\
    for rock in range(1900):
        height, jet = drop(SHAPES[rock % 5], tower, height, jet)
        if rock == 1850:
            tower, height = {cell for cell in tower if cell[1] < 900}, 900
"""
    edit = "    seen, heights = {}, []", f"{back}    tower, height, jet, seen, heights = set(), 0, 0, {{}}, []"
    assert judge("remainder", ONE, "", *edit)["finding"]["stage"] == "sum"


def test_a_newline_that_changes_no_answer_hides_no_other_fault(judge):
    def is_harmless(pattern):
        return solve(pattern + ">").height(PART_2) == solve(pattern).height(PART_2)

    patterns = (each.jets.pattern for each in tame_patterns(200, 1))
    result = judge("remainder", ONE, "", ".strip()", "", pattern=next(filter(is_harmless, patterns)))
    assert result["finding"]["stage"] == "sum"
    assert "changes no answer" in result["details"][0]


def test_a_crash_in_a_fall_names_its_rock(judge):
    result = judge("arrays", "KEPT + 12", "30")
    assert (result["outcome"], result["finding"]["stage"]) == ("crash", "simulation")
    assert result["finding"]["steps"][result["finding"]["step"]]["line"] == result["crash"]["mark"]["line"]


def test_a_crash_after_a_rock_has_landed_is_not_blamed_on_its_fall(judge):
    edit = "            break\n", "            if height > 300:\n                {}[height]\n            break\n"
    result = judge("wall", ">= 6", "> 6", *edit)
    assert (result["outcome"], result["finding"]) == ("crash", None)


def test_a_miscount_marks_the_loop_and_a_period_the_line_that_gave_it(judge):
    assert "for rock in range(rocks + 1):" in marked(judge("pairs", TWO, "", "range(rocks):", "range(rocks + 1):"))
    edits = (
        "seen, heights = {}, []",
        "seen, heights = {}, []\n    period = None",
        "rock - start\n",
        "rock - start + 1\n",
    )
    assert "period = None" not in marked(judge("pairs", ONE, "", *edits))


def test_jets_that_run_out_are_not_blamed_on_the_newline(judge):
    assert "runs out of jets" in judge("newline", "jet = (jet + 1) % len(jets)", "jet += 1")["finding"]["headline"]


def test_no_end(judge):
    result = judge("brute_force", timeout=0.4)
    assert (result["outcome"], result["finding"]["stage"], marked(result)) == (
        "endless",
        None,
        ["for rock in range(rocks):"],
    )
    assert re.search(r"Part 1 is right.*land right.*would take about [0-9,]+ (day|year)s", " ".join(result["details"]))


def test_a_false_skip_is_not_blamed_on_the_rock_after_it(judge):
    edits = (
        "length = done - then",
        "length = done - then + 1",
        "print(solve(line, 2022))",
        "",
        "extra = laps *",
        "extra =",
    )
    edits += "laps = (total - done) // length", "rows = (len(cave.rows) - lower) * ((total - done) // length)"
    edits += (
        "extra = (len(cave.rows) - lower)",
        "extra = rows",
        "done += laps * length",
        "done = total - (total - done) % length",
    )
    assert judge("bits", *edits)["finding"]["stage"] == "cycle"


def test_a_key_may_be_looked_up_in_a_view(judge, jets):
    result = judge("weak_key", ONE, "", "key in seen:", "key in seen.keys():", pattern=jets)
    assert "for the same" in result["finding"]["headline"]


def test_a_timing_is_not_taken_for_the_skip(judge):
    result = judge("weak_key", ONE, "", TWO, f"{TWO}\nseconds = 17_307_566_270 / 10**9 + 999_999_999_999 // 1000")
    assert "for the same" in result["finding"]["headline"]


def test_a_key_that_never_repeats(judge):
    result = judge("bits", "cave.last, tuple(cave.rows[-30:])", "cave.last, len(cave.rows)", timeout=0.4)
    assert result["finding"]["stage"] == "cycle"
    assert marked(result)[:2] == ["if not extra and state in known:", "state = (done % 5, cave.last, len(cave.rows))"]


def test_a_tower_that_cannot_be_read_falls_back_on_the_height_and_then_on_the_numbers(judge, jets):
    hidden = (
        "tower.add((x + dx, y + dy))",
        "tower.add(hash((x + dx, y + dy)))",
        "(x + dx, y + dy) in",
        "hash((x + dx, y + dy)) in",
    )
    result = judge("pairs", *hidden, "y + dy < 0", "y + dy < 0 or y < len(tower) / 3.6 - 12", TWO, "", pattern=jets)
    assert (result["seen"], result["finding"]["stage"], result["finding"]["rock"]) == ("height", "simulation", None)
    result = judge("pairs", *hidden, "x + dx > 6", "x + dx > 5", "x, y = 2,", "x, y = 0,")
    assert (result["finding"] or {}).get("stage") in ("simulation", None)  # though its period is false
    result = judge("weak_key", "jets[jet] ==", "jets.__getitem__(jet) ==", pattern=jets)
    assert (result["seen"], result["finding"]["stage"], result["finding"]["marks"]) == ("numbers", "cycle", [])
    assert "goes by what it printed" in result["details"][-1]


@pytest.mark.parametrize("style", ["bits", "complexes", "drawing", "arrays", "packed"])
def test_a_right_solver_is_right(judge, style):
    result = judge(style)
    assert (result["outcome"], result["finding"]) == ("right", None)
    assert "also right on" in result["details"][-1]


def test_a_bug_that_the_input_hides_is_found_on_another(judge, short):
    cycle = solve(short).cycle
    result = judge("pairs", "gain = height - heights[start]", f"gain = {cycle.gain} * period // {cycle.period}")
    assert (result["outcome"], result["finding"]["stage"]) == ("right", "cycle")
    assert result["finding"]["jets"] not in (None, short)


@pytest.mark.parametrize(
    ("name", "stage"), [("newline", "reading"), ("wall", "simulation"), ("weak_key", "cycle"), ("remainder", "sum")]
)
def test_the_samples_go_wrong_on_the_pages_own_pattern(judge, name, stage):
    assert judge(name, pattern=examples()["10,091 random jets"])["finding"]["stage"] == stage
