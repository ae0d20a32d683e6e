"""Trying a solver on many patterns. The judge yields each one and is sent what came of it, so anyone can drive it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Literal

from rockfall.diagnosis.matching.case import PARTS
from rockfall.diagnosis.matching.causes import Cause
from rockfall.diagnosis.matching.patterns import puzzle_inputs
from rockfall.puzzle.jets import EXAMPLE
from rockfall.solution import Solution, solve
from rockfall.solvers.attempts import Attempt, Judging, Outcome, Request
from rockfall.solvers.shrinking import Failure

# Those that hang the most solvers come last.
EXOTIC = {
    "fools the outline key": ">>><><><<",
    "fools a key of 30 rows": ">>><<><>><>><<>><<><<<>>><><<>><>><<<><>",
    "a deep well": "<><><><><>>>>><<>><><><><><>><<>><><>",
    "a bottomless shaft": ">><><><>>><<",
    "an open column": "<>><<<>><<><><<><>><<>><<<<<<<<<<<<<>>><",
    "left and right in turn": "<>",
    "always left": "<",
    "always right": ">",
}

# What a solver does wrong on every pattern alike, where a shorter pattern would show nothing more.
Habit = Literal["ignores-input", "newline", "no-answer", "endless-part-2", "fixed-cycle", "rounds"]

_PATIENCE = 2  # runs that may hang or flood before the rest are left out
_SAME_CYCLE = 10**5  # rows; two part 2s this close come from the same period and gain


@dataclass
class Examination:
    """A solver's attempts, and what was made of the most telling failure."""

    timeout: float
    parts: Sequence[int] = ()  # if empty, those that it prints
    puzzle_like: list[Attempt] = field(default_factory=list)
    exotic: list[Attempt] = field(default_factory=list)
    not_run: int = 0
    habits: list[Habit] = field(default_factory=list)
    failure: Attempt | None = None
    shortest: Attempt | None = None
    causes: list[Cause] = field(default_factory=list)

    @property
    def is_hopeless(self) -> bool:
        """Whether it has a habit that keeps it from answering any pattern."""
        return any(habit in self.habits for habit in ("ignores-input", "newline", "no-answer"))

    def try_patterns(self, count: int, seed: int = 0, own: Solution | None = None) -> Judging[None]:
        """Try the example, `count` generated inputs of the puzzle's size, the user's `own`, and the exotic patterns."""
        total = self.not_run = 1 + count + bool(own) + len(EXOTIC)
        is_open = not self.parts
        for name, truth, group in self._patterns(count, seed, own):
            if (
                sum(each.verdict in ("timeout", "flood") for each in (*self.puzzle_like, *self.exotic))
                >= self._patience
            ):
                break
            timeout = self._fair_timeout if group is self.exotic or "endless-part-2" in self.habits else self.timeout
            request = Request(name, truth, timeout, 1 - self.not_run / total, part_1=self._wants_only_part_1)
            outcome: Outcome = yield request
            # Some solvers print part 1 only if they get that far before they find the cycle.
            printed = {part for part, each in outcome.answers.items() if each.value is not None and is_open}
            parts = [1] if "endless-part-2" in self.habits else sorted({*self.parts, *printed})
            group.append(Attempt(name, truth, outcome, parts, own=truth is own))
            self.not_run -= 1
            if self.not_run == total - 2:
                yield from self._look_for_habits(request.share)
                if self.is_hopeless:
                    return
        if any(each.verdict == "rounded" for each in self.puzzle_like):
            self.habits.append("rounds")
        if self._has_fixed_cycle:
            self.habits.append("fixed-cycle")

    def explain(self) -> Judging[None]:
        """Pick a wrong answer or a crash, on a puzzle-like pattern if there is one. Diagnose and shrink it."""
        if self.is_hopeless:
            return
        group = self.puzzle_like if any(each.verdict != "right" for each in self.puzzle_like) else self.exotic
        # With a fixed cycle, part 2 is explained already.
        suspects = [replace(each, parts=[1]) for each in group] if "fixed-cycle" in self.habits else group
        failures = [each for each in suspects if each.wrong or each.verdict == "crash"]
        if failures:
            self.failure = min(failures, key=lambda each: (not each.wrong, each.own))
            failure = Failure(self.failure, tame=group is self.puzzle_like)
            yield from failure.diagnose([each for each in suspects if each is not self.failure])
            yield from failure.shrink(self._fair_timeout, max(10, self.timeout))
            self.shortest, self.causes = failure.shortest, failure.causes

    def _patterns(self, count: int, seed: int, own: Solution | None) -> Iterator[tuple[str, Solution, list[Attempt]]]:
        yield "the example", solve(EXAMPLE), self.puzzle_like
        for number, truth in enumerate(islice(puzzle_inputs(seed), count), 1):
            yield f"generated input {number}", truth, self.puzzle_like
            if own and number == 1:
                yield "your own input", own, self.puzzle_like
        for name, jets in EXOTIC.items():
            yield name, solve(jets), self.exotic

    def _look_for_habits(self, share: float) -> Judging[None]:
        """Settle the parts, and see what the first two attempts, on a short and a long pattern, have in common."""
        outcomes = [each.outcome for each in self.puzzle_like]
        if not self.parts:
            printed = {part for outcome in outcomes for part in outcome.answers}
            self.parts = sorted(printed) if printed and not all(each.trouble for each in outcomes) else [*PARTS]
            self.puzzle_like[:] = [replace(each, parts=self.parts) for each in self.puzzle_like]
        short, long = self.puzzle_like
        if any(each.outcome.trouble == "crash" for each in self.puzzle_like) or long.verdict == "silent":
            failed = long if long.verdict != "right" else short
            bare: Outcome = yield Request("no newline", failed.truth, self.timeout, share, bare=True)
            if len(bare.answers) > len(failed.outcome.answers) or (
                failed.verdict == "crash" and _end(bare) != _end(failed.outcome)
            ):
                self.habits.append("newline")
                return
        if short.outcome.answers == long.outcome.answers and _end(short.outcome) == _end(long.outcome):
            if short.outcome.answers or short.outcome.trouble in (None, "crash"):
                self.habits.append("ignores-input")
        elif not any(each.answers or each.trouble for each in outcomes):
            self.habits.append("no-answer")
        elif 2 in self.parts and all(_stalls_in_part_2(each) for each in outcomes):
            self.habits.append("endless-part-2")

    @property
    def _has_fixed_cycle(self) -> bool:
        """Whether part 2 is wrong and much the same for every long pattern, whatever its true cycle."""
        answers = [answer for each in self.puzzle_like[1:] for answer in each.answers if answer.part == 2]
        given = [answer.given for answer in answers]
        return len(given) > 2 and max(given) - min(given) < _SAME_CYCLE and min(given) > PARTS[2] * 1.1

    @property
    def _wants_only_part_1(self) -> bool:
        return [*self.parts] == [1] or "endless-part-2" in self.habits

    @property
    def _patience(self) -> int:
        return _PATIENCE * (2 if "endless-part-2" in self.habits else 1)

    @property
    def _fair_timeout(self) -> float:
        """Far longer than it needs for a puzzle input. Exotic patterns hang many solvers, and waiting adds up."""
        outcomes = [each.outcome for each in self.puzzle_like]
        if self._wants_only_part_1 and all(each.part_1_seconds for each in outcomes[:2]):
            return min(self.timeout, 1 + 4 * max(each.part_1_seconds or 0 for each in outcomes))
        return min(self.timeout, 2 + 10 * max(each.seconds for each in outcomes))


def _stalls_in_part_2(outcome: Outcome) -> bool:
    """Whether a run gave part 1 early on, and spent the rest of its time without giving part 2."""
    has_part_2 = 2 in outcome.answers and outcome.answers[2].value is not None
    is_early = outcome.part_1_seconds is not None and outcome.part_1_seconds < outcome.seconds / 3
    return outcome.trouble in ("timeout", "flood") and is_early and not has_part_2


def _end(outcome: Outcome) -> str:
    """How a run ended: its trouble or, if it gave no answer, its last line. Addresses differ from run to run."""
    return re.sub("0x[0-9a-f]+", "", outcome.detail) if outcome.trouble or not outcome.answers else ""
