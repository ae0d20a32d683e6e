"""Dropping rocks until a cycle is proved, or the budget is spent."""

from collections.abc import Generator
from typing import NamedTuple

from rockfall.proof.conditions import Proof
from rockfall.proof.fronts import find_fronts
from rockfall.puzzle.counts import PART_1
from rockfall.simulation.fast.pile import Pile
from rockfall.simulation.fast.spots import WINDOW

DEFAULT_BUDGET = 20_000_000
_SLICE = 20_000  # steps between reports: a few milliseconds


class Progress(NamedTuple):
    """The rocks dropped so far, and the share of the budget that is spent, from 0 to 1."""

    rocks: int
    share: float


def find_proof(pile: Pile, budget: int) -> Generator[Progress, None, Proof | None]:
    """Grow the pile. Without a proof it still gets as far as part 1, whatever the budget."""
    # For each state of the jets and the window, the rocks after which the tower paused in it.
    alike: dict[tuple[int, int], list[int]] = {}
    # For each pause, the window's bottom row and the count of deep falls until then.
    pauses: dict[int, tuple[int, int]] = {}
    next_look = 0
    next_report = _SLICE

    def progress() -> Progress:
        return Progress(len(pile.landings), min(pile.work / budget, 1.0))

    while True:
        pile.drop_batch()
        now = len(pile.landings)
        bottom = pile.depths.height - WINDOW
        if bottom >= 0:
            earlier = alike.setdefault((pile.jet, pile.top), [])
            if earlier:
                then = earlier[-1]
                old_bottom, deep_falls = pauses[then]
                # Equal windows are a proof by themselves if no rock has looked under the first.
                if all(row > old_bottom for row in pile.deep_rows[deep_falls:]):
                    return Proof(then, now - then)
                if now >= next_look:
                    if proof := (yield from find_fronts(pile, earlier, progress())):
                        return proof
                    next_look = now + now // 8
            earlier.append(now)
            pauses[now] = bottom, len(pile.deep_rows)

        work = pile.work
        if work >= budget and now >= PART_1:
            return None
        if work >= next_report:
            next_report = work + _SLICE
            yield progress()
