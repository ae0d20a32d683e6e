"""How often `rockfall debug` names the right stage, rock and line, and how long it takes.

python3 build.py bench debugger [MANIFEST INPUT [PYTHON]]

With no options it runs our own samples. MANIFEST is a JSON list of other solvers, each with its `name`, `folder`,
`main` and `cwd` in that folder, `args`, `status` ("right", "wrong", "crashes"...), its own `seconds` (null if it is
endless), and the `stage`, `rock` and `line` of its first fault on INPUT, or null. One with a `parent` is that solver
with a bug planted. One that stops at its own assertion has `whole_seconds`, its time under `python -O`.
PYTHON runs them, if they need packages of their own.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import chdir
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from benchmarks.timing import print_table
from rockfall.puzzle.examples import examples
from rockfall.solvers.debugger.child import debug_in_child
from rockfall.solvers.debugger.messages import DEFAULT_TIMEOUT, DebugRequest, DebugResult
from tools.environment import ROOT

Entry = dict[str, Any]

SAMPLES = {  # the stage and the line of each one's bug
    "newline": ("reading", 12),
    "wall": ("simulation", 17),
    "weak_key": ("cycle", 53),
    "remainder": ("sum", 59),
}
PATIENCE = 3  # seconds for a solver that is known not to end, and has no stage to find


class Trial(NamedTuple):
    """A solver, its result, and the processor time that this took."""

    entry: Entry
    result: DebugResult
    seconds: float

    def found(self, field: str) -> object:
        """A field of the finding on the given input."""
        finding = self.result["finding"]
        return finding.get(field) if finding and self.result["outcome"] != "right" else None

    @property
    def lines(self) -> list[int]:
        """The first five that are marked in the main file."""
        marks = self.result["finding"]["marks"] if self.result["finding"] else []
        return [mark["line"] for mark in marks if mark["file"] == self.result["main"]][:5]

    @property
    def ran(self) -> bool:
        """Whether it did what it does on its own."""
        outcome = self.result["outcome"]
        return outcome not in ("needs", "refused", "silent") and (
            outcome != "crash" or self.entry["status"] == "crashes"
        )


Test = Callable[[Trial], object]
MEASURES: dict[str, tuple[Test, Test]] = {  # which trials count, and which of those pass
    "Finished solvers that run unchanged": (
        lambda t: not t.entry.get("parent") and t.entry["status"] != "unfinished",
        lambda t: t.ran,
    ),
    "Right solvers called right": (lambda t: t.entry["status"] == "right", lambda t: t.result["outcome"] == "right"),
    "Right stage, for their own bugs": (
        lambda t: t.entry["stage"] and not t.entry.get("parent"),
        lambda t: t.found("stage") == t.entry["stage"],
    ),
    "Right stage, for planted bugs": (
        lambda t: t.entry["stage"] and t.entry.get("parent"),
        lambda t: t.found("stage") == t.entry["stage"],
    ),
    "Planted simulation bugs: the exact rock": (
        lambda t: t.entry["stage"] == "simulation" and t.entry.get("parent") and t.entry["rock"],
        lambda t: t.found("rock") == t.entry["rock"],
    ),
    "Planted simulation bugs: the line in the first five": (
        lambda t: t.entry["stage"] == "simulation" and t.entry.get("parent"),
        lambda t: t.entry["line"] in t.lines,
    ),
    "All bugs: the line in the first five": (lambda t: t.entry["line"], lambda t: t.entry["line"] in t.lines),
    "Done within 3× the solver's time and 1 s": (
        lambda t: t.entry["seconds"] is not None,
        lambda t: t.seconds <= 3 * t.entry["seconds"] + 1,
    ),
    "The same, if its own assertions do not stop it": (
        lambda t: t.entry["seconds"] is not None,
        lambda t: t.seconds <= 3 * max(t.entry.get("whole_seconds", 0), t.entry["seconds"]) + 1,
    ),
}


def children_seconds() -> float:
    """The processor time of all the child processes so far."""
    return sum(os.times()[2:4])


def try_out(entry: Entry, text: str, python: str) -> Trial:
    """Debug one solver, taking up the first offer to call it."""
    main = Path(entry["folder"], entry["main"])
    request: DebugRequest = {"files": {}, "folder": str(main.parent), "main": main.name, "input": text}
    request |= {
        "arguments": entry["args"],
        "timeout": 30 if entry["seconds"] is not None else DEFAULT_TIMEOUT if entry["stage"] else PATIENCE,
    }
    with chdir(Path(entry["folder"], entry["cwd"])):
        began = children_seconds()
        result = debug_in_child(request, python, lambda _: None)
        if result["need"] and result["need"]["calls"]:
            began = children_seconds()
            result = debug_in_child({**request, "call": result["need"]["calls"][0]}, python, lambda _: None)
    return Trial(entry, result, children_seconds() - began)


def samples(text: str) -> Iterator[Entry]:
    """Our samples, each timed on its own."""
    folder = ROOT / "web/panels/debug/code/samples"
    with TemporaryDirectory() as scratch:
        Path(scratch, "input.txt").write_text(text)
        for name, (stage, line) in SAMPLES.items():
            began = children_seconds()
            subprocess.run([sys.executable, folder / f"{name}.py"], cwd=scratch, check=True, capture_output=True)
            known = {
                "status": "wrong",
                "stage": stage,
                "line": line,
                "rock": None,
                "seconds": children_seconds() - began,
            }
            yield {"name": name, "folder": folder, "main": f"{name}.py", "cwd": ".", "args": [], **known}


def main() -> None:
    if sys.argv[1:]:
        text, entries = Path(sys.argv[2]).read_text("utf-8"), json.loads(Path(sys.argv[1]).read_text("utf-8"))
    else:
        entries = list(samples(text := examples()["10,091 random jets"] + "\n"))
    python, trials = str(Path(sys.argv[3]).absolute()) if sys.argv[3:] else sys.executable, []
    for entry in (each for each in entries if each["main"].endswith((".py", ".ipynb"))):
        trials.append(trial := try_out(entry, text, python))
        missed = [name for name, (counts, passes) in MEASURES.items() if counts(trial) and not passes(trial)]
        seen = trial.result["outcome"], trial.found("stage"), trial.found("rock"), trial.lines
        times = f"{entry['seconds'] or inf:.2f} s alone, {trial.seconds:.2f} s"
        print(entry["name"], *seen, times, *(f"\n  missed: {name}" for name in missed), file=sys.stderr)
    rows = []
    for name, (counts, passes) in MEASURES.items():
        if counted := list(filter(counts, trials)):
            rows.append([name, f"{len(list(filter(passes, counted)))} of {len(counted)}"])
    print_table(["Code debugger", "Solvers"], rows)
