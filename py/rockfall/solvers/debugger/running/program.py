"""A solver's files, and their code with the probes put in."""

import ast
import re
import sys
import warnings
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from types import CodeType, FrameType

from rockfall.basics.text import decode
from rockfall.errors import InputError, excerpt
from rockfall.solvers.debugger.messages import MAX_CODE, CodeMark
from rockfall.solvers.debugger.running.dials import DialRewriter, Dials
from rockfall.solvers.debugger.running.probes import Probes, Rewriter, Sight
from rockfall.solvers.debugger.running.source import Place, Source, Statement

_LONGEST_SHOWN = 200  # characters of a line


class Program:
    """The file to run, and the files that it has imported so far, by path."""

    def __init__(self, folder: Path, main: str) -> None:
        self.folder = folder
        self.sources: dict[str, Source] = {}
        self.probes = Probes()
        self.dials = Dials()
        self._codes: dict[object, CodeType] = {}
        self.main = self.source(str(folder / main))

    def source(self, path: str) -> Source:
        """Read one of its files."""
        if path not in self.sources:
            file = Path(path)
            name = file.relative_to(self.folder).as_posix() if file.is_relative_to(self.folder) else path
            try:
                self.sources[path] = Source(path, name, decode(file.read_bytes()))
            except OSError as error:
                raise InputError(f"Cannot read {excerpt(name, 200)}: {error.strerror}.") from None
            check_size(sum(len(source.text) for source in self.sources.values()))
        return self.sources[path]

    def code(self, path: str, sight: Sight, *, dials: bool) -> CodeType:
        """A file, rewritten and compiled. Raises SyntaxError."""
        if (key := (path, sight, dials)) not in self._codes:
            source = self.source(path)
            tree = Rewriter(source, self.probes, sight, is_main=source is self.main).visit(source.parse())
            if dials:
                tree = ast.fix_missing_locations(DialRewriter(source, self.dials).visit(tree))
            with warnings.catch_warnings(action="ignore"):
                self._codes[key] = compile(tree, path, "exec", dont_inherit=True, optimize=0)
        return self._codes[key]

    def frames(self) -> Iterator[FrameType]:
        """The solver's own frames on the stack, the innermost first."""
        frame: FrameType | None = sys._getframe(1)
        while frame:
            if frame.f_code.co_filename in self.sources:
                yield frame
            frame = frame.f_back

    def stack(self) -> list[Place]:
        """The lines that the solver is on, the innermost first."""
        return [Place(frame.f_code.co_filename, frame.f_lineno) for frame in self.frames()]

    def mentions(self, pattern: str) -> bool:
        """Whether a regular expression is found in any of its files."""
        return any(re.search(pattern, source.text) for source in self.sources.values())

    @property
    def statements(self) -> list[Statement]:
        """Those of all its files."""
        return [statement for source in self.sources.values() for statement in source.statements]

    def statement(self, place: Place) -> Statement | None:
        """The statement that a line belongs to."""
        return self.sources[place.path].statement(place.line)

    def definitions(self, names: set[str], user: Place) -> list[Statement]:
        """The statements that may have set some names before a line used them, the nearest first."""
        statement = self.statement(user)
        function = statement and statement.function
        found = [each for each in self.statements if each.writes & names and each.place != user]
        found = [each for each in found if not isinstance(each.node, ast.FunctionDef | ast.ClassDef)]
        local = [each for each in found if each.function is function and each.place.path == user.path]
        others = [each for each in found if each.writes & names - {name for own in local for name in own.writes}]
        return sorted(local, key=lambda each: (each.place.line > user.line, abs(each.place.line - user.line))) + others

    def where(self, place: Place) -> str:
        """Such as `line 6`, or `line 6 of utils.py` outside the main file."""
        source = self.sources[place.path]
        return f"line {place.line}" + ("" if source is self.main else f" of {source.name}")

    def mark(self, place: Place, why: str) -> CodeMark:
        """A line, to be shown with a reason."""
        source = self.sources[place.path]
        code = "".join(source.lines[place.line - 1 : place.line]).strip()
        return {"file": source.name, "line": place.line, "code": code[:_LONGEST_SHOWN], "why": why}


def check_size(characters: int) -> None:
    """Refuse a solver that is past the limit."""
    if characters > MAX_CODE:
        raise InputError(f"The solver has more than the limit of {MAX_CODE:,} characters.")


def unpack(files: Mapping[str, str], folder: Path) -> None:
    """Write the files that were sent as texts."""
    check_size(sum(len(text) for name, text in files.items() if not name.endswith(".ipynb")))
    for name, text in files.items():
        parts = PurePosixPath(name).parts
        try:
            if not parts or parts[0].startswith("/") or ".." in parts or re.search(r"[\\:]", name):
                raise ValueError
            folder.joinpath(*parts[:-1]).mkdir(parents=True, exist_ok=True)
            folder.joinpath(*parts).write_text(text, "utf-8", "replace", newline="")
        except OSError, ValueError:
            raise InputError(f"{excerpt(name)} cannot be a file's name. Rename it.") from None


def likeliest_main(files: Mapping[str, str]) -> str:
    """The file that no other imports and, of those, that looks most like this puzzle's."""

    def likeness(name: str) -> tuple[bool, bool, bool, int]:
        imports = rf"(?m)^\s*(?:from|import)\b.*\b{re.escape(PurePosixPath(name).stem)}\b"
        imported = any(re.search(imports, text) for other, text in files.items() if other != name)
        return not imported, "17" in name, "2022" in files[name], len(files[name])

    scripts = [name for name, text in files.items() if name.endswith((".py", ".ipynb")) and text.strip()]
    if not scripts:
        raise InputError("There is no code to run. Give a Python file (.py) or a notebook (.ipynb).")
    return max(scripts, key=likeness)
