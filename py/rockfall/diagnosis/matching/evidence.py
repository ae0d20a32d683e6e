"""What a user's solver printed, and whether a mistake prints the same."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from rockfall.basics.jobs import Job
from rockfall.diagnosis.matching.case import Case
from rockfall.diagnosis.mistakes.mistake import Method, Mistake
from rockfall.diagnosis.mistakes.runs import KEY_ROWS, Run
from rockfall.diagnosis.mistakes.sums import Ledger, Sum, plain
from rockfall.errors import NoProofError
from rockfall.simulation.chamber import Chamber

_SLICE = 500  # heights or rocks between pauses
_PUSHES_PER_ROW = 5  # a puzzle input takes about four


class Evidence(Protocol):
    """Something that a solver printed. `correct` is None if there is nothing proved to hold it to."""

    @property
    def correct(self) -> bool | None: ...

    def narrow(self, case: Case, mistake: Mistake, run: Run, methods: Sequence[Method]) -> Job[Sequence[Method]]:
        """Those of a mistake's methods that print the same. Raises NoProofError if its run does not get that far."""
        ...


@dataclass(frozen=True)
class Answer:
    """A solver's answer to a part, and the right one if that is proved."""

    part: int
    given: int
    right: int | None

    @property
    def correct(self) -> bool | None:
        return None if self.right is None else self.given == self.right

    @property
    def verdict(self) -> str:
        """One of "right", "high", "low" and "unknown"."""
        if self.right is None:
            return "unknown"
        return "right" if self.correct else "high" if self.given > self.right else "low"

    def narrow(self, case: Case, mistake: Mistake, run: Run, methods: Sequence[Method]) -> Job[Sequence[Method]]:
        fitting = []
        for method in methods:
            if (yield from case.answer(run, method, self.part)) == self.given:
                fitting.append(method)
        return fitting


@dataclass(frozen=True)
class Output:
    """One way to read a log or a drawing, as `note` says, and how it compares.

    `rock` is the first rock that differs or, if none does, the last that it shows. `agreeing` counts those that agree.
    """

    note: str
    correct: bool | None
    summary: str
    rock: int
    agreeing: int


@dataclass(frozen=True)
class LoggedHeights(Output):
    """Heights by rock number from 1."""

    heights: Mapping[int, int]

    def narrow(self, case: Case, mistake: Mistake, run: Run, methods: Sequence[Method]) -> Job[Sequence[Method]]:
        # A slip in the arithmetic may be in the log too, or only in the final answer.
        totals = {plain, *(method.total for method in methods if mistake.logged)}
        for total in totals:
            if (yield from self._printed_by(case, run, total)):
                return methods
        return ()

    def _printed_by(self, case: Case, run: Run, total: Sum) -> Job[bool]:
        if run is case.true_run and total is plain:
            return self.correct is not False
        ledger = Ledger(run.height, None, case.truth)
        for count, (rock, height) in enumerate(self.heights.items(), 1):
            yield from run.reach(rock)
            if total(ledger, rock) != height:
                return False
            if count % _SLICE == 0:
                yield None
        return True


@dataclass(frozen=True)
class DrawnTower(Output):
    """Rows from the floor up, and the lowest that differs. One that shows only the `top` says nothing of mistakes."""

    rows: Sequence[int]
    width: int
    row: int | None = None
    top: bool = False
    moment: int = 0  # `row` differs from the true tower's as it is after this many rocks

    def narrow(self, case: Case, mistake: Mistake, run: Run, methods: Sequence[Method]) -> Job[Sequence[Method]]:
        if self.top or not mistake.in_simulation:
            return () if self.correct is False else methods
        if run.setup.rules.width != self.width:
            return ()
        chamber, pushes, checked = run.setup.start(), 0, 0
        while len(chamber.rows) <= len(self.rows) + KEY_ROWS:
            pushes += abs(len(chamber.rows) - chamber.drop().y) + chamber.rules.gap + 1
            if shows(self.rows, chamber):
                return methods
            while checked < len(chamber.rows) - KEY_ROWS and checked < len(self.rows):
                if chamber.rows[checked] & ~self.rows[checked]:
                    return ()
                checked += 1
            if pushes > run.setup.budget + _PUSHES_PER_ROW * len(self.rows):
                raise NoProofError("The simulation did not get that far within its budget.")
            if chamber.rocks % _SLICE == 0:
                yield None
        return ()


def shows(rows: Sequence[int], chamber: Chamber) -> bool:
    """Whether the rows are the chamber's tower, or its bottom."""
    count = len(rows)
    return len(chamber.rows) >= count and chamber.rows[count - 1] == rows[-1] and chamber.rows[:count] == rows
