"""Findings of the simulation stage: the first rock that lands wrong, its first wrong move, and the lines."""

from collections.abc import Sequence
from itertools import chain, takewhile

from rockfall.diagnosis.matching.departure import difference, view
from rockfall.puzzle.rules import MAX_SHAPE_SIZE, PUZZLE, read_shape
from rockfall.simulation.chamber import Move
from rockfall.solvers.debugger.explaining.clues import Clues
from rockfall.solvers.debugger.explaining.falls import Fall, find_falls, is_right
from rockfall.solvers.debugger.explaining.findings import MOST_STEPS, Blame, finding, first_rocks, sources
from rockfall.solvers.debugger.explaining.reading import spellers
from rockfall.solvers.debugger.explaining.repairs import Repair
from rockfall.solvers.debugger.explaining.slips import find_slip, first_wrong_jet, misreads
from rockfall.solvers.debugger.explaining.suspects import suspects
from rockfall.solvers.debugger.messages import CodeFall, CodeFalls, CodeFinding
from rockfall.solvers.debugger.running.program import Program
from rockfall.solvers.debugger.running.source import Place
from rockfall.solvers.debugger.watching.closeup import Closeup
from rockfall.solvers.debugger.watching.course import Cell, Course, cells_of, shape_of
from rockfall.solvers.debugger.watching.layouts import cells_in
from rockfall.solvers.debugger.watching.opening import OPENING
from rockfall.solvers.debugger.watching.rows import without_falling_rock
from rockfall.solvers.debugger.watching.steps import Step
from rockfall.solvers.debugger.watching.watch import Track
from rockfall.solvers.debugger.watching.wrong_starts import swaps_sides

_OVERDUE = 8  # pushes after which a rock that has not landed never will
_CRASH_STEPS = 100
_MOST_MOVES = 200
_SWAPPED = "Left and right are swapped: its first rocks land just as they would with every jet turned round."


class WrongRock:
    """The first `wrong` fall of a closeup, and the fall with the `slip` that led to it, which may be an earlier one."""

    def __init__(self, closeup: Closeup, falls: Sequence[Fall], wrong: Fall, column: tuple[str, ...] | None) -> None:
        self.closeup, self.wrong = closeup, wrong
        course, wrong_jet = closeup.course, first_wrong_jet(closeup.build)
        self.fall = next(
            fall
            for fall in falls
            if fall is wrong or fall.pushes.stop != course.pushes(fall.rock) or wrong_jet in fall.pushes
        )
        true = course.truth.tower.fall(self.fall.rock)
        self.true = [*true.head, *true.tail[-1:]]
        self.slip = find_slip(closeup, self.fall, self.true)
        towers = (without_falling_rock(moment.rows or []) for moment in closeup.moments)
        self._is_swapped = any(swaps_sides(rows, closeup.build.pattern) for rows in towers)
        if self._is_swapped:
            self.slip = self.slip._replace(kind="jet", words=_SWAPPED)
        self._blames = suspects(Clues(closeup, falls, self.fall, self.slip, column), self.slip.kind)
        if rival := self.slip.rival:
            others = suspects(Clues(closeup, falls, self.fall, rival, column), rival.kind)
            self._blames = list(chain.from_iterable(zip(self._blames, others, strict=True)))
        if self._is_swapped:
            self._blames[:0] = spellers(closeup.run.program)

    @classmethod
    def find(cls, closeup: Closeup, right: int) -> WrongRock | None:
        """None if every rock in the closeup turns out to be right.

        So many were seen to be `right` already. If one of those makes no shape, the tower was cut down around it.
        """
        falls, column = find_falls(closeup)
        seen = (fall for fall in falls if fall.fitted or fall.rock > right or not fall.cells)
        wrong = next((fall for fall in seen if not is_right(closeup, fall)), None)
        if not wrong or (wrong.cells is None and len(wrong.pushes) < closeup.course.rock(wrong.rock).pushes + _OVERDUE):
            return None
        return cls(closeup, falls, wrong, column)

    @property
    def places(self) -> list[Place]:
        """The lines that are worth editing, the likeliest first."""
        return [place for place, _ in self._blames]

    @property
    def landing(self) -> str:
        """How the rock lands, such as `rests 1 row higher`."""
        wrong, true = self.wrong, self.closeup.course.rock(self.wrong.rock)
        if not wrong.corner:
            return "falls on past its place"
        if wrong.has_vanished:
            return "adds no cell to the tower"
        if not wrong.fitted:
            return "does not fill its shape's cells" if wrong.is_garbled else "has another shape"
        return (
            difference(shape_of(wrong.rock), true.x, true.y, shape_of(wrong.rock), *wrong.corner) or "is stored wrongly"
        )

    def finding(self, repairs: Sequence[Repair]) -> CodeFinding:
        """The finding, with the lines that can be repaired first."""
        program, rock, slip = self.closeup.run.program, self.wrong.rock, self.slip
        details = [slip.words or "Its moves on the way down could not be seen."]
        if self.fall is not self.wrong:
            details = [f"The trouble starts with rock {self.fall.rock:,}, which still lands right. {slip.words}"]
        mended = _mended(program, repairs)
        details += [f"{program.where(place)} {why}." for place, why in mended[:1]] or self._columns_taken()
        headline = f"Rock {rock:,} is the first to land wrong: it {self.landing}."
        is_read = self._is_swapped or (slip.kind == "jet" and misreads(self.closeup.build, slip.push))
        found = finding(program, "reading" if is_read else "simulation", headline, details, [*mended, *self._blames])
        steps = self._steps()
        marked = [Place(mark["file"], mark["line"]) for mark in found["marks"]]
        found["rock"], found["falls"] = rock, None if self.fall.has_vanished else self._falls()
        found["steps"] = [step.to_json(program, move) for step, move in steps]
        push = slip.push - (slip.kind in ("jet", "shape", "appears"))  # those are settled before the push
        in_slip = [at for at, (step, _) in enumerate(steps) if step.push == push]
        shown = (
            at for mark in marked for at in in_slip if (found["steps"][at]["file"], steps[at][0].place.line) == mark
        )
        found["step"] = _deciding([step for step, _ in steps], next(shown, in_slip[0] if in_slip else 0))
        return found

    def _columns_taken(self) -> list[str]:
        """A tower that is wrong early, and too wide or too narrow, does not show where its columns begin."""
        layout = self.closeup.layout
        used = {x for moment in self.closeup.moments[-1:] for x, _ in cells_in(moment.rows or [], 0, 0)}
        if not layout or self.wrong.rock > OPENING or used in (set(), set(range(PUZZLE.width))):
            return []
        return [f"This takes the chamber to be your columns {layout.left} to {layout.left + PUZZLE.width - 1}."]

    def _steps(self) -> list[tuple[Step, int | None]]:
        """Those of the fall and of the push before it, each with its move: the push, or else the wrong move."""
        pushes = self.fall.pushes
        steps = [step for step in self.closeup.steps if pushes.start - 1 <= step.push < pushes.stop]
        if steps and self.slip.kind in ("push", "fall"):
            steps = [step for step in steps if step.push >= pushes.start]
        last = max((at for at, step in enumerate(steps) if step.push <= self.slip.push), default=0)
        steps = steps[max(last + 1 - MOST_STEPS, 0) :][:MOST_STEPS]
        moves = {push: 2 * (push - pushes.start) for push in (pushes if self.fall.columns else ())}
        if self.slip.move is not None and self.slip.push in moves:
            moves[self.slip.push] = self.slip.move
        return [(step, moves.get(step.push)) for step in steps]

    def _falls(self) -> CodeFalls:
        fall, truth, true = self.fall, self.closeup.course.truth, self.true
        shape, jets = shape_of(fall.rock), len(truth.jets.pattern)
        moves = fall.moves(jets) if fall.corner else [*true[:-1], true[-1]._replace(kind="fall", y=true[-1].y - 1)]
        top = truth.height(fall.rock - 1)
        appears = (fall.columns[0], moves[0].y) if fall.columns else (PUZZLE.left, top + PUZZLE.gap)
        low, high = view(PUZZLE, max(top, appears[1] - PUZZLE.gap), min(true[-1].y, moves[-1].y), PUZZLE.tallest)
        picture = shape.picture if fall.fitted or not fall.cells else _picture(fall.cells)
        return {
            "rock": fall.rock,
            "low": low,
            "rows": truth.tower.rows(low, high, fall.rock - 1),
            "true": _pack(shape.picture, (PUZZLE.left, top + PUZZLE.gap), true),
            "theirs": _pack(picture, appears, moves),
            "move": self.slip.move if (fall.columns or not fall.corner) and len(moves) <= _MOST_MOVES else None,
        }


def of_crash(closeup: Closeup, stack: Sequence[Place], rock: int, right: int, repairs: Sequence[Repair]) -> CodeFinding:
    """The finding for a crash at `stack`, while a rock falls. So many were seen to be `right`."""
    program, place = closeup.run.program, stack[0]
    steps = [step for step in closeup.steps if step.push >= closeup.course.pushes(rock - 1) - 1][-_CRASH_STEPS:]
    mended = _mended(program, repairs)
    blames = [*mended, (place, "crashes"), *sources(program, place), *((each, "calls it") for each in stack[1:2])]
    details = [f"{program.where(line)} {why}." for line, why in mended[:1]]
    found = finding(program, "simulation", f"It crashes while it drops rock {rock:,}.", details, blames, steps)
    found["step"] = max((at for at, step in enumerate(steps) if step.place == place), default=0)
    found["rock"] = rock if right == rock - 1 else None
    return found


def of_unseen_fall(program: Program, rock: int) -> CodeFinding:
    """The finding for a rock that is not in its place, in a solver that cannot be traced as far as that."""
    details = ["The solver is too slow for that rock's moves to be followed. A longer time limit may show them."]
    found = finding(program, "simulation", f"Rock {rock:,} is the first to land wrong.", details)
    found["rock"] = rock
    return found


def of_height(program: Program, course: Course, track: Track, repairs: Sequence[Repair]) -> CodeFinding:
    """The finding for a build in which only heights could be followed."""
    rock, name = track.follower.right + 1, track.follower.height and track.follower.height.address[-1]
    if landing := track.follower.landing:
        return _of_columns(program, course, rock, landing, f"{name}", repairs)
    headline = f"The height is right after {first_rocks(rock - 1)}, and wrong after rock {rock:,}."
    details = [
        f"The solver's tower could not be found, so only its height was followed, in `{name}`.",
        "A rock that lands in the wrong place may not change the height at once, so the first may be earlier.",
    ]
    return finding(program, "simulation", headline, details, _mended(program, repairs, "give the right heights"))


def _of_columns(
    program: Program, course: Course, rock: int, landing: Cell, name: str, repairs: Sequence[Repair]
) -> CodeFinding:
    """For a rock whose `landing` is told by the heights of the columns, in the variable `name`."""
    true, shape, before = course.rock(rock), shape_of(rock), course.truth.tower.columns(rock - 1)
    how = difference(shape, true.x, true.y, shape, *landing)
    details = [f"The solver's tower could not be found, so the height of each column was followed, in `{name}`."]
    blames = _mended(program, repairs, "give the right heights")
    if any(y < before[x] for x, y in cells_of(rock, true.x, true.y)):
        details.append("The true rock slides in under an overhang, which the columns' heights alone cannot show.")
        tests = (each for each in program.statements if each.decides and name in each.reads - each.writes)
        blames += [(each.place, "goes by the columns' heights") for each in tests]
    found = finding(program, "simulation", f"Rock {rock:,} is the first seen to land wrong: it {how}.", details, blames)
    found["rock"] = rock
    return found


def _deciding(steps: Sequence[Step], first: int) -> int:
    """The last run of a step's line in the same call and push: a loop over cells stops at the one that decides."""
    call = takewhile(lambda step: step.depth >= steps[first].depth and step.push == steps[first].push, steps[first:])
    return max((at for at, step in enumerate(call, first) if step.place == steps[first].place), default=0)


def _mended(program: Program, repairs: Sequence[Repair], effect: str = "land right") -> list[Blame]:
    changes = ((edit.place, edit.words(program.sources[edit.place.path]), rocks) for edit, rocks in repairs)
    return [(place, f"can be mended: with {words}, {first_rocks(rocks)} {effect}") for place, words, rocks in changes]


def _pack(picture: str, appears: Cell, moves: Sequence[Move]) -> CodeFall:
    shown = [*moves[:-1][:_MOST_MOVES], moves[-1]]
    return {
        "picture": picture,
        "appears": appears,
        "moves": [{"kind": kind, "x": x, "y": y, "jet": jet} for kind, x, y, jet in shown],
        "erased": [],
    }


def _picture(cells: set[Cell]) -> str:
    """Cells as `#` and `.`, cut to the size that a shape may have."""
    left, bottom = min(x for x, _ in cells), min(y for _, y in cells)
    size = range(MAX_SHAPE_SIZE)
    picture = "\n".join("".join(".#"[(left + x, bottom + y) in cells] for x in size) for y in reversed(size))
    return read_shape(picture, 1).picture if "#" in picture else "#"
