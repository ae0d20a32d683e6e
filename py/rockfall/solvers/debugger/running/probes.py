"""Rewriting a solver so that it can be watched and stopped, and otherwise does the same.

    jets[i]            becomes    PROBES[7](7, jets)[i]
    while falling:     becomes    while falling: TICK(); ...

A probe returns the value that it is given. One that is switched off is a dictionary's `get`, which costs little.
"""

import ast
import builtins
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, NamedTuple

from rockfall.basics.notebooks import CELL
from rockfall.diagnosis.reading.answers import EXAMPLE_ANSWERS
from rockfall.puzzle.counts import PART_1
from rockfall.solvers.debugger.running.source import Place, Source, names

PROBES, TICK, INLINE, SHOW, KEEP, EXCUSE = (
    f"__rockfall_{name}__" for name in ("probes", "tick", "inline", "show", "keep", "excuse")
)

Kind = Literal[
    "indexed",  # the a of a[i]
    "looped",  # for x in a
    "stepped",  # next(a)
    "taken",  # the result of a.pop()
    "key",  # the a of `a in b` and b.get(a)
    "store",  # their b
    "dividend",  # the a of a // b and divmod(a, b)
    "modulend",  # the a of a % b
    "divisor",  # their b
    "factor",  # the a of a * b
    "cofactor",  # its b
]
JET_KINDS = "indexed", "looped", "stepped", "taken"
Probe = Callable[[int, Any], Any]

_OFF: Any = {}.get
_LOOKS_INLINE = re.compile(r"\s*(?:[<>]\s*){40,}")


class Site(NamedTuple):
    """An expression whose value can be watched. `code` is the same for all that take from one variable."""

    number: int
    kind: Kind
    place: Place
    code: str = ""


class Sight(NamedTuple):
    """The sites that get a probe. Even one that is switched off slows the solver, so each run asks for few.

    `jets` are those that take jets, or None while any might. `skips` is whether to watch it skip ahead.
    """

    jets: frozenset[int] | None = None
    skips: bool = False

    def has(self, number: int, kind: Kind) -> bool:
        """Whether a site gets one."""
        if kind in JET_KINDS:
            return self.jets is None or number in self.jets
        return self.skips or (kind == "dividend" and self.jets is None)


class Probes:
    """The sites of a program, and the table of what watches each."""

    def __init__(self) -> None:
        self.sites: list[Site] = []
        self.table: list[Probe] = []
        self._numbers: dict[object, int] = {}
        self._choose: Callable[[Site], Probe | None] = lambda _: None

    def number(self, kind: Kind, path: str, node: ast.expr) -> int:
        """The number of the site at a node, the same each time that the file is rewritten."""
        key = kind, path, node.lineno, node.col_offset, node.end_lineno, node.end_col_offset
        if key not in self._numbers:
            self._numbers[key] = len(self.sites)
            code = ast.unparse(node) if kind in ("taken", "stepped") else ""
            self.sites.append(Site(len(self.sites), kind, Place(path, node.lineno), code))
            self.table.append(self._first)
        return self._numbers[key]

    def attach(self, choose: Callable[[Site], Probe | None]) -> None:
        """Start afresh. `choose` is asked for each site's probe when the site is first reached."""
        self._choose = choose
        self.table[:] = [self._first] * len(self.sites)

    def renew(self, *kinds: Kind) -> None:
        """Have the probes of these kinds chosen again."""
        for site in self.sites:
            if site.kind in kinds:
                self.table[site.number] = self._first

    def switch_off(self, number: int) -> None:
        """Stop watching a site."""
        self.table[number] = _OFF

    def _first(self, number: int, value: object) -> object:
        probe = self.table[number] = self._choose(self.sites[number]) or _OFF
        return probe(number, value)


class Rewriter(ast.NodeTransformer):
    """Puts the probes and ticks into one file's tree."""

    def __init__(self, source: Source, probes: Probes, sight: Sight, *, is_main: bool) -> None:
        self._source, self._probes, self._is_main = source, probes, is_main
        self._sight = sight
        self._loops = 0  # with ticks, around the node being visited
        self._rotates = "rotate" in source.text or "[1:]" in source.text  # then jets[0] may be the next jet

    def visit(self, node: ast.AST) -> Any:
        return node if isinstance(node, ast.pattern | ast.arg) else super().visit(node)

    def visit_Module(self, node: ast.Module) -> ast.AST:
        self.generic_visit(node)
        if self._source.is_notebook or CELL in self._source.lines:
            starts = [*(statement.lineno for statement in node.body[1:]), 0]
            for statement, following in zip(node.body, starts, strict=False):
                between = self._source.lines[statement.lineno : following]
                if isinstance(statement, ast.Expr) and (not following or CELL in between):
                    statement.value = call(SHOW, statement.value)
        elif self._is_main:
            for statement in node.body:
                if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
                    statement.value = call(KEEP, statement.value)
        return ast.fix_missing_locations(node)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        node.values = [part if isinstance(part, ast.Constant) else self.visit(part) for part in node.values]
        return node

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:
        """A file that is run or found by itself is in no package, so a relative import falls back on names."""
        if not node.level:
            return node
        folder = Path(self._source.path, *[".."] * node.level).resolve()
        is_package = (folder / "__init__.py").is_file() and "." not in folder.name
        module = ".".join([*[folder.name] * is_package, *[node.module or ""] * bool(node.module)])
        plain = ast.copy_location(ast.ImportFrom(module, node.names, 0) if module else ast.Import(node.names), node)
        handler = ast.ExceptHandler(ast.Name("ImportError", ast.Load()), None, [plain])
        return plain if self._is_main else ast.copy_location(ast.Try([node], [handler], [], []), node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        node.value = node.value and self.visit(node.value)
        return node

    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        self.generic_visit(node)
        match node.test:
            case ast.Compare(answer, [ast.Eq()], [ast.Constant(int(expected))]) if _may_be_answer(answer, expected):
                node.test.left = call(KEEP, answer) if self._is_main and not self._loops else answer
        excuse = call(EXCUSE, ast.copy_location(ast.Constant(self._source.path), node), ast.Constant(node.lineno))
        node.test = ast.copy_location(ast.BoolOp(ast.Or(), [node.test, excuse]), node)
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        recursive = any(isinstance(each, ast.Name) and each.id == node.name for each in ast.walk(node))
        self.generic_visit(node)
        if recursive:
            node.body.insert(ast.get_docstring(node) is not None, _tick(node.body[0]))
        return node

    def visit_While[Loop: (ast.For, ast.While)](self, node: Loop) -> Loop:
        self._loops += 1
        self.generic_visit(node)
        self._loops -= 1
        node.body.insert(0, _tick(node))
        return node

    def visit_For(self, node: ast.For) -> ast.AST:
        # A plain loop over what is stored ends soon, unless it is over the jets, and their clock ticks too.
        inside = node.body if self._loops else [each for body in node.body for each in ast.walk(body)]
        if _is_bounded(node.iter) and not any(isinstance(each, ast.For | ast.While) for each in inside):
            self.generic_visit(node)
        else:
            self.visit_While(node)
        match node.iter:
            case ast.Call(ast.Name("range")):
                pass
            case source:
                node.iter = self._probe("looped", source)
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        match node.value:
            case ast.Constant():
                return node
            case ast.Call(ast.Name("input")):  # a pause: nothing uses what is typed
                return ast.copy_location(ast.Pass(), node)
        return self.generic_visit(node)

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        if isinstance(node.value, str) and _LOOKS_INLINE.fullmatch(node.value):
            return call(INLINE, node, ast.Constant(self._source.path), ast.Constant(node.lineno))
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        match node:
            case ast.Subscript(ast.Subscript(slice=row) as inner, column) if not any(
                isinstance(each, ast.Constant) for each in (row, column)
            ):
                self.generic_visit(inner)  # grid[y][x] is no jet, and is the busiest line of many solvers
                node.slice = self.visit(column)
                return node
        self.generic_visit(node)
        if not isinstance(node.ctx, ast.Load):
            return node
        match node.slice:
            case ast.Constant(0) | ast.Slice(None | ast.Constant(0), ast.Constant(1)) if self._rotates:
                return self._probe("taken", node)
            case ast.Slice(ast.expr(), ast.BinOp(right=ast.Constant(1)), None):  # jets[i : i + 1]
                pass
            case ast.Constant(0) if self._is_held_ready(node.lineno):
                pass
            case ast.Constant() | ast.Slice() | ast.Tuple() | ast.UnaryOp():
                return node
        node.value = self._probe("indexed", node.value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if any(isinstance(argument, ast.Starred) for argument in node.args):
            return node
        match node.func, node.args:
            case ast.Name("next"), [source, *_]:
                node.args[0] = self._probe("stepped", source)
            case ast.Name("divmod"), [left, right]:
                node.args = [self._probe("dividend", left), self._probe("divisor", right)]
            case ast.Attribute(attr="__next__") as method, []:
                method.value = self._probe("stepped", method.value)
            case ast.Attribute(attr="pop" | "popleft"), _:
                return self._probe("taken", node)
            case ast.Attribute(attr="get" | "setdefault") as method, [key, *_]:
                node.args[0], method.value = self._probe("key", key), self._probe("store", method.value)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        match node.ops, node.comparators:
            case [ast.In() | ast.NotIn()], [ast.Name() | ast.Attribute() | ast.Subscript() | ast.Call() as store] if (
                not isinstance(node.left, ast.Constant)
            ):
                node.left, node.comparators = self._probe("key", node.left), [self._probe("store", store)]
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if any(_is_small(each) for each in (node.left, node.right)):  # such as `rock % 5`, which is no skip
            return node
        if isinstance(node.op, ast.FloorDiv | ast.Div | ast.Mod):
            kind: Kind = "modulend" if isinstance(node.op, ast.Mod) else "dividend"
            node.left, node.right = self._probe(kind, node.left), self._probe("divisor", node.right)
        elif isinstance(node.op, ast.Mult):
            node.left, node.right = self._probe("factor", node.left), self._probe("cofactor", node.right)
        return node

    def _is_held_ready(self, line: int) -> bool:
        """Whether a line is like `jet = jets[0]`, in a solver that has `jet = jets[i]` on another."""
        start = re.fullmatch(r"\s*(\S+ ?= ?\S+\[)0\]\s*(?:#.*)?", self._source.lines[line - 1])
        return bool(start and re.search(rf"(?m)^\s*{re.escape(start[1])}\D", self._source.text))

    def _probe(self, kind: Kind, node: ast.expr) -> ast.expr:
        number = self._probes.number(kind, self._source.path, node)
        if not self._sight.has(number, kind):
            return node
        return ast.copy_location(ast.Call(entry(PROBES, number), [ast.Constant(number), node], []), node)


def tick() -> None:
    """Let the run look at its clock, as each of the solver's loops does."""
    getattr(builtins, TICK)()


def call(name: str, first: ast.expr, *others: ast.expr) -> ast.expr:
    """A call of one of our built-ins, in the place of its first argument."""
    return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), [first, *others], []), first)


def entry(table: str, number: int) -> ast.expr:
    """An entry in one of our built-in tables."""
    return ast.Subscript(ast.Name(table, ast.Load()), ast.Constant(number), ast.Load())


def _is_bounded(source: ast.expr) -> bool:
    """Whether a loop over this goes no further than something that is in memory."""
    match source:
        case ast.Call(ast.Name("range"), [stop] | [_, stop]):
            return _is_small(stop) or (isinstance(stop, ast.Call) and getattr(stop.func, "id", "") == "len")
        case ast.Call(ast.Name("enumerate" | "zip" | "reversed"), [first, *_]):
            return _is_bounded(first)
        case ast.Call(callee):
            return getattr(callee, "attr", "") in ("items", "keys", "values")
    return True


def _may_be_answer(asserted: ast.expr, expected: int) -> bool:
    """Whether an assertion may hold an answer to its author's input."""
    return expected > PART_1 and expected not in EXAMPLE_ANSWERS.values() and "len" not in names(ast.walk(asserted))


def _is_small(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and not (isinstance(node.value, int | float) and node.value > 10)


def _tick(at: ast.stmt) -> ast.stmt:
    line = ast.Expr(ast.Call(ast.Name(TICK, ast.Load()), [], []))
    line.lineno = line.end_lineno = at.lineno
    line.col_offset = line.end_col_offset = at.col_offset
    return line
