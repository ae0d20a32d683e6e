"""What a closeup shows of each line that may have had a hand in a slip."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from rockfall.puzzle.rules import PUZZLE
from rockfall.solvers.debugger.explaining.falls import Fall, is_right
from rockfall.solvers.debugger.explaining.shapes import shape_lines
from rockfall.solvers.debugger.explaining.slips import Slip
from rockfall.solvers.debugger.running.source import Function, Place, Statement, names
from rockfall.solvers.debugger.watching.closeup import Closeup, Moment
from rockfall.solvers.debugger.watching.course import shape_of
from rockfall.solvers.debugger.watching.variables import Address

_WORK = ast.BinOp | ast.Compare | ast.BoolOp | ast.comprehension | ast.Slice | ast.AugAssign
_READS_SHAPES = 0.7  # of the clue, for a line that only looks a shape up
_DRIFT = 6  # rows
_SHRINKS = {"pop", "popleft", "remove", "discard", "clear"}


class Clues:
    """`fall` is the one with the slip, among `falls`. `column` is the variable that has the rock's column."""

    def __init__(self, closeup: Closeup, falls: Sequence[Fall], fall: Fall, slip: Slip, column: Address | None) -> None:
        self._closeup, self._falls, self._fall, self._slip = closeup, falls, fall, slip
        self._program = closeup.run.program
        self._moments = {moment.push: moment for moment in closeup.moments}
        self._ran = {
            push: {each.place: each for place, _ in moment.jumps if (each := self._program.statement(place))}
            for push, moment in self._moments.items()
        }
        self._column = {name for name in (column or ())[1:] if not name.startswith("[")}

    def by_line(self) -> Iterator[tuple[Place, dict[str, float]]]:
        """Each line that bears on the rocks, with how far each clue holds for it, from 0 to 1."""
        shapes = set(shape_lines(self._program, self._fall.rock))
        holders = filter(None, map(self._program.statement, shapes))
        tables = {name for each in holders for name in each.writes} if self._slip.kind == "shape" else set()
        obstacle, tower = self._slip.obstacle, self._closeup.tower_names
        for statement in self._involved:
            shared, lines = self._of_statement(statement), defaultdict[int, list[ast.AST]](list)
            for part in statement.parts:
                lines[getattr(part, "lineno", 0) or _first_line(part, statement)].append(part)
            for line, parts in lines.items():
                place = statement.place._replace(line=line)
                constants = [part.value for part in parts if isinstance(part, ast.Constant)]
                work = sum(isinstance(part, _WORK) for part in (statement.node, *parts))
                reads_tower = bool(names(parts) & tower)
                own = {
                    "shape": (place in shapes and bool(constants)) or _READS_SHAPES * bool(names(parts) & tables),
                    "works": min(work, 3) / 3,
                    "numbers": any(isinstance(each, int | complex) for each in constants),
                    "start": any(each in (PUZZLE.left, PUZZLE.gap, PUZZLE.gap + 1, 3j, 4j) for each in constants),
                    "obstacle": shared["move"] * statement.decides * (reads_tower != (obstacle in ("wall", "floor"))),
                }
                if constants or names(parts):
                    yield place, {clue: float(share) for clue, share in (shared | own).items()}

    def _of_statement(self, each: Statement) -> dict[str, float]:
        place, tower, pushes = each.place, self._closeup.tower_names, self._fall.pushes
        runs = self._runs[place]
        in_move = not runs.isdisjoint(pushes if self._slip.kind in ("unseen", "shape") else [self._slip.push])
        in_falls = len(runs - self._landings) > len(self._ran) // 30
        # Rock 1 appears before the first push, so the next of its shape stands in for it.
        before = next((fall.pushes.start - 1 for fall in self._alike if fall.rock >= max(self._fall.rock, 2)), -1)
        taker = self._program.statement(self._closeup.build.place)
        return {
            "move": in_move and (in_falls or len(runs) < 3 or not runs <= self._landings),
            "between": before in runs and not in_falls,
            "setup": not runs and self._fall.rock <= len(PUZZLE.parsed_shapes),
            "unusual": self._rarities[place] * in_move,
            "seldom": (1 - len(runs) / len(self._ran)) * in_move * in_falls,
            "guards": in_move and each.decides and self._guards(each),
            "only": bool(runs) and runs <= self._own_pushes,
            "drifts": bool(runs and each.writes & self._drifting) and not isinstance(each.node, ast.For),
            "removes": any(other.writes & tower and _may_remove(other) for other in (each, *self._inside(each))),
            "pushes": place in self._pushing,
            "jets": each is taker or bool(taker and each.writes & taker.reads),
        }

    def _guards(self, test: Statement) -> bool:
        """Whether a test has a branch that moves the rock or ends its fall."""
        return any(each.writes & self._falling or _leaves(each) for each in self._inside(test))

    def _inside(self, test: Statement) -> list[Statement]:
        return [each for each in self._involved if test.decides and test.node in each.around[:1]]

    @cached_property
    def _pushing(self) -> set[Place]:
        """The statements that run from the taking of a jet to the move that it makes."""
        found = set[Place]()
        for fall in self._falls:
            for push, (before, after) in zip(fall.pushes, pairwise(fall.columns), strict=False):
                ran = list(self._ran.get(push, {}).values())
                mover = next((at for at, each in enumerate(ran) if each.writes & self._column), None)
                if before != after and mover is not None:
                    found.update(each.place for each in ran[: mover + 1])
        return found

    @cached_property
    def _runs(self) -> defaultdict[Place, set[int]]:
        """The pushes in which each statement runs."""
        runs = defaultdict[Place, set[int]](set)
        for push, ran in self._ran.items():
            for place in ran:
                runs[place].add(push)
        return runs

    @cached_property
    def _landings(self) -> set[int]:
        return {fall.pushes[-1] for fall in self._falls if fall.cells}

    @cached_property
    def _alike(self) -> list[Fall]:
        return [fall for fall in self._falls if shape_of(fall.rock) is shape_of(self._fall.rock)]

    @cached_property
    def _own_pushes(self) -> set[int]:
        """Those in which rocks of the slip's shape appear, fall or land."""
        return {push for fall in self._alike for push in range(fall.pushes.start - 1, fall.pushes.stop)}

    @cached_property
    def _falling(self) -> set[str]:
        """The variables that change while a rock falls."""
        ran = (each for push, ran in self._ran.items() if push not in self._landings for each in ran.values())
        return self._column.union(*(each.writes for each in ran if not isinstance(each.node, ast.For)))

    @cached_property
    def _drifting(self) -> set[str]:
        """The variables that rise with the solver's tower, but not quite in step."""
        seen = [
            (self._moments[fall.pushes.start + 1].numbers, max((y for _, y in fall.tower), default=-1))
            for fall in self._falls
            if fall.pushes.start + 1 in self._moments
        ]
        found = set()
        for address in seen[0][0] if len(seen) > 5 else ():
            values = [numbers.get(address, 0) for numbers, _ in seen]
            offsets = [value - top for value, (_, top) in zip(values, seen, strict=True)]
            if 0 < max(offsets) - min(offsets) <= _DRIFT < values[-1] - values[0]:
                found.add(address[-1])
        return found - self._falling - self._closeup.tower_names

    @cached_property
    def _involved(self) -> list[Statement]:
        """What goes into the tower: the statements that store it, and all that set, call or guard those."""
        everything = self._program.statements
        ran = [each for each in everything if self._runs[each.place]]
        loops = {node for each in ran for node in each.around if isinstance(node, ast.For | ast.While)}
        callers = filter(None, map(self._program.statement, self._closeup.run.stack))
        functions = {each.function for each in (*ran, *callers)}
        # A branch of the same loop or function that was not taken has set nothing.
        usable = [each for each in everything if self._runs[each.place] or not _is_passed_by(each, loops, functions)]
        found = {each.place: each for each in ran if each.writes & (self._closeup.tower_names | self._falling)}
        for _ in range(8):
            reads = {name for each in found.values() for name in each.reads}
            holders = {node for each in found.values() for node in each.around}
            callees = {node.name for node in holders if isinstance(node, Function)}
            found |= {
                each.place: each
                for each in usable
                if (each.writes & reads and _may_have_run(each, functions, reads))
                or each.node in holders
                or (self._runs[each.place] and each.reads & callees)
                or (_leaves(each) and (self._runs[each.place] or (each.function and each.function.name in reads)))
            }
        return [each for each in found.values() if not isinstance(each.node, Function | ast.ClassDef)]

    @cached_property
    def _rarities(self) -> defaultdict[Place, float]:
        """For each statement, the share of like moves in which it never went on as it did in the slip."""
        alike, rarities = self._like_moves(), defaultdict[Place, float](float)
        pushes = self._fall.pushes if self._slip.kind == "unseen" else [self._slip.push]
        jumps = {jump for push in pushes if push in self._moments for jump in self._moments[push].jumps}
        for jump in jumps if alike else ():
            if statement := self._program.statement(jump[0]):
                share = sum(jump not in other.jumps for other in alike) / len(alike)
                rarities[statement.place] = max(rarities[statement.place], share)
        return rarities

    def _like_moves(self) -> list[Moment]:
        """Pushes of rocks that went right, in which the true rock does what it should have done in the slip."""
        closeup, slip = self._closeup, self._slip
        tower, taken = closeup.course.truth.tower, closeup.build.taken

        def event(rock: int, push: int, first: int) -> object:
            moves = tower.fall(rock).head[2 * (push - first) :]
            if not moves or slip.kind == "fall":
                return moves and moves[1].kind
            at_wall = moves[0].x == (0 if taken[push] == "<" else PUZZLE.width - shape_of(rock).width)
            return moves[0].kind, taken[push], moves[0].kind == "blocked" and at_wall

        wanted = event(self._fall.rock, slip.push, self._fall.pushes.start)
        right = (fall for fall in self._falls if fall.rock < self._fall.rock and is_right(closeup, fall))
        return [
            self._moments[push]
            for fall in right
            for push in fall.pushes
            if slip.kind == "unseen" or event(fall.rock, push, fall.pushes.start) == wanted
        ]


def _first_line(part: ast.AST, statement: Statement) -> int:
    """For the parts that have no line of their own."""
    return part.iter.lineno if isinstance(part, ast.comprehension) else statement.place.line


def _is_passed_by(statement: Statement, loops: Iterable[ast.stmt], functions: set[Function | None]) -> bool:
    return any(node in loops for node in statement.around) and statement.function in functions


def _may_have_run(statement: Statement, running: set[Function | None], named: set[str]) -> bool:
    function = statement.function
    return not function or function in running or function.name in named or "init__" in function.name


def _leaves(statement: Statement) -> bool:
    return isinstance(statement.node, ast.Return | ast.Break | ast.Continue)


def _may_remove(statement: Statement) -> bool:
    """Whether a statement that changes the tower may do more than add to it."""
    if isinstance(statement.node, ast.Delete) or statement.reads & _SHRINKS:
        return True
    return isinstance(statement.node, ast.Assign) and any(
        isinstance(node, ast.For | ast.While) for node in statement.around
    )
