"""`rockfall debug`, in its child process."""

import json
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from rockfall import solve
from rockfall.cli.debugging import debug
from rockfall.errors import InputError
from rockfall.puzzle.jets import EXAMPLE

SAMPLES = Path(__file__).parents[2] / "web/panels/debug/code/samples"


def run(solver, *options):
    return CliRunner().invoke(debug, [str(solver), "-", *options], input=EXAMPLE, catch_exceptions=False)


def test_json_is_that_of_diagnose_with_the_rock_and_the_lines():
    data = json.loads(run(SAMPLES / "wall.py", "--json").output)
    assert (data["correct"], data["stage"], data["rock"], data["lines"][0]) == (
        False,
        "simulation",
        data["run"]["rocks"] + 1,
        17,
    )
    assert data["printed"]["1"] > solve(EXAMPLE).height(2022)
    assert data["printed"]["2"] is None
    assert data["parts"] == {"1": {"verdict": "high"}}


def test_words_picture_and_steps_under_a_python_without_rockfall():
    output = run(SAMPLES / "wall.py", "--steps", "--python", sys._base_executable).output
    for piece in ("Simulation: Rock", "true        yours", "@", "wall.py:17  can be mended", "jet = "):
        assert piece in output


def test_a_file_without_a_final_newline_is_given_as_it_is():
    data = json.loads(run(SAMPLES / "newline.py", "--json").output)
    assert (data["correct"], data["stage"], data["run"]["finding"]["stage"]) == (True, None, "reading")


def test_arguments_and_calls(tmp_path):
    (solver := tmp_path / "17.py").write_text("import sys\ndef part1(text):\n    return sys.argv[2]")
    offer = run(solver)
    assert offer.exit_code == 1
    assert "--call 'print(part1(" in offer.output
    data = json.loads(run(solver, "--json", "--call", "print(part1(open('in').read()))", "--", "-x", "3068").output)
    assert (data["correct"], data["stage"], data["printed"], data["lines"]) == (True, None, {"1": 3068, "2": None}, [])


def test_a_call_that_never_returns_is_ended(tmp_path, monkeypatch):
    monkeypatch.setattr("rockfall.solvers.debugger.child._GRACE", 1)
    (solver := tmp_path / "17.py").write_text("sum(range(10**12))")
    assert "inside a single call" in run(solver, "--timeout", "0.1").output


@pytest.mark.parametrize(
    ("code", "options", "said"),
    [
        (None, [], "Cannot read '17.py'"),
        ("pass", ["--python", "no-such-python"], "Cannot run 'no-such-python'"),
        ("import os; os._exit(7)", [], "ended with code 7"),
    ],
)
def test_refusals(tmp_path, code, options, said):
    if code:
        (tmp_path / "17.py").write_text(code)
    with pytest.raises(InputError, match=said):
        run(tmp_path / "17.py", *options)
