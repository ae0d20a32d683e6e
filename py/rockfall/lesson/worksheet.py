"""The skip to part 2, a term at a time, and what to say to each usual slip."""

from rockfall.diagnosis.mistakes import sums
from rockfall.lesson.program import Term
from rockfall.proof.cycle import Cycle
from rockfall.puzzle.counts import PART_2
from rockfall.solution import Solution

_NUDGES: dict[Term, str] = {
    "start": "Read the rocks at the start of the cycle.",
    "lead_in": "Read the height at the start of the cycle.",
    "period": "Subtract the rocks at the cycle's start from the rocks at its end.",
    "gain": "Subtract the height at the cycle's start from the height at its end.",
    "cycles": "Subtract the lead-in's rocks from a trillion, divide by the rocks in a cycle, and round down.",
    "rest": "Subtract the lead-in's rocks from a trillion and divide by the rocks in a cycle. What is left over?",
    "remainder": "Go that many rocks into the first cycle, and see how much the tower has grown since the lead-in.",
    "answer": "Add the lead-in's rows, the whole cycles times the rows that each adds, and the remainder's rows.",
}


class Worksheet:
    """The terms of part 2 along a true cycle."""

    def __init__(self, truth: Solution, cycle: Cycle) -> None:
        self._ledger = ledger = sums.Ledger(truth.height, cycle, truth)
        cycles, rest = ledger.split(PART_2)
        lead_in = truth.height(cycle.start)
        self.terms: dict[Term, int] = {
            "start": cycle.start,
            "lead_in": lead_in,
            "period": cycle.period,
            "gain": cycle.gain,
            "cycles": cycles,
            "rest": rest,
            "remainder": truth.height(cycle.start + rest) - lead_in,
            "answer": sums.looked_up(ledger, PART_2),
        }

    def objection(self, term: Term, given: int) -> str | None:
        """What is wrong with a term, or None if it is right. It names no figure, so it spoils nothing."""
        if given == self.terms[term]:
            return None
        slip = next((words for value, words in self._slips(term) if value == given), None)
        return slip or _NUDGES[term]

    def _slips(self, term: Term) -> list[tuple[int, str]]:
        ledger = self._ledger
        height, start, period, gain = ledger.height, ledger.cycle.start, ledger.cycle.period, ledger.cycle.gain
        cycles, rest = ledger.split(PART_2)
        rocks, rows = "That counts rocks, and this asks for rows.", "That counts rows, and this asks for rocks."
        forgotten = "The lead-in has used up some of the trillion rocks already."
        with_lead_in = "That has the lead-in in it too."
        slips: dict[Term, list[tuple[int, str]]] = {
            "lead_in": [(start, rocks), (height(start + period), "That has one whole cycle in it too.")],
            "period": [(start + period, with_lead_in), (gain, rows), (period + 1, "That counts one rock twice.")],
            "gain": [(height(start + period), with_lead_in), (period, rocks)],
            "cycles": [
                (PART_2 // period, forgotten),
                (cycles + 1, "The last of those would not be a whole cycle."),
                (cycles - 1, "Count the first cycle too."),
                ((PART_2 - start) // gain, "That divides by a cycle's rows."),
            ],
            "rest": [(PART_2 % period, forgotten), (period - rest, "That many more would complete another cycle.")],
            "remainder": [
                (height(start + rest), with_lead_in),
                (height(rest), "That is what so many rocks add in an empty chamber. These land on a cycle."),
                (rest, rocks),
                (rest * gain // period, "An average won't do: some rocks add more rows than others."),
            ],
            "answer": [
                (sums.no_remainder(ledger, PART_2), "That leaves out the remainder."),
                (sums.no_lead_in_rows(ledger, PART_2), "That leaves out the lead-in."),
                (cycles * gain, "That is the whole cycles alone."),
                (sums.no_remainder(ledger, PART_2) + rest, "That adds the remainder's rocks instead of its rows."),
                (self.terms["answer"] - height(start) + start, "That adds the lead-in's rocks instead of its rows."),
            ],
        }
        return slips.get(term, [])
