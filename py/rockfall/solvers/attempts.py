"""One run of a solver: what is asked, what came of it, and the verdict. Nothing here knows how a solver is run."""

from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from rockfall.diagnosis.matching.case import PARTS
from rockfall.diagnosis.matching.evidence import Answer
from rockfall.diagnosis.reading.numbers import Printed
from rockfall.errors import excerpt
from rockfall.solution import Solution

Trouble = Literal["timeout", "crash", "flood"]
Verdict = Literal["right", "wrong", "rounded", "unreadable", "silent"] | Trouble

# A job that also yields a Request for each run, and must then be sent its Outcome. At any other pause, send None.
type Judging[T] = Generator[object, Any, T]


class Request(NamedTuple):
    """Run the solver on `truth.jets`, for at most `timeout` seconds. `name` and `share` are for a progress bar.

    The pattern ends as the user's own does, unless it is to be `bare`. If only `part_1` is wanted, the run may be ended
    as soon as that is printed and right.
    """

    name: str
    truth: Solution
    timeout: float
    share: float
    bare: bool = False
    part_1: bool = False


class Outcome(NamedTuple):
    """What a run printed, by part, and what cut it short. `detail` is that trouble in words, or else its last line."""

    answers: Mapping[int, Printed]
    trouble: Trouble | None = None
    detail: str = ""
    seconds: float = 0
    part_1_seconds: float | None = None  # when part 1 was first seen, if the run went on after it


@dataclass(frozen=True)
class Attempt:
    """A solver's run on one pattern, judged on `parts`. The right answers to the user's `own` input are never shown."""

    name: str
    truth: Solution
    outcome: Outcome
    parts: Sequence[int]
    own: bool = False

    @property
    def answers(self) -> list[Answer]:
        """The exact whole numbers that it printed for the parts that are judged."""
        return [
            Answer(part, printed.value, right)
            for part, printed, right in self._printed
            if printed.value is not None and not printed.is_rounded(right)
        ]

    @property
    def wrong(self) -> list[Answer]:
        """Its wrong answers."""
        return [answer for answer in self.answers if not answer.correct]

    @property
    def verdict(self) -> Verdict:
        """The gravest of its faults, or "right"."""
        return self._faults[0][0] if self._faults else "right"

    @property
    def detail(self) -> str:
        """Its faults in words, each to follow "your solver"."""
        return "; ".join(words for _, words in self._faults)

    @property
    def _printed(self) -> list[tuple[int, Printed, int]]:
        printed = self.outcome.answers
        return [(part, printed[part], self.truth.height(PARTS[part])) for part in self.parts if part in printed]

    @property
    def _faults(self) -> list[tuple[Verdict, str]]:
        faults: list[tuple[Verdict, str]] = []
        for answer in self.wrong:
            truth = f"which is too {answer.verdict}" if self.own else f"not {answer.right}"
            faults.append(("wrong", f"gave {answer.given} for part {answer.part}, {truth}"))
        trouble = self.outcome.trouble
        unread = [(part, printed.text) for part, printed, _ in self._printed if printed.value is None]
        missing = [str(part) for part in self.parts if part not in self.outcome.answers]
        # Running on after the parts that are judged, as for a part 2 that is not, is no fault.
        if trouble and (trouble != "timeout" or missing or unread or len(self.parts) == len(PARTS)):
            return [(trouble, self.outcome.detail), *faults]
        for part, printed, right in self._printed:
            if printed.is_rounded(right):
                faults.append(("rounded", f"rounded part {part} to {printed.text}"))
        for part, text in unread:
            words = f"gave {excerpt(text)} for part {part}, which is no whole number"
            faults.append(("unreadable", words if text else f"named part {part}, but gave no number for it"))
        if missing:
            faults.append(("silent", f"printed no answer to part {' or '.join(missing)}"))
        return faults
