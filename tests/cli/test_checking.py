import json
import signal
import subprocess
import sys

import pytest

from rockfall import solve
from rockfall.puzzle.jets import EXAMPLE
from support import buggy_solver
from support.children import LINGERS, python, wait_for_end, wait_until
from support.samples import case

CHECK = [sys.executable, "-m", "rockfall", "check", "--count", "1"]
BUGGY = [sys.executable, buggy_solver.__file__]
RIGHT = "import rockfall, sys; s = rockfall.solve(open(sys.argv[1]).read()); print(s.height(2022), s.height(10**12))"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    (tmp_path / "aoc").mkdir()
    monkeypatch.chdir(tmp_path / "aoc")


def check(*arguments):
    return subprocess.run([*CHECK, *map(str, arguments)], capture_output=True, encoding="utf-8", check=False)


def test_a_right_solver_that_reads_a_fixed_file_passes(tmp_path):
    (tmp_path / "aoc/17.txt").write_text(case("puzzle-size-1")["jets"] + "\n")
    result = check("--strict", "--timeout", 60, "--", *python(RIGHT, "17.txt"))
    assert result.returncode == 0
    assert "a scratch copy of 17.txt.\nPuzzle-like patterns: 3 of 3 right" in result.stdout


def test_a_solver_that_reads_only_the_example_gets_the_patterns_there(tmp_path):
    (tmp_path / "aoc/test.txt").write_text(EXAMPLE + "\n")
    result = check("--timeout", 60, "--", *python("[{'<': 0, '>': 0}[jet] for jet in open('test.txt').read()[40:]]"))
    assert result.returncode == 1
    assert "It fails on the newline" in result.stdout


def test_a_failure_is_shrunk_and_diagnosed():
    result = check("--json", "--timeout", 60, "--", *BUGGY, "peaks")
    report = json.loads(result.stdout)
    assert (result.returncode, report["passed"]) == (1, False)
    assert [trial["verdict"] for trial in report["puzzle_like"]] == ["right", "wrong"]
    assert [cause["id"] for cause in report["causes"]] == ["solid-columns"]
    jets = report["shortest"]["jets"]
    assert len(jets) <= 41
    assert buggy_solver.part2(jets, "peaks") != solve(jets).height(10**12)


def test_exotic_failures_are_kept_apart():
    result = check("--timeout", 60, "--", *BUGGY)
    assert result.returncode == 0
    assert "Puzzle-like patterns: 2 of 2 right" in result.stdout
    assert "fools a key of 30 rows: gave" in result.stdout
    assert "[false-cycle]" in result.stdout


@pytest.mark.parametrize("code", ["print(3068, 1514285714288)", "import sys; open(sys.argv[1])"])
def test_a_solver_that_ignores_its_input_is_told_so(code):
    result = check("--timeout", 60, "--", *python(code))
    assert result.returncode == 1
    assert "did the same for every pattern" in result.stdout


def test_a_solver_that_hangs_is_reported_and_not_waited_for_again():
    result = check("--timeout", 0.2, "--", *python("import time; time.sleep(600)"))
    assert result.returncode == 1
    assert "the example: was still running after 0.2 s" in result.stdout
    assert "Stopped after two runs" in result.stdout


def test_a_missing_command_is_refused_and_no_shell_is_used(tmp_path):
    result = check("--", f"echo 1 > {tmp_path}/touched")
    assert (result.returncode, result.stdout, (tmp_path / "touched").exists()) == (1, "", False)
    assert "Cannot run" in result.stderr


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_ending_the_check_ends_the_solver(tmp_path, ending):
    pids = tmp_path / "pids"
    with subprocess.Popen([*CHECK, "--timeout", "600", "--", *python(LINGERS, pids, 600)]) as process:
        wait_until(pids.exists)
        process.send_signal(ending)
    assert process.returncode == 128 + ending
    wait_for_end(pids)
