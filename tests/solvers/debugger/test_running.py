"""A solver runs as it is written, however it asks for its input."""

import builtins
import json
import socket
import sys
from pathlib import Path

import pytest

from rockfall import solve
from rockfall.puzzle.jets import EXAMPLE
from rockfall.solvers.debugger import debug, debug_json
from rockfall.solvers.debugger.attempts import first_attempt
from rockfall.solvers.debugger.messages import MAX_CODE, MAX_OUTPUT
from rockfall.solvers.debugger.running.program import Program, unpack
from rockfall.solvers.debugger.running.run import Setting

JETS = "<<>><>><<<>><><<>>><<>>><><<<>>><<><>>><<<><>><<>"
READS = 'jets = Path("input.txt").read_text().strip()'


@pytest.fixture
def attempt(tmp_path, solver):
    """Run a right solver of part 1, whose way to its jets is replaced."""

    def run(reading, files=()):
        main = solver("wall", ">= 6", "> 6", READS, reading)
        unpack({"day17.py": main, **dict(files)}, tmp_path / "solver")
        (tmp_path / "scratch").mkdir()
        setting = Setting(
            Program(tmp_path / "solver", "day17.py"), f"{JETS}\n", tmp_path / "scratch", tmp_path / "solver"
        )
        done, notes = first_attempt(setting, solve(JETS), 10)
        assert done.right == [1], (done.run.error, done.run.missing)
        return " ".join([*done.run.supply.notes, *notes])

    return run


@pytest.mark.parametrize(
    ("reading", "said"),
    [
        (r"jets = open(r'C:\Users\me\17.txt').read().strip()", "17.txt' was your input"),
        ("jets = open('../data/day17', 'rb').read().decode().strip()", "day17' was your input"),
        ("assert Path('in/17.txt').exists(); jets = Path('in/17.txt').read_text()[:-1]", "was your input"),
        ("jets = open(0).read().strip()", "Standard input"),
        ("jets = input()", "Standard input"),
        ("first = input()\njets = [jet for jet in input()]", "Standard input"),
        ("jets = ''\nwhile (line := input()) != 'END':\n    jets += line", "Standard input"),
        ("import sys; jets = sys.stdin.buffer.read().decode().strip()", "Standard input"),
        ("import sys; jets = open(sys.argv[1]).read().strip()", "as its argument"),
        (
            "import argparse as a; p = a.ArgumentParser(); p.add_argument('f')\njets = open(p.parse_args().f).read(49)",
            "argument",
        ),
        (
            "from aocd.models import Puzzle; p = Puzzle(2022, 17); jets = p.input_data; p.answer_b = 5",
            "Nothing was submitted",
        ),
        (
            "import requests; jets = requests.get('http://127.0.0.1:1', open('.session').read()).text.strip()",
            "Nothing was downloaded",
        ),
        (
            "from urllib.request import urlopen; jets = urlopen('http://127.0.0.1:1').read().decode().strip()",
            "downloaded",
        ),
        (f"jets = '{'<<>' * 30}'", "the pattern on line 12"),
        (f"jets = '{EXAMPLE}'", "nothing but the example"),
        ("jets = open('example.txt').read().strip()", "nothing but the example"),
        (f"assert open('test.txt').read() == '{EXAMPLE}\\n'; {READS}", "'test.txt' was the puzzle's example"),
        ("from my_tools import get_input; jets = get_input(17)", "my_tools is missing"),
        ("from lib.aoc import *; jets = read_input(17)[0]; defaultdict(int)", "as a list of lines"),
        (f"from tqdm import tqdm; from colorama import Fore; print(Fore.RED + 'x', *tqdm([1])); {READS}", "colorama"),
        (f"{READS}; input('Press Enter'); typed = input(); import time; time.sleep(99)", "was your input"),
        (f"{READS}; assert len(jets) == 10091", "assertion on line 12 fails"),
        ("assert False; assert (jets := input())", "assertion on line 12 fails"),
        (f"import os; assert os.access('input.txt', os.R_OK) or exit(2); {READS}", "was your input"),
        ("import inspect; jets = open(inspect.stack()[-1].filename[:-3]).read().strip()", "'day17' was your input"),
        ("from numba import njit; jets = njit('void()')(lambda: input())()", "took the place of numba"),
    ],
)
def test_it_gets_its_input(attempt, reading, said):
    assert said in attempt(reading)


@pytest.mark.parametrize(
    "imports", ["from helper import load", "from lib.helper import load", "from ..helper import load"]
)
def test_its_own_modules_and_data_files_are_found(attempt, imports):
    helper = "def load():\n    assert open('data/notes.txt').read() == 'kept'\n    return open('17.txt').read().strip()"
    assert "'17.txt' was your input" in attempt(f"{imports}; jets = load()", {"helper.py": helper, "notes.txt": "kept"})


@pytest.mark.parametrize("imports", ["from . import load", "from .kit import load", "from kit import load"])
def test_it_may_be_part_of_a_package(attempt, imports):
    files = {
        "__init__.py": "from .kit import load",
        "kit.py": "from .src.reader import load",
        "src/reader.py": "import pkgutil\nload = lambda: pkgutil.get_data(__name__, '17.txt').decode().strip()",
    }
    assert "17.txt' was your input" in attempt(f"{imports}; jets = load()", files)


def test_its_files_and_our_interpreter_are_left_as_they_were(tmp_path):
    code = """
import os, sys, helper
open("notes.txt", "a").write(" changed")
print(open("notes.txt").read())
sys.path.append("elsewhere"); sys.setrecursionlimit(99_999); os.chdir("..")
for change in (lambda: os.remove(helper.__file__), lambda: os.open(helper.__file__, os.O_WRONLY)):
    try:
        change()
    except PermissionError as error:
        print(error)
"""
    unpack({"day17.py": code, "helper.py": "", "notes.txt": "kept"}, tmp_path)

    def state():
        files = {path.name: path.read_text() for path in tmp_path.iterdir()}
        return (
            files,
            sys.path[:],
            sys.getrecursionlimit(),
            Path.cwd(),
            builtins.open,
            sys.stdout,
            "helper" in sys.modules,
        )

    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path)
        before = state()
        result = debug({"files": {}, "folder": str(tmp_path), "main": "day17.py", "input": JETS})
        assert state() == before
    assert result["output"].splitlines() == ["kept changed", *["Rockfall does not let a solver change files."] * 2]


def test_it_reaches_no_server():
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = f"import socket\nwith socket.socket() as s:\n    s.connect({server.getsockname()})"
        assert "use the network" in debug({"files": {"a.py": code}, "input": JETS})["crash"]["error"]
        server.settimeout(0)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_notebook_runs_and_shows_its_last_expression(solver):
    code = solver("wall", 'print("Part 1:", height_after(2022))', "")
    cells = [
        ("markdown", "# Day 17"),
        ("code", f"%%time\n!pip install tqdm\n{code}"),
        ("code", "%time height_after(2022)"),
    ]
    notebook = json.dumps({"cells": [{"cell_type": kind, "source": text.splitlines(True)} for kind, text in cells]})
    result = json.loads(debug_json(json.dumps({"files": {"17.ipynb": notebook}, "input": JETS}), len))
    mark = result["finding"]["marks"][0]
    assert result["outcome"] == "wrong"
    assert ">= 6" in result["scripts"]["17.ipynb"].splitlines()[mark["line"] - 1]


@pytest.mark.parametrize(
    "edits", [(), ("lines", "data", "return board.peak", "return board.peak\nfrom aoc import run_file\nrun_file()")]
)
def test_a_function_that_nothing_calls_is_offered(solver, edits):
    request = {"files": {"17.py": solver("points", *edits)}, "input": JETS}
    need = debug(request)["need"]
    assert need["kind"] == "call"
    assert debug({**request, "call": need["calls"][0]})["outcome"] == "right"


def test_a_class_is_handed_the_input_before_it_is_asked(solver):
    runner = """
class Solution:
    def parse(self, text):
        self.text = text

    def solve(self):
        return part_one([self.text])
"""
    request = {"files": {"17.py": solver("points") + runner}, "input": JETS}
    assert debug({**request, "call": debug(request)["need"]["calls"][0]})["outcome"] == "right"


@pytest.mark.parametrize("use", ["print(gridlib.Point(1, 2) + 1)", "print(gridlib.read_grid(17).rows)"])
def test_a_module_that_nothing_can_stand_in_for_is_asked_for(use):
    result = debug({"files": {"17.py": f"import gridlib, unused\n{use}"}, "input": JETS})
    assert result["need"] == {"kind": "module", "name": "gridlib", "calls": []}


def test_a_flood_that_catches_everything_is_stopped_and_cut():
    code = "while True:\n    try:\n        print('\\x1b[31m' + 'x' * 99)\n    except BaseException:\n        pass"
    reports = []
    result = debug({"files": {"17.py": code}, "input": JETS, "timeout": 0.3}, reports.append)
    assert result["outcome"] == "endless"
    assert MAX_OUTPUT / 2 < len(result["output"]) <= MAX_OUTPUT
    assert "\x1b" not in result["output"]
    assert "xxx" in "".join(each["output"] for each in reports)


@pytest.mark.parametrize(
    ("files", "text", "said"),
    [
        ({"a.py": "#" * (MAX_CODE + 1)}, JETS, "limit of 1,000,000 characters"),
        ({"../a.py": "pass"}, JETS, "cannot be a file's name"),
        ({"a.txt": "pass"}, JETS, "no code to run"),
        ({"a.ipynb": "{}"}, JETS, "not a Jupyter notebook"),
        ({"a.py": "pass"}, "<x>", "is not a jet"),
    ],
)
def test_refusals(files, text, said):
    result = debug({"files": files, "input": text})
    assert result["outcome"] == "refused"
    assert said in result["headline"]


@pytest.mark.parametrize(
    ("code", "error", "line"),
    [
        ("\ufeffx = 1\r\nif x\r\n", "SyntaxError: expected ':'", 2),
        ("def f(n):\n    return f(n + 1)\nf(0)", "RecursionError", 2),
        ("import json\njson.loads('')", "JSONDecodeError", 2),
        ("raise MemoryError", "MemoryError", 1),
    ],
)
def test_a_crash_has_only_the_solvers_frames(code, error, line):
    crash = debug({"files": {"17.py": code}, "input": JETS})["crash"]
    assert error in crash["error"]
    assert crash["mark"]["line"] == line
    assert {each.split('"')[1] for each in crash["traceback"].splitlines() if "File" in each} == {"17.py"}
    assert len(crash["traceback"]) < 600
