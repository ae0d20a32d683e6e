"""Rewriting a solver so that small edits can be tried without compiling it again.

x + 1 < 7    becomes    DIALS[3](DIALS[1](x, DIALS[0]), DIALS[2])    with DIALS = [1, add, 7, lt]
"""

import ast
import operator
import re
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
    ast.LShift: ("<<", operator.lshift),
    ast.RShift: (">>", operator.rshift),
}
_SLIPS: dict[type, type] = {ast.Lt: ast.LtE, ast.Gt: ast.GtE, ast.Eq: ast.NotEq, ast.Add: ast.Sub}
_SLIPS |= {ast.LShift: ast.RShift}
_SLIPS |= {other: one for one, other in _SLIPS.items()}
_TWINS = {"any": all, "all": any, "min": max, "max": min}
_LONGEST = 50  # characters of code in a sentence
_LARGEST = 64  # a larger number is no position or size


class Edit(NamedTuple):
    """Dial `number` set to `value`, which is as if `old` were `new` in those `columns` of that line."""

    number: int
    value: object
    place: Place
    columns: slice
    old: str
    new: str

    def words(self, source: Source) -> str:
        """Such as `y-2 in place of y-1`: the smallest expression around the edit, after and before."""
        line, (start, stop) = source.lines[self.place.line - 1].encode(), (self.columns.start, self.columns.stop)
        statement = source.statement(self.place.line)
        spans = (
            [
                (part.col_offset, part.end_col_offset or 0)
                for part in (*statement.parts, statement.node)
                if isinstance(part, ast.expr | ast.keyword | ast.Assign | ast.AugAssign)
                and not isinstance(part, ast.UnaryOp)
                and part.lineno == part.end_lineno == self.place.line
            ]
            if statement
            else []
        )
        around = [span for span in spans if span[0] <= start and stop <= span[1] and span != (start, stop)]
        first, last = min(around, key=lambda span: span[1] - span[0], default=(0, _LONGEST + 1))
        if last - first > _LONGEST or self.old.encode() not in line[self.columns]:
            return f"`{self.new}` in place of `{self.old}`"
        edited = (
            line[first:start] + line[self.columns].replace(self.old.encode(), self.new.encode(), 1) + line[stop:last]
        )
        shortened = re.sub(r" *[-+] *0$", "", edited.decode())
        return f"`{shortened}` in place of `{line[first:last].decode()}`"


class Dials:
    """The table that a rewritten program reads, and the edits that can be made to it."""

    def __init__(self) -> None:
        self.table: list[object] = []
        self.edits: list[Edit] = []
        self._written: list[object] = []

    def add(self, written: object, place: Place, columns: slice, old: str, others: dict[str, object]) -> ast.expr:
        """A new dial, as the expression that reads it."""
        number = len(self.table)
        self.table.append(written)
        self._written.append(written)
        self.edits += [Edit(number, value, place, columns, old, new) for new, value in others.items()]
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

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        """A number that is worked out may lack a 1, or a `max` with what it was before."""
        value, target = node.value, node.targets[0]
        written = self._written(value)
        is_sum = isinstance(value, ast.BinOp) and isinstance(value.op, ast.Add | ast.Sub)
        is_number = is_sum or (isinstance(value, ast.Call) and getattr(value.func, "id", "") in ("max", "min", "len"))
        self.generic_visit(node)
        if is_number and written and isinstance(target, ast.Name | ast.Attribute):
            name = ast.unparse(target)
            others: dict[str, object] = {
                f"{written} + 1": lambda new, _: new + 1,
                f"{written} - 1": lambda new, _: new - 1,
                f"max({name}, {written})": lambda new, old: max(new, old()),
            }
            old = ast.parse(f"lambda: {name}", mode="eval").body
            for part in ast.walk(old):
                ast.copy_location(part, value)
            dial = self._dial(value, lambda new, _: new, written, others)
            node.value = ast.copy_location(ast.Call(dial, [node.value, old], []), value)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        between = _between(node.target, node.value)
        self.generic_visit(node)
        if isinstance(node.op, ast.Add | ast.Sub):
            old, new = ("+=", "-=") if isinstance(node.op, ast.Add) else ("-=", "+=")
            dial = self._dial(between, lambda n: n, old, {new: operator.neg})
            node.value = ast.copy_location(ast.Call(dial, [node.value], []), node.value)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        if isinstance(node.op, ast.Pow):  # 10**8 for 10**7 could fill the memory
            return node
        self.generic_visit(node)
        if type(node.op) not in _SLIPS:
            return node
        return ast.copy_location(
            ast.Call(self._operator(node.left, node.op, node.right), [node.left, node.right], []), node
        )

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        self.generic_visit(node)
        old, new, other = ("and", "or", ast.Or()) if isinstance(node.op, ast.And) else ("or", "and", ast.And())
        dial = self._dial(_between(*node.values[:2]), written=False, old=old, others={new: True})
        return ast.copy_location(ast.IfExp(dial, ast.copy_location(ast.BoolOp(other, node.values), node), node), node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        """A place that is looked at may lack a 1. The jets, which a probe's call gives, are left alone."""
        if not isinstance(node.ctx, ast.Load) or isinstance(node.value, ast.Call):
            return self.generic_visit(node)
        node.value = self.visit(node.value)
        if isinstance(node.slice, ast.Tuple):
            node.slice.elts = self._visit_lacking(node.slice.elts)
        else:
            (node.slice,) = self._visit_lacking([node.slice])
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        if isinstance(node.left, ast.Tuple) and isinstance(node.ops[0], ast.In | ast.NotIn):
            node.left.elts, node.comparators = self._visit_lacking(node.left.elts), [*map(self.visit, node.comparators)]
            return node
        self.generic_visit(node)
        if any(type(sign) not in _SLIPS for sign in node.ops):
            return node
        # In a < b < c, b is worked out twice. That is harmless in a test of bounds.
        terms = [node.left, *node.comparators]
        tests: list[ast.expr] = [
            ast.copy_location(ast.Call(self._operator(terms[at], sign, terms[at + 1]), terms[at : at + 2], []), node)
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
        # One of the numbers of which the larger is taken may lack a 1.
        if getattr(node.func, "id", "") in ("max", "min") and len(node.args) > 1:
            node.args = self._visit_lacking(node.args)
        else:
            self.generic_visit(node)
        if isinstance(node.func, ast.Name) and (twin := _TWINS.get(node.func.id)):
            node.func = self._dial(node.func, _TWINS[twin.__name__], node.func.id, {twin.__name__: twin})
        return node

    def _visit_lacking(self, nodes: list[ast.expr]) -> list[ast.expr]:
        """Visit some numbers, and let each that has none written at its end be one more or one less."""
        visited = []
        for node in nodes:
            written = self._written(node) if _lacks_number(node) else ""
            visited.append(self.visit(node))
            if written:
                others: dict[str, object] = {f"{written} + 1": lambda n: n + 1, f"{written} - 1": lambda n: n - 1}
                dial = self._dial(node, lambda n: n, written, others)
                visited[-1] = ast.copy_location(ast.Call(dial, visited[-1:], []), node)
        return visited

    def _written(self, node: ast.expr) -> str:
        """An expression's text, or none if it takes several lines."""
        line = self._source.lines[node.lineno - 1].encode() if node.lineno == node.end_lineno else b""
        return line[node.col_offset : node.end_col_offset].decode(errors="ignore")

    def _operator(self, left: ast.expr, sign: ast.AST, right: ast.expr) -> ast.expr:
        (old, written), (new, other) = _OPERATORS[type(sign)], _OPERATORS[_SLIPS[type(sign)]]
        return self._dial(_between(left, right), written, old, {new: other})

    def _dial(self, node: ast.expr, written: object, old: str, others: dict[str, object]) -> ast.expr:
        dial = self._dials.add(
            written, Place(self._source.path, node.lineno), slice(node.col_offset, node.end_col_offset), old, others
        )
        return ast.copy_location(dial, node)


def _between(left: ast.expr, right: ast.expr) -> ast.expr:
    """A node in the place of the operator between two others."""
    between = ast.copy_location(ast.Constant(None), right)
    between.col_offset = (left.end_col_offset or 0) * (left.end_lineno == right.lineno)
    between.end_lineno, between.end_col_offset = right.lineno, right.col_offset
    return between


def _lacks_number(node: ast.expr) -> bool:
    """Whether an expression may be a number, and has none written at its end to adjust."""
    last = node.right if isinstance(node, ast.BinOp) else node
    return isinstance(last, ast.Name | ast.Attribute | ast.Subscript | ast.Call)
