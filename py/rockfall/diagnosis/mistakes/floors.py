"""`KeepsTopRows` on the fast simulator. The catalogue tries many depths, and each is a small change to its tables."""

from rockfall.basics.jobs import Job
from rockfall.proof.cycle import Cycle
from rockfall.proof.search import find_proof
from rockfall.puzzle.jets import Jets
from rockfall.puzzle.rules import Rules
from rockfall.simulation.fast.pile import Pile
from rockfall.simulation.fast.spots import FIRST_DEPTH, WINDOW, entry_tables
from rockfall.solution import Solution
from rockfall.tower.tower import Tower


def is_shallow(kept: int | None) -> bool:
    """Whether a floor under that many rows lies within the tables."""
    return kept is not None and kept < WINDOW


class _FlooredPile(Pile):
    def __init__(self, jets: str, rules: Rules, kept: int) -> None:
        super().__init__(jets, rules)
        self._entries = entry_tables.__wrapped__(rules, max(kept + 1, FIRST_DEPTH))  # tables of its own
        for spot, *_ in self._entries:
            while spot.depth < kept:
                spot = spot.down
            while spot.left is not spot:
                spot = spot.left
            for _ in range(rules.width):
                spot.under = -1
                spot = spot.right


def search_with_floor(jets: str, rules: Rules, kept: int, budget: int) -> Job[Solution]:
    """The heights of a tower whose rocks never fall more than `kept` rows below its top."""
    pile = _FlooredPile(jets, rules, kept)
    proof = yield from find_proof(pile, budget)
    tower = Tower(jets, rules, pile.landings, proof)
    return Solution(Jets(jets), rules, budget, tower, Cycle(proof.start, proof.period, tower.gain) if proof else None)
