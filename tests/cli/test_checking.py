import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from rockfall import solve
from rockfall.solvers.process import read_answers, run_solver
from support import buggy_solver

CHECK = [sys.executable, "-m", "rockfall", "check", "--count", "1"]
BUGGY = [sys.executable, buggy_solver.__file__]
# Leaves a child behind, says who they both are, and hangs.
LINGERS = """
import os, subprocess, sys, time
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
with open(sys.argv[1] + ".new", "w") as file: print(os.getpid(), child.pid, file=file)
os.rename(sys.argv[1] + ".new", sys.argv[1])
time.sleep(float(sys.argv[2]))
"""


def check(*arguments):
    return subprocess.run([*CHECK, *map(str, arguments)], capture_output=True, encoding="utf-8", check=False)


def python(code, *arguments):
    return [sys.executable, "-c", code, *map(str, arguments)]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def has_ended(pid):
    try:
        os.kill(pid, 0)
        return Path("/proc").is_dir() and Path(f"/proc/{pid}/stat").read_text().split()[2] == "Z"
    except (ProcessLookupError, FileNotFoundError):
        return True


def test_a_right_solver_passes_with_a_file_in_place_of_the_braces():
    code = "import rockfall, sys; s = rockfall.solve(open(sys.argv[1]).read()); print(s.height(2022), s.height(10**12))"
    result = check("--strict", "--timeout", 60, "--", *python(code, "{}"))
    assert result.returncode == 0
    assert "Puzzle-like patterns: 2 of 2 right" in result.stdout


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
    assert (result.returncode, result.stdout, list(tmp_path.iterdir())) == (1, "", [])
    assert "Cannot run" in result.stderr


@pytest.mark.parametrize(
    ("code", "trouble", "detail"),
    [
        ("print([][0])", "crash", "exited with code 1: 'IndexError: list index out of range'"),
        ("while True: print('#' * 9999)", "flood", "printed more than 8 MB"),
        ("import sys\nwhile True: sys.stderr.write('#' * 9999)", "flood", "printed more than 8 MB"),
    ],
)
def test_trouble_is_named(code, trouble, detail):
    assert run_solver(python(code), "<", 60)[1:3] == (trouble, detail)


def test_a_child_left_behind_is_ended(tmp_path):
    assert run_solver(python(LINGERS, tmp_path / "pids", 0), "<", 60).trouble is None
    wait_until(lambda: all(map(has_ended, map(int, (tmp_path / "pids").read_text().split()))))


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_ending_the_check_ends_the_solver(tmp_path, ending):
    pids = tmp_path / "pids"
    with subprocess.Popen([*CHECK, "--timeout", "600", "--", *python(LINGERS, pids, 600)]) as process:
        wait_until(pids.exists)
        process.send_signal(ending)
    assert process.returncode != 0
    wait_until(lambda: all(map(has_ended, map(int, pids.read_text().split()))))


@pytest.mark.parametrize(
    "output",
    [
        "3068\n1514285714288\n",
        "(3068, 1514285714288)",
        "3068,1514285714288",
        "Day 17\nPart 1: 3068 (took 1200 ms)\nPart 2: 1,514,285,714,288 (took 2.5s)\n",
        "--- Part Two ---\n1514285714288.0\n--- Part One ---\n3068",
        "After 2022 rocks: 3068\ncycle of 1715 rocks\nAfter 1000000000000 rocks: 1514285714288\nelapsed 4512",
        "3068\nfound a cycle: 1715 rocks, 2690 rows\n1514285714288",
        "p1=3068 p2=1514285714288",
        "\x1b[1mpart_a\x1b[0m 3068\npart_b 1514285714288",
    ],
)
def test_answers_are_found_among_other_output(output):
    assert read_answers(output) == {1: 3068, 2: 1514285714288}


def test_one_answer_is_placed_by_its_size():
    assert list(map(read_answers, ["3068", "1514285714288", "3068\n0", "done"])) == [
        {1: 3068},
        {2: 1514285714288},
        {1: 3068, 2: 0},
        {},
    ]
