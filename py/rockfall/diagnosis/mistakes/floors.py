"""`KeepsTopRows` on the fast simulator. The catalogue tries many depths, and each is a small change to it."""

from rockfall.puzzle.rules import Rules, Shape
from rockfall.simulation.fast.pile import Pile
from rockfall.simulation.fast.spots import FIRST_DEPTH, WINDOW, Spot, entry_table


class FlooredPile(Pile):
    """A tower whose rocks never fall more than `kept` rows below its top."""

    def __init__(self, jets: str, rules: Rules, kept: int) -> None:
        super().__init__(jets, rules)
        self._kept, self._sink = kept, self.depths.spans.sink
        self.depths.spans.sink = self._sink_to_floor  # type: ignore[method-assign]
        if kept < WINDOW:
            self._entries = list(map(self._floored_table, rules.parsed_shapes))

    def _floored_table(self, shape: Shape) -> list[Spot]:
        rules = self.rules
        table = entry_table(shape, rules.width, rules.left, rules.gap, max(self._kept + 1, FIRST_DEPTH))
        spot = table[0]
        while spot.depth < self._kept:
            spot = spot.down
        while spot.left is not spot:
            spot = spot.left
        for _ in range(rules.width):
            spot.under = -1
            spot = spot.right
        return table

    def _sink_to_floor(self, shape: Shape, x: int, y: int, stop: int, phase: int, height: int) -> tuple[int, int]:
        floor = max(height - self._kept, stop + 1)
        x, y = self._sink(shape, x, y, floor - 1, phase, height)  # a row too far, for the push on the floor
        return x, max(y, floor)
