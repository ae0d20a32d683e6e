"""What is known of how a solver gets from its rocks to one part's answer."""

import ast
from collections.abc import Iterator, Sequence

from rockfall.diagnosis.cycles.rate import reach
from rockfall.diagnosis.matching.case import PARTS
from rockfall.diagnosis.reading.numbers import Printed
from rockfall.puzzle.counts import PART_1, PART_2
from rockfall.solvers.debugger.explaining.findings import Blame
from rockfall.solvers.debugger.running.run import Run
from rockfall.solvers.debugger.running.source import Place
from rockfall.solvers.debugger.watching.skipping import LEAST_LEFT, Skip
from rockfall.solvers.debugger.watching.watch import Track, Watch

UNCHECKED = 20  # rocks at the end of a build that need not have been seen
_NEAR_ALL = range(PART_2 - 10**8, PART_2 + 10)  # part 2's rocks, less those that were dropped
_UNREMARKABLE = 30  # a number up to this may be in the code for any reason


class Part:
    """One part, which `printed` a wrong answer or none. `skip` is the last made for it, by `track`.

    `seen` is how many rocks are known to land right: all of part 1's, if that is right.
    """

    def __init__(self, number: int, printed: Printed | None, run: Run, watch: Watch, right: Sequence[int]) -> None:
        self.number, self.printed, self.run, self.program = number, printed, run, run.program
        self.watch_timed_out = watch.run.timed_out and not run.timed_out
        self.answer = printed.value if printed else None
        pattern, self.course = next(iter(watch.courses.items()))
        self.truth = self.course.truth
        self.tracks: Sequence[Track] = [track for track in watch.tracks if track.build.pattern == pattern]
        self.seen = max([PART_1 * (1 in right), *(track.follower.right for track in self.tracks)])
        self.track = next((track for track in reversed(self.tracks) if self._is_mine(track.skip)), None)
        self.skip = self.track.skip if self.track else watch.early_skip if self._is_mine(watch.early_skip) else Skip()

    @property
    def error(self) -> int | None:
        """By how much the answer is too high. No sentence may say this, since it would give the right one away."""
        return None if self.answer is None else self.answer - self.truth.height(PARTS[self.number])

    @property
    def has_true_rate(self) -> bool:
        """Whether this is a part 2 so near the right one that its cycle must be true."""
        cycle = self.truth.cycle
        return (
            self.number == 2 and cycle is not None and self.error is not None and abs(self.error) <= reach(cycle.gain)
        )

    @property
    def divides_its_rocks(self) -> bool:
        """Whether it was seen to divide this part's rocks, and not some other count."""
        division = self.skip.division
        return division is not None and (self.number == 1 or division.rocks in _NEAR_ALL)

    def setters(self, place: Place, why: str, value: int | None = None) -> list[Blame]:
        """The lines that set what a line reads; only what has that `value`, if one is given."""
        statement = self.program.statement(place)
        names = statement.reads if statement else set()
        if value is not None:
            held = (each for step in self.skip.steps for each in step.values.items())
            names = names & {name.rpartition(".")[2] for name, text in held if text in (str(value), f"{value}.0")}
        nearest: dict[str, Place] = {}
        for each in self.program.definitions(names, place):
            is_blank = isinstance(each.node, ast.Assign) and not each.reads - {"set", "dict"}  # such as `seen = {}`
            if is_blank and value is None:
                nearest.setdefault(min(each.writes & names), place)
            elif not is_blank or any(getattr(part, "value", None) == value for part in each.parts):
                nearest.setdefault(min(each.writes & names), each.place)
        return [(each, why) for each in nearest.values() if each != place][:3]

    def constants(self, number: int | None, why: str) -> Iterator[Blame]:
        """The lines on which a number is written out."""
        for statement in self.program.statements if number and number > _UNREMARKABLE else ():
            for part in statement.parts:
                if isinstance(part, ast.Constant) and part.value == number:
                    yield Place(statement.place.path, part.lineno), why

    def _is_mine(self, skip: Skip) -> bool:
        return skip.division is not None and (skip.division.rocks >= LEAST_LEFT) == (self.number == 2)
