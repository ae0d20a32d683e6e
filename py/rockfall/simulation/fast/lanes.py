"""Long falls down open lanes, where only the jets matter.

Over a span of rows, some columns always have room for a shape and some never do. A rock that is
only ever pushed into those two kinds crosses the span the same way wherever in the tower it lies.

    | . . # # . . . |
    | . . # . # . . |     for the shape |, columns 0 and 1 are free, 2 is solid,
    | . . . # # . . |     and what lies beyond does not matter
    | . . # # . # . |
"""

from typing import NamedTuple

from rockfall.puzzle.rules import Shape

SHORTEST_SPAN = 32
SPAN_RATIO = 4
_GLIDE_WORK = 16  # steps to work out and remember one glide, besides its rows


class Lanes(NamedTuple):
    """The columns, as bits, where a shape fits in every row of a span, and where in none."""

    free: int
    solid: int


def find_lanes(shape: Shape, rows: int, width: int, stride: int) -> Lanes:
    """The lanes of a shortest span. `rows` has the rock's top row, as it enters, in its lowest bits."""
    blocked = 0
    for x, y in shape.cells:
        blocked |= rows >> (shape.height - 1 - y) * stride + x
    ever = always = blocked
    for _ in range(SHORTEST_SPAN):
        blocked >>= stride
        ever |= blocked
        always &= blocked
    inside = (1 << width - shape.width + 1) - 1
    return Lanes(inside & ~ever, always | ~inside)


class Glides:
    """Where the jets take a rock down a span with given lanes. Each answer is worked out once."""

    def __init__(self, rights: bytes, period: int) -> None:
        self.work = 0
        self._rights = rights
        self._period = period
        self._known: dict[tuple[Lanes, int, int, int], int | None] = {}

    def glide(self, lanes: Lanes, x: int, jet: int, span: int) -> int | None:
        """The column that the rock leaves in, or None if it strays from the lanes."""
        if not lanes.free >> x & 1:
            return None
        key = lanes, x, jet % self._period, span
        if key not in self._known:
            self.work += _GLIDE_WORK
            self._known[key] = self._work_out(*key)
        return self._known[key]

    def _work_out(self, lanes: Lanes, x: int, jet: int, span: int) -> int | None:
        if span > SHORTEST_SPAN:
            part = span // SPAN_RATIO
            for later in range(jet, jet + span, part):
                if (moved := self.glide(lanes, x, later, part)) is None:
                    return None
                x = moved
            return x
        self.work += span
        for right in self._rights[jet : jet + span]:
            pushed = x + 1 if right else max(x - 1, 0)
            if lanes.free >> pushed & 1:
                x = pushed
            elif not lanes.solid >> pushed & 1:
                return None
        return x
