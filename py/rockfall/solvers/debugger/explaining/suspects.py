"""The lines that had a hand in a slip, the likeliest first.

A line is suspected for deciding the wrong move, for going another way there than in like moves that went right, or
for setting what the move read.
"""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from rockfall.puzzle.rules import PUZZLE
from rockfall.solvers.debugger.explaining.falls import Fall, is_right
from rockfall.solvers.debugger.explaining.findings import Blame
from rockfall.solvers.debugger.explaining.slips import Slip
from rockfall.solvers.debugger.running.source import Place, Statement
from rockfall.solvers.debugger.watching.closeup import Closeup, Moment
from rockfall.solvers.debugger.watching.heights import fit_heights
from rockfall.solvers.debugger.watching.variables import Address


class Suspects:
    """`fall` is the one with the slip, among `falls`. `column` is the variable that has the rock's column."""

    def __init__(self, closeup: Closeup, falls: Sequence[Fall], fall: Fall, slip: Slip, column: Address | None) -> None:
        self._closeup, self._falls, self._fall, self._slip = closeup, falls, fall, slip
        self._program = closeup.run.program
        self._moments = {moment.push: moment for moment in closeup.moments}
        self._column = {name for name in (column or ())[1:] if not name.startswith("[")}

    def blames(self) -> list[Blame]:
        """The lines, each with its evidence."""
        kind = self._slip.kind
        finders = {"jet": self._of_jet, "shape": self._of_shape, "appears": self._of_start, "forgets": self._of_loss}
        return [*self._of_height(), *finders.get(kind, self._of_move)()]

    def involved(self) -> list[Place]:
        """Every line that ran around the slip, and every line that set what those read."""
        found = {each.place: each for moment in self._closeup.moments for each in self._ran(moment)}
        for _ in range(3):
            names = {name for each in found.values() for name in each.reads}
            found |= {each.place: each for each in self._program.statements if each.writes & names}
            callees = [each.node for each in found.values() if isinstance(each.node, ast.FunctionDef | ast.ClassDef)]
            found |= {each.place: each for each in self._program.statements if each.function in callees}
        return list(found)

    def _ran(self, moment: Moment | None) -> list[Statement]:
        places = dict.fromkeys(place for place, _ in moment.jumps) if moment else {}
        return list({each.place: each for place in places if (each := self._program.statement(place))}.values())

    @cached_property
    def _in_falls(self) -> set[Place]:
        """The statements that run in pushes after which the rock falls on."""
        ends = {fall.pushes[-1] for fall in self._falls if fall.cells}
        others = [moment for push, moment in self._moments.items() if push not in ends]
        runs = Counter(each.place for moment in others for each in self._ran(moment))
        return {place for place, count in runs.items() if count > len(others) // 30}

    def _between_rocks(self) -> list[Statement]:
        """What runs only from the last rock's landing to this one's first push. For rock 1, the next will do."""
        last = self._moments.get(self._fall.pushes.start - 1) or self._moments.get(self._fall.pushes[-1])
        return [each for each in self._ran(last) if each.place not in self._in_falls]

    def _of_height(self) -> Iterator[Blame]:
        """A variable that kept the true height for a while, and no longer does."""
        right = [fall for fall in self._falls if fall.rock < self._fall.rock and fall.pushes.stop + 1 in self._moments]
        seen = [self._moments[fall.pushes.stop + 1].numbers for fall in right]
        heights = [self._closeup.course.rock(fall.rock).height for fall in right]
        if self._slip.kind != "appears" or len(set(heights[:-1])) < 3:
            return
        for height, count in fit_heights(seen, heights):
            if count == len(right) - 1 and (name := height.address[-1]) not in self._closeup.tower_names:
                why = f"sets {name}, which follows the height until rock {right[-1].rock:,} and is wrong after it"
                yield from ((each.place, why) for each in self._between_rocks() if name in each.writes)

    def _of_jet(self) -> Iterator[Blame]:
        place = self._closeup.build.place
        taker = self._program.statement(place)
        ran = self._ran(self._moments.get(self._slip.push - 1))
        reads = taker.reads if taker else set()
        yield from ((each.place, "moves on to the next jet") for each in ran if each.writes & reads)
        yield place, "takes the jet"

    def _of_shape(self) -> Iterator[Blame]:
        between = self._between_rocks()
        for place in self.involved():
            statement = self._program.statement(place)
            for part in statement.parts if statement else ():
                shapes = part.values if isinstance(part, ast.Dict) else getattr(part, "elts", ())
                if len(shapes) == len(PUZZLE.parsed_shapes) and not _are_cells(shapes):
                    shape = shapes[(self._fall.rock - 1) % len(shapes)]
                    named = self._program.definitions({shape.id}, place) if isinstance(shape, ast.Name) else ()
                    yield named[0].place if named else Place(place.path, shape.lineno), "gives this rock's shape"
        yield from ((each.place, "stores the rock") for each in between if each.writes & self._closeup.tower_names)

    def _of_start(self) -> Iterator[Blame]:
        """Back from what the fall changes, through the lines that ran since the last rock landed."""
        between = [each for each in reversed(self._between_rocks()) if not isinstance(each.node, ast.For)]
        falling = [each for push in self._fall.pushes[:-1] for each in self._ran(self._moments.get(push))]
        names = {name for each in falling for name in each.writes} | self._column
        sets = [each for each in between if each.writes & names] or between
        sets.sort(key=lambda each: not _has_constant(each, PUZZLE.left, PUZZLE.gap, PUZZLE.gap + 1))
        for each in sets[:3]:
            yield each.place, "sets where the rock appears"
            sources = [other for other in between if other is not each and other.writes & each.reads - each.writes]
            for source in (sources or self._program.definitions(each.reads, each.place))[:2]:
                yield source.place, f"sets what {self._program.where(each.place)} reads"

    def _of_loss(self) -> Iterator[Blame]:
        writers = [each for each in self._program.statements if each.writes & self._closeup.tower_names]
        for each in sorted((each for each in writers if _may_remove(each)), key=lambda each: -each.place.line):
            yield each.place, "can take cells out of the tower"
            tests = [self._program.statement(each.place._replace(line=node.lineno)) for node in each.around[:1]]
            for user in (each, *(test for test in tests if test and test.decides)):
                yield user.place, "decides which cells are kept"
                for source in self._program.definitions(user.reads - self._closeup.tower_names, user.place)[:1]:
                    yield source.place, "decides which cells are kept"

    def _of_move(self) -> Iterator[Blame]:
        slip, where = self._slip, self._program.where
        pushes = self._fall.pushes if slip.kind == "unseen" else [slip.push]
        between = {each.place for each in self._between_rocks()}
        between |= {each.place for each in self._program.statements if not each.decides} - self._in_falls
        moments = [self._moments[push] for push in pushes if push in self._moments]
        ran = {each.place: each for moment in moments for each in self._ran(moment) if each.place not in between}
        rarities = self._rarities(moments)
        scores = self._scores(list(ran.values()), rarities)
        # Only the first line to act differently is telling: the later ones follow from it.
        unusual = next((place for place, each in ran.items() if each.decides and rarities[place] == 1), None)
        decides = f"decides this {'fall' if slip.kind == 'unseen' else 'move'}"
        for rank, place in enumerate(sorted(scores, key=scores.__getitem__, reverse=True)):
            statement = ran[place]
            called = [each for each in ran.values() if each.function and each.function.name in statement.reads]
            yield (
                _test_of(statement),
                "acts differently here than in similar moves that went right" if place == unusual else decides,
            )
            if rank < 2:
                tests = sorted((each for each in called if each.decides), key=lambda each: -scores[each.place])
                yield from ((_test_of(each), decides) for each in tests[:2])
                loops = [ran.get(place._replace(line=node.lineno)) for node in statement.around[:2]]
                tested = (
                    each
                    for each in loops
                    if each and isinstance(each.node, ast.For) and each.place != self._closeup.build.place
                )
                yield from ((each.place, "chooses the cells that are tested") for each in tested)
                sources = (
                    each for each in self._program.definitions(statement.reads, place)[:1] if each.place in scores
                )
                yield from ((each.place, f"sets what {where(place)} reads") for each in sources)

    def _rarities(self, moments: Sequence[Moment]) -> defaultdict[Place, float]:
        """For each statement, the share of like moves in which it never went on as it did in these."""
        alike, rarities = self._like_moves(), defaultdict[Place, float](float)
        for jump in {jump for moment in moments for jump in moment.jumps} if alike else ():
            if statement := self._program.statement(jump[0]):
                share = sum(jump not in other.jumps for other in alike) / len(alike)
                rarities[statement.place] = max(rarities[statement.place], share)
        return rarities

    def _scores(self, ran: Sequence[Statement], rarities: Mapping[Place, float]) -> dict[Place, float]:
        """Weigh the lines that test something or read the tower."""
        slip, closeup = self._slip, self._closeup
        sides: dict[str, set[Place]] = {"<": set(), ">": set()}
        for push, moment in self._moments.items():
            sides[closeup.build.taken[push]] |= {each.place for each in self._ran(moment)}
        tower = closeup.tower_names.union(*(each.writes for each in ran if each.reads & closeup.tower_names))
        scores, in_push = {}, self._before_sideways()
        for order, each in enumerate(ran):
            reads_tower = bool(each.reads & tower)
            if each.decides or reads_tower:
                suits_obstacle = reads_tower != (slip.obstacle in ("wall", "floor"))
                # The code for a push runs first, and often for one side only. That for the fall runs for both.
                pushes = (each.place in sides["<"]) != (each.place in sides[">"])
                sideways = {"push": 1, "fall": -1}.get(slip.kind, 0) * (pushes + 0.5 * (1 - order / len(ran)))
                scores[each.place] = each.decides + 1.2 * rarities[each.place] + suits_obstacle + sideways
                if in_push and each.place not in in_push:
                    scores[each.place] -= 3
                if not reads_tower and (each.place == closeup.build.place or _has_constant(each, "<", ">")):
                    scores[each.place] -= 2  # it only tells left from right
        return scores

    def _before_sideways(self) -> set[Place]:
        """For a push that should not go ahead, the statements that run up to the one that moves the rock."""
        steps = [step for step in self._closeup.steps if step.push == self._slip.push]
        moving = (
            at for at, step in enumerate(steps) if self._column & {name.rpartition(".")[2] for name in step.changed}
        )
        count = next(moving, -1) + 1 if self._slip.kind == "push" and self._slip.obstacle else 0
        return {statement.place for step in steps[:count] if (statement := self._program.statement(step.place))}

    def _like_moves(self) -> list[Moment]:
        """Pushes of rocks that went right, in which the true rock does what it should have done in the slip."""
        closeup, slip = self._closeup, self._slip
        tower, taken = closeup.course.truth.tower, closeup.build.taken

        def event(rock: int, push: int, first: int) -> object:
            moves = tower.fall(rock).head[2 * (push - first) :]
            return moves and (moves[1].kind if slip.kind == "fall" else (moves[0].kind, taken[push]))

        wanted = event(self._fall.rock, slip.push, self._fall.pushes.start)
        right = (fall for fall in self._falls if fall.rock < self._fall.rock and is_right(closeup, fall))
        return [
            self._moments[push]
            for fall in right
            for push in fall.pushes
            if slip.kind == "unseen" or event(fall.rock, push, fall.pushes.start) == wanted
        ]


def _test_of(statement: Statement) -> Place:
    """The line of a statement's test, which may not be its first."""
    lines = (part.lineno for part in statement.parts if isinstance(part, ast.Compare | ast.BoolOp))
    return statement.place._replace(line=min(lines, default=statement.place.line))


def _has_constant(statement: Statement, *values: object) -> bool:
    return any(isinstance(part, ast.Constant) and part.value in values for part in statement.parts)


def _are_cells(items: Sequence[ast.expr]) -> bool:
    """Whether five items are one shape's cells, and not five shapes."""
    numbers = ast.Constant | ast.UnaryOp | ast.BinOp
    inner = [getattr(item, "elts", []) for item in items]
    pairs = all(len(parts) == 2 and isinstance(parts[0], numbers) for parts in inner)
    return pairs or all(isinstance(item, numbers) and not isinstance(getattr(item, "value", 0), str) for item in items)


def _may_remove(statement: Statement) -> bool:
    """Whether a statement that changes the tower may do more than add to it."""
    shrinks = {"pop", "popleft", "remove", "discard", "clear"}
    if isinstance(statement.node, ast.Delete) or statement.reads & shrinks:
        return True
    return isinstance(statement.node, ast.Assign) and any(
        isinstance(node, ast.For | ast.While) for node in statement.around
    )
