import json
from pathlib import Path

import pytest

from rockfall import solve
from rockfall.diagnosis.matching.patterns import generate, tame_patterns
from rockfall.puzzle.counts import PART_1, PART_2
from rockfall.solvers.debugger import debug
from support.verdicts import CALL

_FOLDERS = Path(__file__).parent / "styles", Path(__file__).parents[3] / "web/panels/debug/code/samples"


@pytest.fixture(scope="session")
def jets():
    """A pattern of the puzzle's size."""
    return generate(10_091, 7)


@pytest.fixture(scope="session")
def short():
    """One with a period a tenth as long, which a solver is much sooner done with."""
    return next(tame_patterns(1_009, 1)).jets.pattern


@pytest.fixture(scope="session")
def solver():
    """The text of one of our solvers, with each `old` replaced by the `new` after it."""

    def read(name, *edits):
        if name == "pairs":  # a set of pairs and a function for each part: the samples' own style, with no bug
            return read("remainder", "rocks % period", "(rocks - start) % period", *edits)
        text = next(path for folder in _FOLDERS if (path := folder / f"{name}.py").exists()).read_text("utf-8")
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        return text

    return read


@pytest.fixture
def judge(solver, short, monkeypatch):
    """The result for an edited solver. No words in it may give an answer away."""
    monkeypatch.setattr("rockfall.solvers.debugger.verdict._OTHER_INPUTS", 1)
    monkeypatch.setattr("rockfall.solvers.debugger.explaining.repairs._ENOUGH", 1)

    def run(name, *edits, pattern=short, **request):
        call = CALL if name == "points" else None
        result = debug({"files": {"17.py": solver(name, *edits)}, "input": pattern, "call": call, **request})
        found, truth = result["finding"] or {}, solve(pattern)
        words = json.dumps([result["headline"], result["details"], found.get("headline"), found.get("details")])
        assert "failed to look" not in words
        assert not any(str(truth.height(rocks)) in words.replace(",", "") for rocks in (PART_1, PART_2))
        return result

    return run
