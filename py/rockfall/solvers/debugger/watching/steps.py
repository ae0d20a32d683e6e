"""Recording the lines that a solver runs, with its variables after each."""

import sys
from collections import Counter, defaultdict, deque
from collections.abc import Mapping
from enum import Enum
from itertools import islice
from types import FrameType
from typing import Any, NamedTuple

from rockfall.solvers.debugger.messages import CodeStep
from rockfall.solvers.debugger.running.output import plain
from rockfall.solvers.debugger.running.program import Program
from rockfall.solvers.debugger.running.source import Place
from rockfall.solvers.debugger.watching.variables import fields, is_data

Jump = tuple[Place, int]  # from a line to the next one run, or to 0 for a return

_WHOLE = int, list, str, tuple, dict, set  # whose attributes are not shown apart
_VISITS = 10  # to one line in one push; the rest of a long loop is left out
_MOST_STEPS = 3_000
_MOST_LINES = 20_000  # in one push; tracing makes a long loop many times slower
_MOST_VARIABLES = 30
_ITEMS = 9  # the most that are shown of a collection
_LONGEST = 160  # characters of a value


class Step(NamedTuple):
    """A line that ran in a push, the variables after it, and those of them that it changed."""

    place: Place
    function: str
    depth: int
    push: int
    values: dict[str, str]
    changed: set[str]

    def to_json(self, program: Program, move: int | None) -> CodeStep:
        """The step as a part of that move."""
        return {
            "file": program.sources[self.place.path].name,
            "line": self.place.line,
            "function": self.function,
            "depth": self.depth,
            "move": move,
            "variables": [
                {"name": name, "value": _cut(value), "changed": name in self.changed}
                for name, value in self.values.items()
            ],
        }


class Recorder:
    """Between `start` and `stop`, it keeps the `jumps` in the order first made, and the `steps` if `detailed`."""

    def __init__(self, program: Program, *, detailed: bool) -> None:
        self.steps: list[Step] = []
        self.jumps: Counter[Jump] = Counter()
        self.detailed = detailed
        self._program = program
        self._push = self._traced = 0
        self._visits: Counter[Place] = Counter()
        self._lines: dict[FrameType, int] = {}
        self._values: dict[FrameType, dict[str, str]] = {}
        self._texts: dict[int, tuple[object, str]] = {}  # by id, since a line last changed an object

    def start(self) -> None:
        """Start in the middle of the solver's present line."""
        for frame in self._program.frames():
            frame.f_trace = self._trace
            self._lines[frame] = frame.f_lineno
            if self.detailed:
                self._values[frame] = self._read(frame)
        sys.settrace(self._enter)

    def stop(self) -> None:
        """Go on at full speed."""
        sys.settrace(None)
        for frame in self._lines:
            frame.f_trace = None
        self._lines, self._values, self._texts = {}, {}, {}

    def begin_push(self, push: int) -> None:
        """Count what follows to that push, in `jumps` of its own."""
        self._push, self._traced, self.jumps, self._visits = push, 0, Counter(), Counter()

    def _enter(self, frame: FrameType, event: str, argument: object) -> Any:
        code = frame.f_code
        if code.co_filename not in self._program.sources or code.co_name.endswith(("comp>", "<genexpr>")):
            return None
        if self.detailed and frame.f_back and frame.f_back in self._lines:
            self._record(frame.f_back, self._lines[frame.f_back])
        return self._trace

    def _trace(self, frame: FrameType, event: str, _: object) -> Any:
        self._traced += 1
        if self._traced > _MOST_LINES:
            return self.stop()
        last = self._lines.get(frame)
        line = frame.f_lineno if event == "line" else 0
        if last and line != last:
            self.jumps[Place(frame.f_code.co_filename, last), line] += 1
            if self.detailed:
                self._record(frame, last)
        if event == "return":
            self._lines.pop(frame, None)
            self._values.pop(frame, None)
        elif line:
            self._lines[frame] = line
            if self.detailed and not last and self._visits[Place(frame.f_code.co_filename, line)] < _VISITS:
                self._values[frame] = self._read(frame)
        return self._trace

    def _record(self, frame: FrameType, line: int) -> None:
        place = Place(frame.f_code.co_filename, line)
        if line not in self._program.sources[place.path].still_lines:
            self._texts.clear()
        self._visits[place] += 1
        if self._visits[place] > _VISITS or len(self.steps) >= _MOST_STEPS:
            self._values.pop(frame, None)
            return
        values = self._read(frame)
        before, self._values[frame] = self._values.get(frame, values), values
        changed = {name for name, value in values.items() if before.get(name) != value}
        depth = sum(1 for _ in self._program.frames()) - 1
        self.steps.append(Step(place, frame.f_code.co_name, depth, self._push, values, changed))

    def _read(self, frame: FrameType) -> dict[str, str]:
        texts, values = self._texts, {}
        for name, value in _shown(frame):
            if id(value) not in texts or type(value) is defaultdict:  # which changes as it is read
                texts[id(value)] = value, describe(value)
            values[name] = texts[id(value)][1]
        return values


def _shown(frame: FrameType) -> list[tuple[str, object]]:
    """The globals that a frame names, then its own variables. An object's attributes stand apart: `self.top`."""
    found = {name: frame.f_globals[name] for name in frame.f_code.co_names if name in frame.f_globals}
    found |= {} if frame.f_code.co_name == "<module>" else dict(frame.f_locals)
    values: dict[str, Any] = {}
    for name, value in found.items():
        if is_data(name, value):
            inner = {} if isinstance(value, _WHOLE) else fields(value)
            values |= {f"{name}.{key}": each for key, each in inner.items() if is_data(key, each)} or {name: value}
    return list(values.items())[-_MOST_VARIABLES:]  # a script's loop comes after its constants


def describe(value: Any, depth: int = 3) -> str:
    """A value in short, in a time that does not grow with its size, and without running the solver's code."""
    if type(value) is int and value.bit_length() < 64:
        return repr(value)
    if isinstance(value, Enum):
        return f"{type(value).__name__}.{value.name}"
    if isinstance(value, str | bytes):
        return repr(value[:40]) + (f"… ({len(value):,} long)" if len(value) > 40 else "")
    if isinstance(value, int) and value.bit_length() > 200:
        return f"a number of {value.bit_length():,} bits"
    if value is None or isinstance(value, int | float | complex | range):
        return repr(value)
    if type(value).__module__ == "numpy" and hasattr(value, "size"):
        return describe(value.tolist(), depth) if value.size <= 32 else f"array of shape {value.shape}"
    if not isinstance(value, Mapping | list | tuple | set | frozenset | deque):
        inner = (f"{name}={describe(each, depth - 1)}" for name, each in islice(fields(value).items(), _ITEMS))
        return f"{type(value).__name__}({', '.join(inner) if depth > 0 else '…'})"
    brackets = "()" if isinstance(value, tuple) else "[]" if isinstance(value, list | deque) else "{}"
    left, right = brackets[0], brackets[1]
    if depth < 1:
        return f"{left}…{right}"
    # A small collection of small things is shown whole. Of any other, the first few stand for the rest.
    items, shown = [], value.items() if isinstance(value, Mapping) else value
    for item in islice(shown, _ITEMS if len(value) <= _ITEMS else 3):
        parts = item if isinstance(value, Mapping) else (item,)
        items.append(": ".join(describe(part, depth - 1) for part in parts))
        if sum(map(len, items)) > _LONGEST * 0.3:
            break
    rest = [f"… {len(value):,} items"] if len(items) < len(value) else []
    return left + ", ".join([*(sorted(items) if isinstance(value, set | frozenset) else items), *rest]) + right


def _cut(text: str) -> str:
    return plain(text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…")
