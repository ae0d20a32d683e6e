"""Running a solver as a child process, in a scratch copy of its project."""

import os
import sys
from textwrap import wrap

import pytest

from rockfall import InputError, solve
from rockfall.puzzle.jets import EXAMPLE
from rockfall.solvers import scratch
from rockfall.solvers.attempts import Request
from rockfall.solvers.process import prepare
from support.children import LINGERS, python, wait_for_end
from support.samples import case

OWN = case("puzzle-size-1")["jets"]
TRUTH = solve("<<>")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (tmp_path / "aoc/day").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "aoc/day")
    return tmp_path / "aoc"


def run(command, input_file=None, **options):
    with prepare(command, input_file) as solver:
        return solver.run(Request("", TRUTH, 60, 0, **options))


def contents(folder):
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("files", "code", "seen"),
    [
        ({}, "text = sys.stdin.read()", "<<>\n"),
        ({}, "from aocd.models import Puzzle; text = Puzzle(2022, 17).input_data", "<<>"),
        ({"day/in": OWN + "\n"}, "text = open('in').read()", "<<>\n"),
        ({"day/in": OWN}, "text = open('in').read()", "<<>"),
        ({"day/in": "\n".join(wrap(OWN, 80))}, "text = open('in').read()", "<<>"),
        ({"day/in": OWN, "day/test": EXAMPLE}, "text = open('test').read()", EXAMPLE),
        ({"day/data.py": f"text = '{OWN}'"}, "from data import text", "<<>"),
        ({"17.txt": OWN}, "text = open('../17.txt').read()", "<<>"),
        ({"17.txt": OWN, ".git": ""}, "text = open(os.pardir + '/17.txt').read()", "<<>"),
        ({"day/in": OWN}, "text = open(r'PROJECT/day/in').read()", "<<>"),
    ],
    ids=range(10),
)
def test_the_pattern_arrives_and_the_users_files_stay(project, files, code, seen):
    code = code.replace("PROJECT", str(project))
    source = f"import os, sys\n{code}\nopen('main.py', 'a').write('#')\nopen('log', 'w')\nprint(repr(text))"
    for name, text in {**files, "day/main.py": source}.items():
        (project / name).write_text(text)
    before = contents(project)
    assert run([sys.executable, "main.py"]).detail == repr(seen)
    assert contents(project) == before


def test_links_are_not_written_through(project):
    (project / "inputs").mkdir()
    (project / "inputs/17").write_text(OWN)
    (project / "inputs/17").chmod(0o444)
    for name, target in {"file": "../inputs/17", "folder": "../inputs", "loop": ".", "broken": "nowhere"}.items():
        (project / "day" / name).symlink_to(target)
    os.mkfifo(project / "day/pipe")
    assert run(python("print(open('file').read(), open('folder/17').read())")).detail == "<<> <<>"
    assert (project / "inputs/17").read_text() == OWN


def test_a_named_file_need_not_exist(project):
    assert run(python("print(open('../data/17').read())"), project / "data/17").detail == "<<>"
    assert not (project / "data").exists()


def test_a_project_past_the_limit_is_not_copied(project, monkeypatch):
    monkeypatch.setattr(scratch, "MAX_BYTES", 100)
    (project / "day/in").write_text(OWN)
    assert run(python("print(len(open('in').read()), input())")).detail == "10091 <<>"
    with pytest.raises(InputError, match="Cannot copy"):
        run(python(""), project / "day/in")


def test_a_large_build_is_left_out_but_can_be_run(project, monkeypatch):
    monkeypatch.setattr(scratch, "MAX_BYTES", 50_000)
    (project / "day/target").mkdir()
    (project / "day/data").mkdir()
    files = {"data/in": OWN, "target/CACHEDIR.TAG": "#" * 50_000, "target/main.py": "print(open('data/in').read())"}
    for name, text in files.items():
        (project / "day" / name).write_text(text)
    assert run([sys.executable, "target/main.py"]).detail == "<<>"


def test_of_the_home_folder_only_loose_files_are_copied(project, monkeypatch):
    monkeypatch.setenv("HOME", str(project / "day"))
    (project / "day/photos").mkdir()
    for name in ("in", ".secret"):
        (project / "day" / name).write_text(OWN)
    assert run(python("import os; print(os.listdir(), open('in').read())")).detail == "['in'] <<>"


def test_braces_are_a_file_name_only_as_a_whole_argument():
    code = "import sys; seen={}; print(seen, open(sys.argv[1]).read().strip(), sys.argv[2] == '--in=' + sys.argv[1])"
    assert run(python(code, "{}", "--in={}")).detail == "{} <<> True"


def test_a_program_in_the_project_is_found_in_the_copy(project):
    (project / "day/in").write_text(OWN)
    (project / "day/solve").write_text('#!/bin/sh\ncat "$(dirname "$0")/in"')
    (project / "day/solve").chmod(0o755)
    assert run(["./solve"]).detail == run([str(project / "day/solve")]).detail == "<<>"


def test_answers_that_are_submitted_or_logged_are_read():
    code = "import aocd, logging; logging.warning('Height: 4000'); aocd.submit(7, part='b')"
    assert {part: each.value for part, each in run(python(code)).answers.items()} == {1: 4000, 2: 7}


def test_answers_are_found_between_very_long_lines():
    code = "print('#' * 300_000, 4000, '#' * 300_000, 10**12 + 1, '#' * 300_000, sep='\\n')"
    assert list(run(python(code)).answers) == [1, 2]


def test_a_run_ends_with_part_1_if_no_more_is_wanted():
    outcome = run(python(f"import time; print({TRUTH.height(2022)}); time.sleep(600)"), part_1=True)
    assert (outcome.trouble, list(outcome.answers)) == (None, [1])


@pytest.mark.parametrize(
    ("code", "trouble", "detail"),
    [
        ("print([][0])", "crash", "exited with code 1: 'IndexError: list index out of range'"),
        ("while True: print('#' * 9999)", "flood", "printed more than 8 MB"),
        ("import sys\nwhile True: sys.stderr.write('#' * 9999)", "flood", "printed more than 8 MB"),
    ],
)
def test_trouble_is_named(code, trouble, detail):
    assert run(python(code))[1:3] == (trouble, detail)


def test_a_child_left_behind_is_ended(tmp_path):
    assert run(python(LINGERS, tmp_path / "pids", 0)).trouble is None
    wait_for_end(tmp_path / "pids")
