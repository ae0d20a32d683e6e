"""Diagnosis from a log of heights and from a drawn tower."""

import json
import random

import pytest

from rockfall import InputError, solve
from rockfall.basics.jobs import finish
from rockfall.diagnosis.matching.case import Case
from rockfall.diagnosis.matching.comparing import read_output
from rockfall.diagnosis.report import Report
from rockfall.puzzle.jets import EXAMPLE
from rockfall.puzzle.rules import draw_row
from rockfall.simulation.chamber import Chamber
from support import buggy_solver
from support.samples import CASES, case

JETS = case("puzzle-size-1")["jets"]
DATA = JETS + "\n"
CASE = Case(solve(JETS))
EXAMPLE_CASE = Case(solve(EXAMPLE))


def compare(text, on=CASE, answers=None):
    return finish(Report(on, answers or {}, text).work())


def read(text, on=CASE):
    return finish(read_output(on, text))


def names(report):
    return [cause.mistake.name for cause in report.causes]


def lines(template, start=1, header="", footer=""):
    return lambda heights: header + "\n".join(template.format(n=n, h=h) for n, h in enumerate(heights, start)) + footer


LOGS = {
    "one a line": lines("{h}"),
    "title and answers": lines("{h}", header="Day 17 heights\n", footer="\nPart 1: running\ndone"),
    "python list": str,
    "named list": lambda heights: f"heights = {[0, *heights]}",
    "spaces": lambda heights: " ".join(map(str, heights)),
    "commas": lambda heights: ",".join(map(str, heights)),
    "wrapped": lambda heights: "\n".join(str(heights[at : at + 12])[1:-1] for at in range(0, len(heights), 12)),
    "thousands": lines("{h:,}"),
    "floats": lines("{h}.0"),
    "numpy": lines("{h:.18e}"),
    "pairs": lambda heights: str(list(enumerate(heights))),
    "dict": lambda heights: str(dict(enumerate(heights, 1))),
    "json objects": lambda heights: json.dumps([{"rock": n, "height": h} for n, h in enumerate(heights, 1)]),
    "indented json": lambda heights: json.dumps([{"height": h, "n": n} for n, h in enumerate(heights)], indent=2),
    "indented list": lambda heights: json.dumps(heights, indent=2),
    "two columns": lines("{n} {h}"),
    "two columns from 0": lines("{n},{h}", 0),
    "height first": lines("{h}\t{n}"),
    "arrows": lines("{n} -> {h}"),
    "csv": lines("{n},7,{h}", header="rock,jet index,height\n"),
    "excel": lines('"{h:,}";"{n}"\r', header='\ufeffMy run;\r\n"Tower Height";"Rock"\r\n', footer="\n;\r\n"),
    "pandas": lines("{n},3,{h}", 0, header=",jet,height\n"),
    "sql": lines(" {n:5} | {h:6}", header="  rock | height\n-------+-------\n", footer="\n(900 rows)"),
    "markdown": lines("| {n} | {h} |", header="| n | h |\n|---|---|\n"),
    "log": lines("rock {n}: height {h}", footer="\nFinal height: 5"),
    "log from 0": lines("i={n} jet=12 h={h}", 0),
    "sentence": lines("After {n:,} rocks the tower is {h:,} units tall"),
    "height before rock": lines("height {h} after {n} rocks"),
    "clock and colour": lines("2022-12-17 05:00:01,123 \x1b[32mDEBUG\x1b[0m rockCount={n} shape=3 maxHeight={h}"),
    "unnamed counter": lines("[{n}] top: {h}"),
    "dots for thousands": lambda heights: lines("{n}: {h:,}")(heights).replace(",", "."),
    "the top row's index": lambda heights: lines("rock {n} max_y={h}")([h - 1 for h in heights]),
    "where the next rock appears": lambda heights: lines("rock {n} y={h}")([h + 3 for h in heights]),
    "each column's height": lambda heights: "\n".join(str([h // 2, h - n % 3, 0, h, 1]) for n, h in enumerate(heights)),
    "after the example": lambda heights: "\n".join(map(str, [*buggy_solver.heights(EXAMPLE, 50), *heights])),
    "among other numbers": lambda heights: "\n".join(map(str, [10091, *heights[:500], 55555, *heights[500:], 0.52])),
    "at each move": lambda heights: "\n".join(
        f"rock {n} height {h}" for n, pair in enumerate(zip([0, *heights], heights, strict=False), 1) for h in pair
    ),
    "no counter": lines("height is {h}"),
}


@pytest.mark.parametrize("write", LOGS.values(), ids=LOGS)
def test_every_form_of_log_gives_the_same_result(write):
    right, wrong = buggy_solver.heights(DATA, 900), buggy_solver.heights(DATA, 900, "buffer 4096")
    agreed = compare(write(right))
    assert (agreed.correct, agreed.output.rock) == (True, 900)
    report = compare(write(wrong))
    assert report.output.rock == next(n for n in range(900) if right[n] != wrong[n]) + 1
    assert "truncated-input/cut-4096" in names(report)


def test_the_outline_table_is_read():
    table = (CASES / "example_outline.tsv").read_text()
    assert compare(table, Case(solve(EXAMPLE))).correct is True


def test_a_sparse_log_brackets_the_rock():
    heights = buggy_solver.heights(DATA, 500, "one-off")
    report = compare("\n".join(f"{n} {heights[n - 1]}" for n in range(25, 501, 25)))
    assert (report.output.rock, report.causes) == (75, [])
    assert "still right after rock 50" in report.output.summary


def test_the_end_of_a_log_counted_from_0_is_recognised():
    report = compare("\n".join(lines("rock {n} height {h}", 0)(buggy_solver.heights(DATA, 300)).split("\n")[-20:]))
    assert (report.correct, report.output.rock) == (True, 300)
    assert "counted from 0" in report.output.note


def test_a_single_height_that_depends_on_the_counting_is_not_judged():
    heights = buggy_solver.heights(DATA, 102)
    assert compare(f"rock 101: height {heights[101]}").correct is None
    assert compare(f"rock 101: height {heights[101] + 1}").correct is False
    assert compare(f"rock 101: height {heights[100]}").correct is True


def test_the_end_of_a_list_is_placed_by_matching_it():
    heights = buggy_solver.heights(DATA, 300)
    assert read(str(heights[250:])).readings[0].rock == 300
    late = read(str([*heights[250:280], *(height + 1 for height in heights[280:])])).readings[0]
    assert (late.correct, late.rock) == (False, 281)
    assert read(str(buggy_solver.heights(DATA, 300, "y down")[250:])).readings[0].correct is None


@pytest.mark.parametrize("case", json.loads((CASES / "outputs.json").read_text()), ids=lambda case: case["name"])
def test_what_people_paste_gets_no_false_verdict(case):
    if case["expect"] == "no rock":
        with pytest.raises(InputError, match=r"not understood|a crash"):
            read(case["text"], EXAMPLE_CASE)
        return
    answers, readings = read(case["text"], EXAMPLE_CASE)
    if case["expect"] == "not rock 1":
        assert [(each.correct, each.rock, "Draw more" in each.summary) for each in readings] == [(None, 0, True)]
    elif readings:
        assert (readings[0].correct, answers) == (True, {})
    else:
        assert [each.value for each in answers.values()] == [3068, 1514285714288]


@pytest.mark.parametrize("text", ["3,092", "Part 1: 3092", "Height: 3092", "After 2022 rocks the tower is 3092 tall"])
def test_a_pasted_answer_is_an_answer(text):
    answers, readings = read(text)
    assert ({part: each.value for part, each in answers.items()}, readings) == ({1: 3092}, [])


def test_answers_are_read_beside_a_log_or_a_drawing():
    log = "\n".join(map(str, buggy_solver.heights(DATA, 2022)))
    for text in (log, buggy_solver.picture(DATA, 30)):
        answers, readings = read(f"{text}\n3061\n1500000000007")
        assert ([each.value for each in answers.values()], readings[0].correct) == ([3061, 1500000000007], True)


def test_numbers_that_are_no_heights_blame_no_rock():
    rocks = [CASE.truth.tower.rock(n) for n in range(1, 200)]
    chance = random.Random(1)
    for column in (
        [rock.jet for rock in rocks],
        [rock.x for rock in rocks],
        [rock.y for rock in rocks],
        [rock.pushes for rock in rocks],
        [rock.height for rock in rocks[9::10]],
        list(range(200)),
        [chance.randrange(300) for _ in rocks],
    ):
        for text in (str(column), lines("{n} {h}")(column)):
            with pytest.raises(InputError, match="not understood"):
                read(text)


def test_row_indices_are_not_taken_for_a_list_that_starts_with_the_empty_chamber():
    report = compare(str(buggy_solver.heights(DATA, 50, "max y")))
    assert (names(report), report.output.rock) == (["rock-count/row-fewer"], 1)


def test_a_right_log_with_a_wrong_answer_points_at_the_arithmetic():
    report = compare(str(buggy_solver.heights(DATA, 2022)), answers={1: buggy_solver.part1(DATA, "max y")})
    assert report.output.correct is True
    assert "rock-count/row-fewer" in names(report)
    assert not any(cause.mistake.in_simulation for cause in report.causes)


def test_a_true_height_beside_a_part_is_withheld():
    assert "true" not in compare("rock 2021: height 5").to_json()["output"]
    assert compare("rock 10: height 5").to_json()["output"]["true"] == 15


def bare(picture):
    return [line.strip("|") for line in picture.splitlines()[:-1]]


DRAWINGS = {
    "as in the puzzle": str,
    "indented, with a title": lambda p: "After 120 rocks:\r\n" + "".join(f"    {line}\r\n" for line in p.splitlines()),
    "air above": lambda p: "|.......|\n" * 3 + p,
    "a falling rock": lambda p: "|..@@@@.|\n" + "|.......|\n" * 3 + p,
    "bare": lambda p: "\n".join(bare(p)),
    "row numbers": lambda p: "\n".join(f"{len(bare(p)) - n:4} |{row}|" for n, row in enumerate(bare(p))),
    "bare, numbered": lambda p: "\n".join(f"{len(bare(p)) - n}: {row}" for n, row in enumerate(bare(p))),
    "numbers after": lambda p: "\n".join(f"{row} {len(bare(p)) - n}" for n, row in enumerate(bare(p))),
    "floor first": lambda p: "\n".join(reversed(p.splitlines())),
    "bare, upside down": lambda p: "\n".join(reversed(bare(p))),
    "bits, mirrored": lambda p: "\n".join(row[::-1] for row in bare(p)).replace("#", "1").replace(".", "0"),
    "lists": lambda p: "\n".join(str([int(cell == "#") for cell in row]) for row in bare(p)),
    "spaced": lambda p: "\n".join(" ".join(line) for line in p.splitlines()[:-1]),
    "blocks": lambda p: p.translate(str.maketrans("#.|-+", "█ │─└")),
    "walls of rock": lambda p: "\n".join(f"#{row}#" for row in [*bare(p), "#" * 7]),
    "a falling rock of #": lambda p: "|..####.|\n" + "|.......|\n" * 3 + p,
    "a falling rock of O, about to land": lambda p: "|..OOOO.|\n" + p,
    "under a rule": lambda p: "\n".join(["-" * 21, "..####.", *["......."] * 3, *bare(p)]),
    "a byte's spare bit as air": lambda p: "\n".join(f".{row}" for row in [*bare(p), "#" * 7]),
    "then a word": lambda p: p + "\nDone...",
    "bare, between words and a time": lambda p: "\n".join(["Tower:>", *bare(p), "0.11012"]),
    "one wall": lambda p: "\n".join(f"|{row}" for row in bare(p)),
    "white for rock": lambda p: p.translate(str.maketrans("#.", "⬜◾")),
    "white for air": lambda p: p.translate(str.maketrans("#.", "⬛⬜")),
    "trimmed spaces": lambda p: "\n".join(row.replace(".", " ").rstrip() for row in bare(p)),
    "double cells": lambda p: p.replace("#", "██").replace(".", "  "),
    "booleans": lambda p: "\n".join(str([cell == "#" for cell in row]) for row in bare(p)),
    "characters": lambda p: "\n".join(str(list(row.replace(".", " "))) for row in bare(p)),
    "bin": lambda p: "\n".join(bin(int(row.replace("#", "1").replace(".", "0"), 2)) for row in bare(p)),
    "after an earlier one": lambda p: buggy_solver.picture(DATA, 3) + "\n" + p,
}


@pytest.mark.parametrize("draw", DRAWINGS.values(), ids=DRAWINGS)
def test_every_form_of_drawing_gives_the_same_result(draw):
    agreed = compare(draw(buggy_solver.picture(DATA, 120)))
    assert agreed.correct is True
    assert "the true tower after rock 120" in agreed.output.summary
    report = compare(draw(buggy_solver.picture(DATA, 120, "one-off")))
    assert (report.correct, report.output.rock, report.causes) == (False, 57, [])
    true, drawn = (bare(buggy_solver.picture(DATA, 120, *bugs))[::-1] for bugs in ([], ["one-off"]))
    assert report.output.row == next(row for row in range(len(true)) if true[row] != drawn[row])
    assert names(compare(draw(buggy_solver.picture(DATA, 120, "blit")))) == ["erased-cells/corners"]


@pytest.mark.parametrize(
    ("bug", "name"),
    [("ring", "mirrored-shape/plus-hollow"), ("x <= 7", "spawn/wide"), ("y down", "mirrored-shape/j-upside-down")],
)
def test_a_drawing_names_its_bug(bug, name):
    assert names(compare(buggy_solver.picture(DATA, 40, bug))) == [name]


def test_a_small_drawing_is_turned_by_its_floor():
    picture = buggy_solver.picture(DATA, 2)
    assert compare(picture).correct is compare(DRAWINGS["floor first"](picture)).correct is True


def test_a_drawing_of_only_the_top_or_the_bottom():
    rows = buggy_solver.picture(DATA, 2022).splitlines()
    top, bottom = compare("\n".join(rows[:30])), compare("\n".join(rows[-30:]))
    assert (top.correct, top.output.rock, bottom.correct) == (True, 2022, True)
    elsewhere = compare("\n".join(buggy_solver.picture(DATA, 500).splitlines()[:30]))
    assert (elsewhere.correct, elsewhere.output.rock) == (None, 500)


def test_the_top_of_a_wrong_tower_blames_no_rock():
    for bug in ("y down", "one-off", "blit"):
        rows = buggy_solver.picture(DATA, 400, bug).splitlines()
        for start in range(0, 400, 80):
            for floor in ([], rows[-1:]):
                assert read("\n".join(rows[start : start + 25] + floor)).readings[0].correct is None


def test_a_drawing_that_leaves_rows_out():
    rows = buggy_solver.picture(DATA, 120).splitlines()
    numbered = [f"{row} {len(rows) - place}" for place, row in enumerate(rows)]
    assert read("\n".join(numbered[:10] + numbered[-10:])).readings[0].correct is True
    for cut in (["| ..... |", rows[-1]], ["~" * 9]):
        assert "the top of the true tower after rock 120" in read("\n".join(rows[:20] + cut)).readings[0].summary


def test_the_answer_after_a_log_is_not_taken_for_a_rock():
    log = lines("scores[{n}]={h}", 0)(buggy_solver.heights(DATA, 200)).split("\n")[100:]
    answers, readings = read("\n".join(["2", *log, "1550295857999"]))
    assert (readings[0].correct, answers[2].value) == (True, 1550295857999)


def test_a_rock_that_is_drawn_on_its_way_down_is_not_blamed():
    chamber = Chamber(JETS)
    for _ in range(30):
        before, shape = [*chamber.rows, *[0] * 8], chamber.shape
        for move in chamber.moves():
            rows = before[:]
            for y, cells in enumerate(shape.rows, move.y):
                rows[y] |= cells << move.x
            if chamber.rocks > 5:
                assert read("\n".join(draw_row(row, 7) for row in reversed(rows))).readings[0].correct is not False


def test_a_rock_cut_by_a_crop_is_not_blamed():
    right, wrong = (buggy_solver.picture(DATA, 120, *bugs).splitlines() for bugs in ([], ["one-off"]))
    verdicts = set()
    for count in range(2, 110):
        assert read("\n".join(right[-count:])).readings[0].correct is True
        verdicts |= {each.rock for each in read("\n".join(wrong[-count:])).readings if not each.correct}
    assert 57 in verdicts <= {0, 57}


def test_a_rock_that_never_fell_is_not_blamed():
    picture = buggy_solver.picture(EXAMPLE, 10).replace("|..####.|\n+", "|#.####.|\n+")
    (reading,) = read(picture, EXAMPLE_CASE).readings
    assert (reading.correct, reading.rock, reading.row) == (False, 0, 0)


@pytest.mark.parametrize("bug", ["ring", "y down", "blit", "one-off"])
def test_the_row_that_is_named_differs(bug):
    for rocks in range(4, 130, 7):
        reading = read(buggy_solver.picture(DATA, rocks, bug)).readings[0]
        assert bool(reading.correct) is (buggy_solver.picture(DATA, rocks, bug) == buggy_solver.picture(DATA, rocks))
        if reading.correct is False:
            true = CASE.truth.tower.rows(reading.row, reading.row + 1, reading.moment)
            assert true != [[*reading.rows, 0][reading.row]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "empty"),
        ("hello", "not understood"),
        ("1\n4.5\n6", "not understood"),
        ("rock,jet,height\n1,4,\n2,8,", "not understood"),
        ("rock,height\n1,\n2,\n3,\n4,", "not understood"),
        ("rock,jet\n1,4\n2,8", "not understood"),
        ("cycle found: 35 rocks, height 53", "not understood"),
        ("|.......|\n+-------+", "not understood"),
        ("Part 2: NaN", "Part 2 is 'NaN'"),
        ("|..#....|\n|..####|\n|..####.|", "Line 2 is 6 cells wide"),
        pytest.param("1\n" * 200_001, "limit of 200,000 lines", id="lines"),
        pytest.param(" ".join(str(n * 3 // 2) for n in range(100_002)), "more than 100,000 heights", id="heights"),
        pytest.param("|..#....|\n" * 20_001, "limit of 20,000 rows", id="rows"),
        pytest.param("1" * 3_000_001, "limit of 3 MB", id="bytes"),
    ],
)
def test_unclear_output_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        read(text)
