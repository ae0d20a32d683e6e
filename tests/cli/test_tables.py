import csv
import subprocess
import sys

import pytest
from click.testing import CliRunner

from rockfall import InputError, NoProofError
from rockfall.cli import tables
from rockfall.puzzle.jets import EXAMPLE
from rockfall.puzzle.rules import draw_row
from rockfall.simulation.chamber import Chamber
from support.samples import BOTTOMLESS, case


def run(command, jets=EXAMPLE):
    name, *options = command.split()
    result = CliRunner().invoke(getattr(tables, name), ["-", *options], input=jets, catch_exceptions=False)
    assert result.exit_code == 0
    return result.stdout.splitlines()


def brute_force(jets, rocks):
    chamber = Chamber(jets)
    for _ in range(rocks):
        chamber.drop()
    return chamber.rows


def test_trace_gives_part_1_by_default():
    table = list(csv.DictReader(run("trace")))
    assert [row["rock"] for row in table] == [str(n) for n in range(1, 2023)]
    assert (table[1999]["outline"], table[-1]["height"]) == ("0,15,15,15,11,12,11", "3068")


def test_trace_any_range():
    table = list(csv.DictReader(run("trace --from 10^12-1 --to 1e12")))
    assert [(row["rock"], row["height"]) for row in table][1:] == [("1000000000000", "1514285714288")]


def test_trace_like_a_rock():
    table = csv.DictReader(run("trace --like 2000 --to 120"))
    assert [(row["rock"], row["height"]) for row in table] == [("40", "66"), ("75", "119"), ("110", "172")]


def test_trace_streams_and_ends_quietly_when_its_reader_does(tmp_path):
    (tmp_path / "jets").write_text(EXAMPLE)
    command = [sys.executable, "-m", "rockfall", "trace", tmp_path / "jets", "--to", "1e100"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "rock,shape,jet,x,y,height,outline\n"
        process.stdout.close()
        assert process.stderr.read() == ""


def test_tower_draws_walls_and_floor():
    assert run("tower --rocks 2") == ["|...#...|", "|..###..|", "|...#...|", "|..####.|", "+-------+"]
    assert run("tower --rocks 0 --width 6") == ["+------+"]


@pytest.mark.parametrize("jets", [EXAMPLE, BOTTOMLESS, "<"])
def test_tower_equals_brute_force(jets):
    rows = brute_force(jets, 3000)
    lines = [f"|{draw_row(row, 7)}|" for row in reversed(rows)]
    assert run("tower --rocks 3000", jets) == lines[:30]
    assert run("tower --rocks 3000 --rows all", jets) == [*lines, "+-------+"]
    assert run("tower --rocks 3000 --top 100 --rows 10", jets) == lines[-100:-90]
    for x, line in enumerate(run("tower --rocks 3000 --rows all --spans", jets)):
        spans = [tuple(map(int, span.split("|"))) for span in line.split(",") if span]
        filled = [y for low, high in spans for y in range(low, high + 1)]
        assert filled == [y for y, row in enumerate(rows, 1) if row >> x & 1]


def test_spans_are_whole_runs_cut_to_the_rows_asked():
    assert run("tower --rocks 4 --spans") == ["4|4", "4|4", "1|1,3|6", "1|4", "1|1,3|7", "1|1", ""]
    assert any(line.endswith("|1514285714288") for line in run("tower --rocks 1e12 --rows 1 --spans"))


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("tower --rocks 1e12 --rows all", "past the limit of 1,000,000"),
        ("tower --rows some", "'some' is not a count"),
        ("trace --from 0", "counted from 1"),
        ("trace --from 9 --to 8 --like 3", "before it begins"),
    ],
)
def test_refusals_name_their_cause(command, cause):
    with pytest.raises(InputError, match=cause):
        run(command)


@pytest.mark.parametrize("command", ["trace --to 1e12", "tower --rocks 1e12"])
def test_nothing_is_guessed_without_a_proof(command):
    with pytest.raises(NoProofError):
        run(f"{command} --budget 1", case("puzzle-size-1")["jets"] * 3 + "<")
