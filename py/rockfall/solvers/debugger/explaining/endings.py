"""Words for a run that crashes or does not end."""

import ast
import traceback
from collections.abc import Sequence
from itertools import groupby

from rockfall.basics.words import plural
from rockfall.puzzle.counts import PART_2
from rockfall.solvers.debugger.messages import CodeCrash
from rockfall.solvers.debugger.running.output import plain
from rockfall.solvers.debugger.running.run import Run
from rockfall.solvers.debugger.running.source import Place
from rockfall.solvers.debugger.watching.watch import Track

_YEAR = 365.25 * 24 * 3600  # seconds
_MOST_FRAMES = 20
_LONGEST = 300  # characters of an error


def crash_of(run: Run) -> CodeCrash | None:
    """The error, and its traceback through the solver's own files."""
    if not run.error:
        return None
    program = run.program
    error = plain(traceback.format_exception_only(run.error)[-1 if isinstance(run.error, SyntaxError) else 0]).strip()
    error = error[:_LONGEST].removeprefix("__main__.")
    lines = []
    for place, repeats in groupby(reversed(run.stack)):
        mark, statement = program.mark(place, ""), program.statement(place)
        function = statement.function.name if statement and statement.function else "<module>"
        more = f"\n  [The same line {count:,} more times]" if (count := len(list(repeats)) - 1) > 1 else ""
        lines.append(f'  File "{mark["file"]}", line {place.line}, in {function}\n    {mark["code"]}{more}')
    return {
        "error": error,
        "traceback": "\n".join(["Traceback (most recent call last):", *lines[-_MOST_FRAMES:], error]),
        "mark": program.mark(run.stack[0], f"raises {error}") if run.stack else None,
    }


def crash_advice(run: Run) -> str:
    """What is known of the kind of error."""
    if isinstance(run.error, MemoryError):
        return (
            "It ran out of memory. Nothing can be stored for each of part 2's rocks: they must be skipped by a cycle."
        )
    statement = run.program.statement(run.stack[0]) if run.stack else None
    if isinstance(run.error, SystemExit) or (statement and "argv" in statement.reads):
        return "If it needs arguments, give them." if run.program.mentions("argv|argparse|click|typer") else ""
    return ""


def is_in_fall(run: Run, track: Track) -> bool:
    """Whether a run ended inside the loop that moves one rock: the innermost around the line that takes the jets."""
    for place in track.stack:
        statement = run.program.statement(place)
        nodes = (statement.node, *statement.around) if statement else ()
        is_source = statement and statement.function and any(map(_yields, ast.walk(statement.function)))
        loop = next((node for node in nodes if isinstance(node, ast.For | ast.While)), None)
        if loop and not is_source:
            return any(_holds(place.path, loop, each) for each in run.stack)
    return False


def is_storing(run: Run, tower: set[str]) -> bool:
    """Whether a run ended at a line that uses one of the `tower`'s names, or in a branch that goes on to add to it."""
    if not (last := run.program.statement(run.stack[0])):
        return False
    branch = next((node for node in last.around if isinstance(node, ast.If)), None)
    later = (each for each in run.program.statements if each.place > last.place and branch in each.around)
    return bool((last.reads | last.writes) & tower) or any(each.writes & tower for each in later)


def pace(rocks: int, seconds: float) -> str:
    """How long part 2 would take, one rock at a time."""
    needed = seconds * PART_2 / rocks
    count, unit = (needed / _YEAR, "year") if needed >= 2 * _YEAR else (needed / (24 * 3600), "day")
    return f"At that pace, part 2's {PART_2:,} rocks would take about {plural(_roughly(count), unit)}."


def outermost_loop(run: Run, stack: Sequence[Place], beside: Sequence[Place] = ()) -> Place | None:
    """The loop that a stopped run would have had to finish, of those that hold none of the lines `beside`."""
    for place in reversed(stack):
        statement = run.program.statement(place)
        nodes = (statement.node, *statement.around) if statement else ()
        loops = [node for node in nodes if isinstance(node, ast.For | ast.While)]
        loops = [loop for loop in loops if not isinstance(getattr(loop, "iter", None), ast.Tuple | ast.List)]
        if loops := [loop for loop in loops if not any(_holds(place.path, loop, each) for each in beside)]:
            return place._replace(line=loops[-1].lineno)
    return None


def _yields(node: ast.AST) -> bool:
    return isinstance(node, ast.Yield | ast.YieldFrom)


def _holds(path: str, node: ast.stmt, place: Place) -> bool:
    return place.path == path and node.lineno <= place.line <= (node.end_lineno or 0)


def _roughly(number: float) -> int:
    """To two digits: 1,234 as 1,200."""
    return max(int(float(f"{number:.2g}")), 1)
