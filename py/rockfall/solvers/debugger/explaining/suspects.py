"""The lines that had a hand in a slip, the likeliest first.

A line is suspected for deciding the wrong move, for going another way there than in like moves that went right, or
for setting what the move read.
"""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence

from rockfall.puzzle.rules import PUZZLE
from rockfall.solvers.debugger.explaining.falls import Fall, is_right
from rockfall.solvers.debugger.explaining.findings import Blame
from rockfall.solvers.debugger.explaining.slips import Slip
from rockfall.solvers.debugger.running.source import Place, Statement
from rockfall.solvers.debugger.watching.closeup import Closeup, Moment
from rockfall.solvers.debugger.watching.following import fit_heights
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

    def _between_rocks(self) -> list[Statement]:
        """What runs from one rock's landing to the next one's first push, and in no other push."""
        ends = {fall.pushes[-1] for fall in self._falls if fall.cells}
        others = {
            each.place for push, moment in self._moments.items() if push not in ends for each in self._ran(moment)
        }
        last = self._moments.get(self._fall.pushes.start - 1) or self._moments.get(min(ends, default=-1))
        return [each for each in self._ran(last) if each.place not in others]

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
                if len(shapes) == len(PUZZLE.forms) and not _are_cells(shapes):
                    shape = shapes[(self._fall.rock - 1) % len(shapes)]
                    named = self._program.definitions({shape.id}, place) if isinstance(shape, ast.Name) else ()
                    yield named[0].place if named else Place(place.path, shape.lineno), "gives this rock's shape"
        yield from ((each.place, "stores the rock") for each in between if each.writes & self._closeup.tower_names)

    def _of_start(self) -> Iterator[Blame]:
        between = self._between_rocks()
        moving = {name for each in self._ran(self._moments.get(self._slip.push)) for name in each.writes} | self._column
        sets = [each for each in reversed(between) if each.writes & moving and not isinstance(each.node, ast.For)]
        sets.sort(key=lambda each: not any(isinstance(part, ast.Constant) for part in each.parts))
        yield from ((each.place, "sets where the rock appears") for each in sets[:3])
        for each in sets[:2]:
            for source in self._program.definitions(each.reads, each.place)[:2]:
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
        slip, taken, program = self._slip, self._closeup.build.taken, self._program
        pushes = self._fall.pushes if slip.kind == "unseen" else [slip.push]
        wrong = [self._moments[push] for push in pushes if push in self._moments]
        alike, between = self._like_moves(), {each.place for each in self._between_rocks()}
        sides: dict[str, set[Place]] = {"<": set(), ">": set()}
        for push, moment in self._moments.items():
            sides[taken[push]] |= {each.place for each in self._ran(moment)}
        scores: Counter[Place] = Counter()
        unusual: set[Place] = set()
        for moment in wrong:
            ran = [each for each in self._ran(moment) if each.place not in between]
            tower = self._closeup.tower_names | {
                name for each in ran if each.reads & self._closeup.tower_names for name in each.writes
            }
            for order, each in enumerate(ran):
                jumps = [jump for jump in moment.jumps if program.statement(jump[0]) is each]
                rarity = max(sum(jump not in other.jumps for other in alike) for jump in jumps) / max(len(alike), 1)
                reads_tower = bool(each.reads & tower)
                if not (each.decides or reads_tower):
                    continue
                one_sided = (each.place in sides["<"]) != (each.place in sides[">"])
                early = 1 - order / len(ran)
                score = 10 * each.decides + 12 * rarity + 10 * (reads_tower != (slip.obstacle in ("wall", "floor")))
                score += {"push": 8 * one_sided + 5 * early, "fall": -12 * one_sided - 5 * early}.get(slip.kind, 0)
                scores[each.place] = max(scores[each.place], round(score + 20))
                if alike and rarity == 1 and each.decides and not unusual:  # later lines only follow from it
                    unusual.add(each.place)
        subject = "fall" if slip.kind == "unseen" else "move"
        for rank, (place, _) in enumerate(scores.most_common()):
            yield place, "goes another way here than in like moves" if place in unusual else f"decides this {subject}"
            statement = program.statement(place)
            if rank == 0 and statement:  # the loop around a test decides which cells it is made for
                loops = [node for node in statement.around[:2] if isinstance(node, ast.For)]
                yield from ((place._replace(line=node.lineno), "chooses the cells that are tested") for node in loops)
            if rank < 3 and statement:
                sources = program.definitions(statement.reads, place)[:1]
                yield from (
                    (each.place, f"sets what {program.where(place)} reads") for each in sources if each.place in scores
                )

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
