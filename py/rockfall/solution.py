"""From text to proved heights."""

from collections.abc import Generator
from dataclasses import dataclass, field
from typing import NamedTuple

from rockfall.basics.jobs import finish
from rockfall.errors import InputError, excerpt
from rockfall.proof.conditions import Proof
from rockfall.proof.cycle import Cycle
from rockfall.proof.search import DEFAULT_BUDGET, Progress, find_proof
from rockfall.proof.shortening import least_cycle
from rockfall.puzzle.jets import Jets, read_jets
from rockfall.puzzle.rules import PUZZLE, Rules
from rockfall.simulation.fast.pile import Pile
from rockfall.tower.tower import Tower


class Terms(NamedTuple):
    """A height as `lead_in + cycles * gain + remainder`, all but `cycles` in rows."""

    lead_in: int
    cycles: int
    gain: int
    remainder_rocks: int
    remainder: int


@dataclass(frozen=True)
class Solution:
    """What is known of a pattern. If `cycle` is None, no proof was found within `budget`."""

    jets: Jets = field(repr=False)
    rules: Rules = field(repr=False)
    budget: int = field(repr=False)
    tower: Tower = field(repr=False)
    cycle: Cycle | None

    @property
    def proof(self) -> Proof | None:
        """What the cycle rests on. Its period is a multiple of the cycle's."""
        return self.tower.proof

    @property
    def simulated(self) -> int:
        """How many rocks were really dropped."""
        return self.tower.simulated

    def knows(self, rocks: int) -> bool:
        """Whether `height(rocks)` has an answer."""
        return self.cycle is not None or rocks <= self.simulated

    def height(self, rocks: int) -> int:
        """The exact height after that many rocks. Raises NoProofError rather than guess."""
        return self.tower.height(rocks)

    def terms(self, rocks: int) -> Terms | None:
        """The sum that gives `height(rocks)`, or None if the cycle plays no part in it."""
        cycle = self.cycle
        if cycle is None or rocks <= cycle.start:
            return None
        cycles, rest = divmod(rocks - cycle.start, cycle.period)
        lead_in = self.height(cycle.start)
        return Terms(lead_in, cycles, cycle.gain, rest, self.height(cycle.start + rest) - lead_in)


def solve(text: str, rules: Rules = PUZZLE, budget: int | None = None) -> Solution:
    """Read a jet pattern as pasted, and search for a proof of its cycle for `budget` steps."""
    return finish(search(read_jets(text), rules, budget))


def search(jets: Jets, rules: Rules = PUZZLE, budget: int | None = None) -> Generator[Progress, None, Solution]:
    """`solve` in slices of a few milliseconds, for callers that show progress or may give up."""
    budget = DEFAULT_BUDGET if budget is None else budget
    if type(budget) is not int or budget < 1:
        raise InputError(f"The budget is a number of steps from 1 up, not {excerpt(budget)}.")
    pile = Pile(jets.unit, rules)
    proof = yield from find_proof(pile, budget)
    tower = Tower(jets.pattern, rules, pile.landings, proof)
    cycle = least_cycle(proof, tower.gain, pile.landings, len(jets.unit), rules.gap) if proof else None
    return Solution(jets, rules, budget, tower, cycle)
