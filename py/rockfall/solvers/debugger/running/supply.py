"""Handing a solver its input wherever it looks, and keeping what it writes away from the user's files."""

import ast
import io
import os
import re
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from rockfall.basics.text import MAX_BYTES, decode
from rockfall.errors import InputError, excerpt
from rockfall.puzzle.jets import EXAMPLE, read_jets
from rockfall.solvers.debugger.running.output import Stream
from rockfall.solvers.debugger.running.program import Program
from rockfall.solvers.debugger.running.source import Place, Statement

_EXAMPLE_NAME = r"(?i)(?<!la)test|ex[ae]?mpl|sampl|demo|small|mini|beispiel|(?<![a-z])(?:ex|eg|tst)(?![a-z])"
_INPUT_NAME = r"(?i)17|\.(?:txt|in|inp|input|dat|data)$|^(?:in|input|puzzle_input)$"
_SECRET_NAME = r"(?i)session|cookie|token"
_OTHER_NAME = (  # files that hold something other than jets
    r"(?i)^\.|rocks|shapes|pieces|answers|expected"
    r"|\.(?:py[ciw]?|ipynb|json|toml|ini|cfg|conf|ya?ml|pi?c?kle?|np[yz]|md|png|ttf|so|zip|mo)$"
)
_SYSTEM = ("/etc/", "/proc/", "/sys/", "/dev/", "/usr/", "/lib/")
_COLLECTING = 5  # statements
_LAST_LINES = 1_000
_STDIN = "Standard input was your input."
_open, _stat, _access = io.open, os.stat, os.access


class Supply:
    """The input of one run. `notes` say what was substituted, and `asked` has the stack of the last request for it.

    With `everywhere`, the input also takes the example's place.
    """

    def __init__(self, program: Program, text: str, scratch: Path, *, everywhere: bool) -> None:
        self.text = text
        self.notes: dict[str, None] = {}
        self.asked: list[Place] = []
        self.gave_example = False
        self.guessed = ""  # the missing module that gave the input, in a form that is only a guess
        self.on_give: Callable[[], object] = lambda: None
        self._program, self._scratch, self._everywhere = program, scratch, everywhere
        self._written: dict[str, Path] = {}
        self._pauses = -1

    def note(self, sentence: str) -> None:
        """Tell the user of a substitution, once."""
        if len(self.notes) < 20:
            self.notes[sentence] = None

    def give(self, note: str) -> str:
        """The user's input."""
        self.note(note)
        self.asked = self._program.stack()
        self.on_give()
        return self.text

    def give_example(self, place: str) -> str:
        """The text for a place where the solver expects the example."""
        if self._everywhere:
            return self.give(f"Your input took the place of {place}, since the solver uses nothing but the example.")
        self.gave_example = True
        return f"{EXAMPLE}\n"

    def is_value(self, name: str) -> bool:
        """Whether the solver uses an imported name as it is, and never calls it or looks inside it."""
        return not self._program.mentions(rf"\b{name}\s*(?:\(|\.(?!strip|split|rstrip|replace)|as\b)")

    def inline(self, written: str, path: str, line: int) -> str:
        """What stands in for a pattern in the source. The space around it is kept, since the solver sees that too."""
        place = f"the pattern on {self._program.where(Place(path, line))}"
        if "".join(written.split()) == EXAMPLE:
            text = self.give_example(place)
        else:
            text = self.give(f"Your input took the place of {place}.")
        core = written.strip()
        return written if "".join(core.split()) == text.strip() else written.replace(core, text.strip())

    def open(self, file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
        """Python's `open`."""
        if file in (0, "/dev/stdin"):
            return _open(self._holding(self.give(_STDIN)), mode, *args, **options)
        if file in (1, 2, "/dev/stdout"):
            return Stream(sys.stdout.write)
        if isinstance(file, int) or (name := os.fsdecode(file)).startswith(_SYSTEM):
            return _open(file, mode, *args, **options)
        if name not in self._written and (mode.strip("rbt+") or ("+" in mode and self._pattern_in(name) is None)):
            self.note(f"What it wrote to {excerpt(name, 80)} was thrown away.")
            self._written[name] = self._holding("", f"written-{len(self._written)}")
            with suppress(OSError):
                self._written[name].write_bytes(self._bytes(name))
            mode = mode.replace("x", "w")
        return _open(self._written.get(name) or self._stand_in(name) or self._beside(name), mode, *args, **options)

    def written_to(self, stream: Any) -> str:
        """The last lines of a file that the solver writes. Some put one in the place of standard output."""
        with suppress(AttributeError, TypeError, ValueError, OSError):
            if (path := Path(stream.name)) in self._written.values():
                stream.close()
                with _open(path, encoding="utf-8", errors="replace") as lines:
                    return "".join(deque(lines, _LAST_LINES))
        return ""

    def stat(self, file: Any, **options: Any) -> os.stat_result:
        """`os.stat`, by which a missing input seems to be there. Many helpers would download it otherwise."""
        try:
            return _stat(file, **options)
        except FileNotFoundError:
            name = os.fsdecode(file)
            if name in self._written:
                return _stat(self._written[name])
            if _is_data(name) and re.search(_INPUT_NAME, Path(name).name):
                return _stat(self._holding(self.text))
            raise

    def access(self, file: Any, mode: int, **options: Any) -> bool:
        """`os.access`, which agrees with `stat`."""
        if _access(file, os.F_OK):
            return _access(file, mode, **options)
        return mode in (os.F_OK, os.R_OK) and Path(os.fsdecode(file)).exists()

    def stdin(self) -> io.TextIOWrapper:
        """A standard input that holds the user's."""
        lazy = _LazyBytes(lambda: self.give(_STDIN).encode())
        return io.TextIOWrapper(io.BufferedReader(lazy), "utf-8")

    def input(self, prompt: object = "") -> str:
        """Python's `input`. Once the solver has its input, this is a pause, unless it waits for an EOFError."""
        line = "" if self.asked and _STDIN not in self.notes else sys.stdin.readline()
        statement = next(filter(None, map(self._program.statement, self._program.stack())), None)
        if not line and statement and any(isinstance(node, ast.Try) for node in statement.around):
            raise EOFError("EOF when reading a line")
        if statement and _STDIN in self.notes and not _repeats(statement):
            return (line or self.give(_STDIN)).removesuffix("\n")  # each part may ask for the input
        if not line and statement and _STDIN in self.notes and (words := _end_words(statement)):
            self._pauses += 1
            return words[self._pauses % len(words)]
        return line.removesuffix("\n")

    def _beside(self, name: str) -> str:
        """A file that is not where the solver looks may have been given beside it, without its folder."""
        beside = self._program.folder / Path(name).name
        return name if _access(name, os.F_OK) or not _access(beside, os.F_OK) else str(beside)

    def _stand_in(self, name: str) -> Path | None:
        pattern, short = self._pattern_in(name), Path(name).name
        if pattern is None:
            return None
        if not pattern and re.search(_SECRET_NAME, short):
            return self._holding("none", "secret")
        quoted = excerpt(name.removeprefix(f"{self._program.folder}{os.sep}"), 80)
        # The folders above the solver's own may be called anything.
        if pattern == EXAMPLE or (not pattern and re.search(_EXAMPLE_NAME, "/".join(Path(quoted).parts[-2:]))):
            if not self._everywhere:
                self.note(f"The file {quoted} was the puzzle's example.")
            return self._holding(self.give_example(quoted), "example")
        return self._holding(self.give(f"The file {quoted} was your input."))

    def _pattern_in(self, name: str) -> str | None:
        """The jets in a file: none if it is empty or missing, and None if it is some other kind of file."""
        if not _is_data(name) and not re.search(_SECRET_NAME, Path(name).name):
            return None
        try:
            data = self._bytes(self._beside(name))
            return read_jets(decode(data)).pattern if data.strip() else ""
        except IsADirectoryError:
            return None
        except OSError:
            return ""
        except InputError:
            return None

    def _bytes(self, name: str) -> bytes:
        with _open(name, "rb") as file:
            return file.read(MAX_BYTES + 1)

    def _holding(self, text: str, name: str = "input") -> Path:
        path = self._scratch / name
        # To write is slow, and a search for a repair makes hundreds of runs.
        if not _access(path, os.F_OK) or self._bytes(str(path)) != text.encode():
            with _open(path, "wb") as file:
                file.write(text.encode())
        self._written[str(path)] = path
        return path


def _repeats(statement: Statement) -> bool:
    in_loop = any(isinstance(node, ast.While | ast.For) for node in statement.around)
    return in_loop or isinstance(statement.node, ast.While) or "iter" in statement.reads


def _end_words(statement: Statement) -> list[str]:
    """What may end a loop that does nothing but collect lines, such as `END`: a blank line, or a text written near."""
    loop = next((node for node in (statement.node, *statement.around) if isinstance(node, ast.While)), None)
    if not loop or sum(isinstance(node, ast.stmt) for node in ast.walk(loop)) > _COLLECTING:
        return []
    near = [loop, *(statement.function.args.defaults if statement.function else ())]
    constants = (node.value for each in near for node in ast.walk(each) if isinstance(node, ast.Constant))
    return ["", *(each for each in constants if isinstance(each, str))]


def _is_data(name: str) -> bool:
    return not re.search(_OTHER_NAME, Path(name).name) and "site-packages" not in name and not name.startswith(_SYSTEM)


class _LazyBytes(io.RawIOBase):
    """Bytes that are fetched when they are first read."""

    name = "<stdin>"

    def __init__(self, fetch: Callable[[], bytes]) -> None:
        self._fetch = fetch
        self._bytes: io.BytesIO | None = None

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: Any) -> int:
        self._bytes = self._bytes or io.BytesIO(self._fetch())
        return self._bytes.readinto(buffer)
