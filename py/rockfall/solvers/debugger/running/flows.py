"""Where a value goes in a solver's source: through its calls, and on to the lines that divide it."""

import ast
from collections.abc import Callable, Iterator

from rockfall.solvers.debugger.running.program import Program
from rockfall.solvers.debugger.running.source import Function, Statement, is_vast, names

_STEPS = 4  # calls or assignments through which a value is followed


def aliases(program: Program, known: set[str]) -> set[str]:
    """Some variables, and the parameters to which they are passed as they are."""
    found = set(known)
    for _ in range(_STEPS):
        found.update(list(_parameters(program, lambda argument: bool(names([argument]) & found))))
    return found


def find_skips(program: Program) -> list[Statement]:
    """The statements that divide part 2's count, or what is left of it, by something that was worked out."""
    counts = set[str]()

    def is_count(node: ast.AST) -> bool:
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub | ast.Mult):
            return is_count(node.left) or is_count(node.right)
        if isinstance(node, ast.IfExp):
            return is_count(node.body) or is_count(node.orelse)
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "int":
            return any(map(is_count, node.args))
        return is_vast(node) or bool(names([node]) & counts)

    def divides(node: ast.AST, statement: Statement) -> bool:
        match node:
            case ast.BinOp(op=ast.Div()) if "print" in statement.reads:  # how long it would take
                return False
            case ast.BinOp(count, ast.FloorDiv() | ast.Div(), by) | ast.Call(ast.Name("divmod"), [count, by]):
                return is_count(count) and bool(names(ast.walk(by)))
        return False

    for _ in range(_STEPS):
        setters = (each for each in program.statements if isinstance(each.node, ast.Assign | ast.AnnAssign))
        counts.update(*[each.writes for each in setters if is_count(each.node.value)])  # type: ignore[attr-defined]
        counts.update(list(_parameters(program, is_count)))
    return [each for each in program.statements if any(divides(part, each) for part in each.parts)]


def _parameters(program: Program, is_wanted: Callable[[ast.expr], bool]) -> Iterator[str]:
    """Those of the solver's own functions that are given a wanted argument."""
    functions: dict[str, list[str]] = {}
    for each in program.statements:
        if isinstance(each.node, Function):
            name = (
                getattr(each.around[0], "name", "") if each.node.name == "__init__" and each.around else each.node.name
            )
            functions[name] = [arg.arg for arg in each.node.args.args if arg.arg not in ("self", "cls")]
    for call in (part for each in program.statements for part in each.parts if isinstance(part, ast.Call)):
        for callee in names([call.func]) & functions.keys():
            given = [*zip(functions[callee], call.args, strict=False), *((k.arg, k.value) for k in call.keywords)]
            yield from (name for name, argument in given if name and is_wanted(argument))
