"""Everything that the user gave, held against the truth."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from rockfall.diagnosis.cycles.rate import read_claim, read_part_2
from rockfall.diagnosis.cycles.readings import Reading
from rockfall.diagnosis.cycles.working import Check, Term, Working, check_working, true_gain
from rockfall.diagnosis.matching.case import PARTS, Case
from rockfall.diagnosis.matching.evidence import Answer, DrawnTower, Evidence, LoggedHeights, Output, StatedCycle

_SHARP = 500  # rows; a part 2 that is rounded by more no longer spells out its cycle


@dataclass(frozen=True)
class Clues:
    """Answers by part, a log or drawing, and the figures of a sum. Any may be missing.

    `example` has the same solver's answers to the puzzle's example.
    """

    case: Case
    answers: Mapping[int, Answer]
    output: Output | None
    working: Working
    example: Self | None = None

    @cached_property
    def checks(self) -> list[Check]:
        """Of the working's figures."""
        return check_working(self.case.truth, self.working)

    @property
    def correct(self) -> bool | None:
        """False if anything is wrong; else None if anything cannot be judged."""
        verdicts = [each.correct for each in (*self.answers.values(), self.output) if each]
        verdicts += [check.right for check in self.checks]
        return False if False in verdicts else None if None in verdicts or not verdicts else True

    def is_right(self, what: int | Term) -> bool | None:
        """The verdict on a part or a figure. None if it was not given, or cannot be judged."""
        if isinstance(what, int):
            return self.answers[what].correct if what in self.answers else None
        return next((check.right for check in self.checks if check.term == what), None)

    def error(self, part: int) -> int:
        """The rows by which a part is too high; 0 unless it is wrong."""
        return self.answers[part].error if part in self.answers else 0

    @property
    def wrong_output(self) -> Output | None:
        """The log or drawing, if it is wrong."""
        return self.output if self.output and self.output.correct is False else None

    @cached_property
    def stated(self) -> StatedCycle | None:
        """The working's cycle, if it is whole and there is a true one to hold it to."""
        period, gain = self.working.period, self.working.gain
        if not self.case.truth.cycle or period is None or gain is None or min(period, gain) < 1:
            return None
        return StatedCycle(period, gain, true_gain(self.case.truth, period) == gain)

    @property
    def evidence(self) -> list[Evidence]:
        """What a known mistake has to print as well, the quickest to test first."""
        output = [self.output] if isinstance(self.output, LoggedHeights | DrawnTower) else []
        return [*self.answers.values(), *output, *([self.stated] if self.stated else [])]

    @cached_property
    def readings(self) -> list[Reading]:
        """The ways to take the solver's cycle: as it is stated if that is false, else as a wrong part 2 spells it."""
        if self.stated and not self.stated.correct:
            return read_claim(self.case.lab, self.stated.period, self.stated.gain, self.working.start)
        if not self.error(2) or self.answers[2].rounding > _SHARP:
            return []
        return read_part_2(self.case.lab, self.answers[2].given)

    def is_a_tower(self, part: int) -> bool:
        """Whether a part's rocks could stand that high at all: packed with no gap, or each on top of the last."""
        rules = self.case.truth.rules
        rounds = PARTS[part] / len(rules.parsed_shapes)
        lowest = rounds * sum(len(shape.cells) for shape in rules.parsed_shapes) / (rules.width + 1)
        highest = rounds * sum(shape.height + 1 for shape in rules.parsed_shapes)
        return part not in self.answers or lowest <= self.answers[part].given <= highest

    @property
    def right_rocks(self) -> int:
        """Up to which rock a log or drawing is right."""
        return self.output.rock if self.output and self.output.correct else 0
