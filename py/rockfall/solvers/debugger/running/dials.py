"""Rewriting a solver so that small edits can be tried without compiling it again.

x + 1 < 7    becomes    DIALS[3](DIALS[1](x, DIALS[0]), DIALS[2])    with DIALS = [1, add, 7, lt]
"""

import ast
import operator
from typing import Any, NamedTuple

from rockfall.solvers.debugger.running.probes import INLINE, PROBES, entry
from rockfall.solvers.debugger.running.source import Place, Source

DIALS = "__rockfall_dials__"

_OPERATORS: dict[type, tuple[str, object]] = {
    ast.Lt: ("<", operator.lt),
    ast.LtE: ("<=", operator.le),
    ast.Gt: (">", operator.gt),
    ast.GtE: (">=", operator.ge),
    ast.Eq: ("==", operator.eq),
    ast.NotEq: ("!=", operator.ne),
    ast.Add: ("+", operator.add),
    ast.Sub: ("-", operator.sub),
}
_SLIPS: dict[type, type] = {ast.Lt: ast.LtE, ast.Gt: ast.GtE, ast.Eq: ast.NotEq, ast.Add: ast.Sub}
_SLIPS |= {other: one for one, other in _SLIPS.items()}
_TWINS = {"any": all, "all": any, "min": max, "max": min}
_LARGEST = 64  # a larger number is no position or size


class Edit(NamedTuple):
    """Dial `number` set to `value`, which is as if `old` on that line were `new`."""

    number: int
    value: object
    place: Place
    old: str
    new: str


class Dials:
    """The table that a rewritten program reads, and the edits that can be made to it."""

    def __init__(self) -> None:
        self.table: list[object] = []
        self.edits: list[Edit] = []
        self._written: list[object] = []

    def add(self, written: object, place: Place, old: str, others: dict[str, object]) -> ast.expr:
        """A new dial, as the expression that reads it."""
        number = len(self.table)
        self.table.append(written)
        self._written.append(written)
        self.edits += [Edit(number, value, place, old, new) for new, value in others.items()]
        return entry(DIALS, number)

    def set(self, edit: Edit | None) -> None:
        """Make that edit and no other."""
        self.table[:] = self._written
        if edit:
            self.table[edit.number] = edit.value


class DialRewriter(ast.NodeTransformer):
    """Puts the dials into a tree that has its probes."""

    def __init__(self, source: Source, dials: Dials) -> None:
        self._source, self._dials = source, dials

    def visit(self, node: ast.AST) -> Any:
        return node if isinstance(node, ast.pattern | ast.arg | ast.JoinedStr | ast.Assert) else super().visit(node)

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        value = node.value
        others: list[object]
        if type(value) is int and value <= _LARGEST:
            others = [value - 1, value + 1]
        elif type(value) is complex:
            others = [value - 1j, value + 1j]
        elif type(value) is bool:
            others = [not value]
        else:
            return node
        return self._dial(node, value, repr(value), {repr(other): other for other in others})

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        if isinstance(node.op, ast.Pow):  # 10**8 for 10**7 could fill the memory
            return node
        self.generic_visit(node)
        if type(node.op) not in _SLIPS:
            return node
        return ast.copy_location(ast.Call(self._operator(node, node.op), [node.left, node.right], []), node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        if any(type(sign) not in _SLIPS for sign in node.ops):
            return node
        # In a < b < c, b is worked out twice. That is harmless in a test of bounds.
        terms = [node.left, *node.comparators]
        tests: list[ast.expr] = [
            ast.copy_location(ast.Call(self._operator(node, sign), terms[at : at + 2], []), node)
            for at, sign in enumerate(node.ops)
        ]
        return ast.copy_location(ast.BoolOp(ast.And(), tests), node) if tests[1:] else tests[0]

    def visit_Call(self, node: ast.Call) -> ast.AST:
        match node.func:
            case ast.Subscript(ast.Name(name)) if name == PROBES:
                node.args[1] = self.visit(node.args[1])
                return node
            case ast.Name(name) if name == INLINE:
                return node
        self.generic_visit(node)
        if isinstance(node.func, ast.Name) and (twin := _TWINS.get(node.func.id)):
            node.func = self._dial(node.func, _TWINS[twin.__name__], node.func.id, {twin.__name__: twin})
        return node

    def _operator(self, node: ast.expr, sign: ast.AST) -> ast.expr:
        (old, written), (new, other) = _OPERATORS[type(sign)], _OPERATORS[_SLIPS[type(sign)]]
        return self._dial(node, written, old, {new: other})

    def _dial(self, node: ast.expr, written: object, old: str, others: dict[str, object]) -> ast.expr:
        dial = self._dials.add(written, Place(self._source.path, node.lineno), old, others)
        return ast.copy_location(dial, node)
