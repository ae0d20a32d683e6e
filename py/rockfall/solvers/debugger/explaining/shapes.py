"""Finding where a solver writes out a rock's shape."""

import ast
from collections.abc import Iterator, Sequence
from itertools import groupby

from rockfall.puzzle.rules import PUZZLE
from rockfall.solvers.debugger.running.program import Program
from rockfall.solvers.debugger.running.source import Place

_NUMBERS = ast.Constant | ast.UnaryOp | ast.BinOp


def shape_lines(program: Program, rock: int) -> Iterator[Place]:
    """The lines of that rock's own among five literals in a row: statements, or a list's items by value or name."""
    count = len(PUZZLE.parsed_shapes)
    for source in program.sources.values():
        defined = {name: each.node for each in source.statements if not each.around for name in each.writes}
        for node in ast.walk(source.tree):
            items = node.values if isinstance(node, ast.Dict) else getattr(node, "elts", getattr(node, "body", ()))
            items = [defined.get(getattr(each, "id", ""), each) for each in items] if isinstance(items, list) else []
            for is_shape, group in groupby(items, _may_be_shape):
                if is_shape and len(shapes := list(group)) == count and not _are_cells(shapes):
                    shape = shapes[(rock - 1) % count]
                    last = shape.end_lineno or shape.lineno
                    yield from (Place(source.path, line) for line in range(shape.lineno, last + 1))


def _may_be_shape(node: ast.AST) -> bool:
    """Whether it is written out in numbers or in a picture."""
    if isinstance(node, ast.stmt) and not isinstance(node, ast.Assign | ast.AnnAssign | ast.Expr | ast.ClassDef):
        return False
    parts = list(ast.walk(node))
    constants = [part.value for part in parts if isinstance(part, ast.Constant)]
    has_list = any(isinstance(part, ast.List | ast.Tuple | ast.Set | ast.Call) for part in parts)
    is_picture = any(isinstance(each, str) and len(each) > 1 and not each.strip("#@.01xX \n") for each in constants)
    is_mask = any(type(each) is int and each > 14 for each in constants) and isinstance(node, ast.expr)
    return is_picture or is_mask or (has_list and bool(constants))


def _are_cells(items: Sequence[ast.AST]) -> bool:
    """Whether five items are one shape's cells, and not five shapes."""
    inner = [item.args if isinstance(item, ast.Call) else getattr(item, "elts", []) for item in items]
    return all(len(parts) == 2 and isinstance(parts[0], _NUMBERS | ast.Name) for parts in inner)
