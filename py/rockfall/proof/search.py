"""Dropping rocks until a cycle is proved, or the budget is spent."""

from collections.abc import Generator
from typing import NamedTuple

from rockfall.proof.conditions import Proof
from rockfall.proof.fronts import Fronts
from rockfall.puzzle.counts import PART_1
from rockfall.simulation.fast.pile import Pile
from rockfall.simulation.fast.spots import WINDOW

DEFAULT_BUDGET = 20_000_000
WORK_PER_STEP = 20  # each step of the budget allows one unit of `Pile.size`, and this many of `Pile.work`
_SLICE = 30_000  # work between reports: a few milliseconds
_THINNING = 1024  # a pause is noted if the tower has grown by a 1,024th, so that the notes stay few


class Progress(NamedTuple):
    """The rocks dropped so far, and the share of the budget that is spent, from 0 to 1."""

    rocks: int
    share: float


def find_proof(pile: Pile, budget: int) -> Generator[Progress, None, Proof | None]:
    """Grow the pile. Without a proof it still gets as far as part 1, whatever the budget."""
    search = _search(pile)
    next_report = _SLICE
    proof: Proof | None = None
    while True:
        try:
            next(search)
        except StopIteration as end:
            proof = end.value
        work = pile.work
        steps = max(pile.size, work // WORK_PER_STEP)
        # Even a proof must come within the budget: that is what keeps it within the checker's limit.
        if steps >= budget and len(pile.landings) >= PART_1:
            return None
        if proof:
            return proof
        if work >= next_report:
            next_report = work + _SLICE
            yield Progress(len(pile.landings), min(steps / budget, 1.0))


def _search(pile: Pile) -> Generator[None, None, Proof]:
    # For each state of the jets and the window, the last pause in it: its rocks, window's bottom row and deep falls.
    pauses: dict[tuple[int, int], tuple[int, int, int]] = {}
    fronts = Fronts(pile)
    next_note = 0
    while True:
        pile.drop_batch()
        now, bottom, state = len(pile.landings), pile.depths.height - WINDOW, (pile.jet, pile.top)
        if earlier := pauses.get(state):
            then, old_bottom, deep_falls = earlier
            # Equal windows are a proof by themselves if no rock has looked under the first.
            if all(row > old_bottom for row in pile.deep_rows[deep_falls:]):
                return Proof(then, now - then)
            if proof := (yield from fronts.look(then)):
                return proof
        if bottom >= 0 and (earlier or now >= next_note):
            pauses[state] = now, bottom, len(pile.deep_rows)
            if not earlier:
                next_note = now + now // _THINNING
        yield
