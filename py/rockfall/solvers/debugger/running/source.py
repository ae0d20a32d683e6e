"""One file of a solver, and what each of its statements reads and writes."""

import ast
import warnings
from collections.abc import Iterable, Iterator
from functools import cached_property
from math import log10
from typing import NamedTuple

from rockfall.basics.notebooks import as_script

_CHANGING = {
    "add",
    "append",
    "appendleft",
    "extend",
    "insert",
    "update",
    "pop",
    "popleft",
    "remove",
    "discard",
    "clear",
}
_HARMLESS = {"abs", "all", "any", "enumerate", "int", "len", "max", "min", "range", "set", "sum", "tuple", "zip"}
_VAST = 9  # zeros
Function = ast.FunctionDef | ast.AsyncFunctionDef


class Place(NamedTuple):
    """A line of a file."""

    path: str
    line: int


class Statement(NamedTuple):
    """A simple statement, or the head of a compound one. An attribute counts as a name: `self.top` as `top`.

    `around` are the statements that hold it, the innermost first.
    """

    place: Place
    node: ast.stmt
    parts: list[ast.AST]
    reads: set[str]
    writes: set[str]
    around: tuple[ast.stmt, ...]

    @property
    def function(self) -> Function | None:
        """The function that it is in."""
        return next((node for node in self.around if isinstance(node, Function)), None)

    @property
    def is_vast(self) -> bool:
        """Whether a number about as large as part 2's count is written in it."""
        return any(map(is_vast, self.parts))

    @property
    def decides(self) -> bool:
        """Whether it tests something."""
        tests = ast.Compare | ast.BoolOp | ast.IfExp | ast.Not | ast.BitAnd
        if isinstance(self.node, ast.If | ast.While):
            return not isinstance(self.node.test, ast.Constant)
        return not isinstance(self.node, ast.Assert) and any(isinstance(part, tests) for part in self.parts)


class Source:
    """A script or notebook. `name` is what the user calls it."""

    def __init__(self, path: str, name: str, text: str) -> None:
        self.path = path
        self.name = name
        self.is_notebook = name.endswith(".ipynb")
        text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        self.text = as_script(text) if self.is_notebook and text.lstrip().startswith("{") else text
        self.lines = self.text.split("\n")

    def parse(self) -> ast.Module:
        """A tree of its own for the caller. Raises SyntaxError."""
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(self.text, self.path)

    @cached_property
    def tree(self) -> ast.Module:
        """The tree, to look at only. It is empty if the file does not parse."""
        try:
            return self.parse()
        except SyntaxError, ValueError, RecursionError:
            return ast.Module([], [])

    @cached_property
    def statements(self) -> list[Statement]:
        """All of them, in order."""
        return list(self._statements(self.tree, ()))

    def statement(self, line: int) -> Statement | None:
        """The statement that a line belongs to."""
        return self._by_line.get(line)

    @cached_property
    def still_lines(self) -> set[int]:
        """Those that change no object, though they may give a name to another."""
        return {line for line, each in self._by_line.items() if not any(map(_may_change, [each.node, *each.parts]))}

    @cached_property
    def _by_line(self) -> dict[int, Statement]:
        lines: dict[int, Statement] = {}
        for statement in self.statements:
            last = max((getattr(part, "end_lineno", 0) for part in statement.parts), default=0)
            for line in range(statement.place.line, max(last, statement.place.line) + 1):
                lines.setdefault(line, statement)
        return lines

    def _statements(self, holder: ast.AST, around: tuple[ast.stmt, ...]) -> Iterator[Statement]:
        for node in ast.iter_child_nodes(holder):
            if isinstance(node, ast.ExceptHandler | ast.match_case):
                yield from self._statements(node, around)
            elif isinstance(node, ast.stmt):
                heads = [each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr | ast.withitem)]
                parts = [part for head in heads for part in ast.walk(head)]
                writes = set(_written(parts)) | ({node.name} if isinstance(node, Function | ast.ClassDef) else set())
                reads = names(part for part in parts if isinstance(getattr(part, "ctx", None), ast.Load))
                reads |= writes if isinstance(node, ast.AugAssign) else set()
                yield Statement(Place(self.path, node.lineno), node, parts, reads, writes, around)
                yield from self._statements(node, (node, *around))


def names(nodes: Iterable[ast.AST]) -> set[str]:
    """The variables and attributes among some nodes."""
    found = (node.id if isinstance(node, ast.Name) else getattr(node, "attr", "") for node in nodes)
    return set(found) - {"", "self"}


def walk_own(function: ast.AST) -> Iterator[ast.AST]:
    """The nodes of a function, without those of the functions inside it."""
    for node in ast.iter_child_nodes(function):
        if not isinstance(node, Function):
            yield node
            yield from walk_own(node)


def is_vast(node: ast.AST) -> bool:
    """Whether it is a number about as large as part 2's count."""
    return _magnitude(node) >= _VAST


def _magnitude(node: ast.AST) -> float:
    """About how many zeros a number has, such as 12 for `10**12`. 0 for anything else."""
    match node:
        case ast.Constant(int(number) | float(number)) if number > 1:
            return log10(number)
        case ast.BinOp(base, ast.Pow(), ast.Constant(int(power))):
            return _magnitude(base) * power
    return 0


def _may_change(node: ast.AST) -> bool:
    match node:
        case ast.Call(callee):
            return getattr(callee, "id", "") not in _HARMLESS
        case ast.Subscript(ctx=use) | ast.Attribute(ctx=use):
            return not isinstance(use, ast.Load)
    return isinstance(node, ast.AugAssign)


def _written(parts: list[ast.AST]) -> Iterator[str]:
    own = {id(name) for part in parts if isinstance(part, ast.comprehension) for name in ast.walk(part.target)}
    for part in parts:
        if isinstance(part, ast.Attribute) and part.attr in _CHANGING:
            part = part.value
        elif id(part) in own or not isinstance(getattr(part, "ctx", None), ast.Store | ast.Del):
            continue
        while isinstance(part, ast.Subscript):
            part = part.value
        yield from names([part])
