"""What a user's solver printed, and whether a mistake prints the same."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from rockfall.basics.jobs import Job
from rockfall.diagnosis.cycles.rate import reach
from rockfall.diagnosis.matching.case import PARTS, Case
from rockfall.diagnosis.matching.course import is_on_course
from rockfall.diagnosis.mistakes.mistake import Method, Mistake
from rockfall.diagnosis.mistakes.runs import KEY_ROWS, Run
from rockfall.diagnosis.mistakes.sums import Ledger, Sum, plain
from rockfall.errors import NoProofError
from rockfall.puzzle.counts import PART_2
from rockfall.simulation.chamber import Chamber

_MOST_ROUNDING = 5_000_000  # rows; a part 2 with six digits printed
_SLICE = 500  # heights or rocks between pauses
_PUSHES_PER_ROW = 5  # a puzzle input takes about four


class Evidence(Protocol):
    """Something that a solver printed. `correct` is None if there is nothing proved to hold it to."""

    @property
    def correct(self) -> bool | None: ...

    def narrow(self, case: Case, mistake: Mistake, run: Run, methods: Sequence[Method]) -> Job[Sequence[Method]]:
        """Those of a mistake's methods that print the same. Raises NoProofError if its run does not get that far."""
        ...


AnswerVerdict = Literal["right", "high", "low", "rounded", "unknown"]

_IN_WORDS: Mapping[AnswerVerdict, str] = {
    "right": "is right",
    "high": "is too high",
    "low": "is too low",
    "rounded": "is rounded: it is right as far as its digits go, but the last ones are missing",
    "unknown": "cannot be judged: no cycle was proved",
}


@dataclass(frozen=True)
class Answer:
    """A solver's answer to a part, and the right one if that is proved. Unprinted digits may hide `rounding` rows."""

    part: int
    given: int
    right: int | None
    rounding: int = 0

    @property
    def error(self) -> int:
        """The rows by which it is too high, as far as can be told."""
        return 0 if self.right is None or abs(self.given - self.right) <= self.rounding else self.given - self.right

    @property
    def correct(self) -> bool | None:
        return False if self.error else self.given == self.right or None

    @property
    def verdict(self) -> AnswerVerdict:
        if self.error:
            return "high" if self.error > 0 else "low"
        return "right" if self.correct else "unknown" if self.right is None else "rounded"

    @property
    def summary(self) -> str:
        return f"Part {self.part} {_IN_WORDS[self.verdict]}."

    def narrow(self, case: Case, mistake: Mistake, run: Run, methods: Sequence[Method]) -> Job[Sequence[Method]]:
        # With only a few digits printed, every mistake would give the same wrong answer.
        rounding = min(self.rounding, _MOST_ROUNDING) if self.error else self.rounding
        is_costly = mistake.is_slow and mistake.in_simulation and rounding <= _MOST_ROUNDING
        if is_costly and not (yield from is_on_course(case.truth, run, PARTS[self.part], self.given)):
            return ()
        fitting = []
        for method in methods:
            printed = yield from case.answer(run, method, self.part)
            if printed is not None and abs(printed - self.given) <= rounding:
                fitting.append(method)
        return fitting


@dataclass(frozen=True)
class StatedCycle:
    """The period and gain that a solver found."""

    period: int
    gain: int
    correct: bool

    def narrow(self, case: Case, mistake: Mistake, run: Run, methods: Sequence[Method]) -> Job[Sequence[Method]]:
        if mistake.family.stage == "sum":
            return methods if self.correct else ()
        rate = Answer(2, PART_2 * self.gain // self.period, None, reach(self.gain))
        return (yield from rate.narrow(case, mistake, run, methods))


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
